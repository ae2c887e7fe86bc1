// The parser of texture expressions.
#include <doctest/doctest.h>

#include <random>

#include "content/expression.hpp"
#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {
namespace {

content::Recipe parsed(const std::string& text) {
    base::Diagnostics found;
    content::Recipe recipe = content::parse_expression({text}, found).recipe;
    CHECK(found.empty());
    return recipe;
}

std::string escaped(std::string_view text) {
    return base::replace_all(base::replace_all(base::replace_all(text, "\\", "\\\\"), "^", "\\^"), ":", "\\:");
}

/// Writes a recipe in the language, for the operations that random_expression uses.
std::string written(const content::Recipe& node) {
    if (node.is_file()) return node.text + ".png";
    const std::string below = written(node.inputs[0]);
    if (node.operation == "blend") return below + '^' + written(node.inputs[1]);
    if (node.operation == "combine") return base::format("{}^({})", below, written(node.inputs[1]));
    if (node.operation == "mask") return below + "^[mask:" + escaped(written(node.inputs[1]));
    if (node.operation == "resize") return base::format("{}^[resize:{}x{}", below, node.numbers[0], node.numbers[1]);
    return base::format("{}^[{}{}{}", below, node.operation, node.operation == "opacity" ? ":" : "", node.numbers[0]);
}

std::string random_expression(std::mt19937& random, int depth) {
    std::string text = base::format("f{}", random() % 5);
    for (auto steps = random() % 5; steps > 0; --steps) {
        switch (random() % (depth > 0 ? 6 : 4)) {
        case 0: text += base::format("^g{}.png", random() % 5); break;
        case 1: text += base::format("^[opacity:{}", random() % 400); break;
        case 2: text += base::format("^[transform{}FXr{}", random() % 8, 90 * (1 + random() % 3)); break;
        case 3: text += base::format("^[resize:{}x{}", 1 + random() % 64, 1 + random() % 64); break;
        case 4: text += base::format("^({})", random_expression(random, depth - 1)); break;
        default: text += "^[mask:" + escaped(random_expression(random, depth - 1));
        }
    }
    return text;
}

}  // namespace

TEST_CASE("expression: parts apply from the left, and an argument loses one level of backslashes") {
    CHECK(parsed("a.png^b^[opacity:300").print() == "opacity(blend(file('a'), file('b')), 255)");
    CHECK(parsed("a^[mask:b\\^[opacity\\:7").print() == "mask(file('a'), opacity(file('b'), 7))");
    CHECK(parsed("a^[transformR90R90FXFX") == parsed("a^[transformR180]"));
    CHECK(parsed("a^[transformFXR90") != parsed("a^[transformR90FX"));
}

TEST_CASE("expression: what cannot be understood is refused") {
    for (const char* text : {"", "(a", "a)", "[brighten", "a^[nothing", "a^[resize:0x4", "a^[multiply:#12345"})
        CHECK_THROWS_AS(parsed(text), base::Failure);
}

TEST_CASE("expression: a parsed expression prints and parses to itself") {
    std::mt19937 random(4);
    for (int trial = 0; trial < 300; ++trial) {
        const content::Recipe recipe = parsed(random_expression(random, 2));
        CHECK(parsed(written(recipe)).print() == recipe.print());
    }
}

}  // namespace atlasbake::test
