#include "base/recipe.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"

namespace atlasbake::base {

void Recipe::then(std::string next, std::vector<int> arguments) {
    Recipe top{std::move(next), std::move(arguments)};
    top.inputs.push_back(std::move(*this));
    *this = std::move(top);
}

bool Recipe::operator==(const Recipe&) const = default;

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
