#include "base/recipe.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"

namespace atlasbake::base {

void Recipe::then(std::string next, std::vector<int> arguments) {
    Recipe top{std::move(next), std::move(arguments)};
    top.offset = offset;
    top.inputs.push_back(std::move(*this));
    *this = std::move(top);
}

// Not defaulted, because Clang 14 crashes on that for a type that holds itself.
bool Recipe::operator==(const Recipe& other) const {
    return operation == other.operation && numbers == other.numbers && text == other.text && inputs == other.inputs;
}

std::string Recipe::print() const {
    std::vector<std::string> arguments;
    for (const Recipe& input : inputs) arguments.push_back(input.print());
    if (!text.empty()) arguments.push_back(quote(text));
    for (const int number : numbers) arguments.push_back(std::to_string(number));
    return base::format("{}({})", operation, join(arguments));
}

std::uint64_t Recipe::hash() const {
    Digest digest;
    digest.add(operation, text, as_text(bytes_of(numbers.data(), numbers.size())));
    for (const Recipe& input : inputs) digest.add(input.hash());
    return digest.value();
}

}  // namespace atlasbake::base
