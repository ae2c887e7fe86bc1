#include "content/recipe.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"

namespace atlasbake::content {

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
    if (!text.empty()) arguments.push_back(base::quote(text));
    for (const int number : numbers) arguments.push_back(std::to_string(number));
    return base::format("{}({})", operation, base::join(arguments));
}

void Recipe::for_each_file(const std::function<void(const Recipe&)>& visit) const {
    if (is_file()) visit(*this);
    for (const Recipe& input : inputs) input.for_each_file(visit);
}

std::uint64_t Recipe::hash() const {
    base::Digest digest;
    digest.add(operation, text, base::as_text(base::bytes_of(numbers.data(), numbers.size())));
    for (const Recipe& input : inputs) digest.add(input.hash());
    return digest.value();
}

}  // namespace atlasbake::content
