// Minecraft Bedrock's readers.
#include <doctest/doctest.h>

#include <array>
#include <functional>
#include <random>
#include <set>

#include "content/states.hpp"
#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {
namespace {

Files bedrock_pack(Files files) {
    files["manifest.json"] = R"({"header": {}, "modules": [{"type": "resources"}]})";
    return files;
}

}  // namespace

TEST_CASE("bedrock: a key is a recipe, and stands in the highest pack that has a say in it") {
    const packs::Stack stack = stack_of(
        {bedrock_pack(
             {{"textures/blocks/a.png", ""},
              {"textures/terrain_texture.json",
               R"({"texture_data": {"k": {"textures": {"path": "textures/blocks/a", "tint_color": "#010203"}}}})"}}),
         bedrock_pack({{"textures/blocks/a.tga", ""}})});
    REQUIRE(stack.packs[1].composed.contains("k"));
    CHECK(stack.composed("k")->formula.recipe.print() == "tint(square(file('textures/blocks/a')), 1, 2, 3)");
}

TEST_CASE("bedrock: random conditions draw what evaluating them in each state would") {
    // Six states of three values. With so many bones and looks the parts run out, and variants take over.
    using Values = std::array<int, 6>;
    struct Condition {
        std::string text;
        std::function<bool(const Values&)> holds;
    };
    std::mt19937 random(1);
    const std::function<Condition(int)> make = [&](int depth) -> Condition {
        const auto state = random() % 6, form = random() % 3;
        const int value = static_cast<int>(random() % 3);
        if (depth == 0) {
            return {base::format("q.block_state('s{}') {} {}", state, std::array{"==", "<", ">="}[form], value),
                    [=](const Values& in) {
                        return std::array{in[state] == value, in[state] < value, in[state] >= value}[form];
                    }};
        }
        const Condition a = make(depth - 1), b = make(depth - 1);
        if (form == 0)
            return {base::format("!({}) && ({})", a.text, b.text),
                    [=](const Values& in) { return !a.holds(in) && b.holds(in); }};
        if (form == 1)
            return {base::format("({}) && ({})", a.text, b.text),
                    [=](const Values& in) { return a.holds(in) && b.holds(in); }};
        return {base::format("{} || {}", a.text, b.text), [=](const Values& in) { return a.holds(in) || b.holds(in); }};
    };
    Names states, bones, visibility, permutations;
    std::vector<Condition> shown, painted;
    for (int index = 0; index < 6; ++index) states.push_back(base::format(R"("s{}": [0, 1, 2])", index));
    for (int index = 0; index < 100; ++index) {
        bones.push_back(base::format(
            R"({{"name": "b{0}", "cubes": [{{"origin": [0, {0}, 0], "size": [1, 0, 1], "uv": {{"up": {{"uv": [0, 0]}}}}}}]}})",
            index));
        visibility.push_back(base::format(R"("b{}": "{}")", index, shown.emplace_back(make(2)).text));
    }
    for (int index = 0; index < 60; ++index) {
        // Each is narrowed to one of 27 corners, so that the last few do not hide all others.
        const Condition inner = make(2);
        const int a = index % 3, b = index / 3 % 3, c = index / 9 % 3;
        painted.push_back(
            {base::format("q.block_state('s0') == {} && q.block_state('s5') == {} && q.block_state('s2') == {} && ({})",
                          a, b, c, inner.text),
             [=](const Values& in) { return in[0] == a && in[5] == b && in[2] == c && inner.holds(in); }});
        permutations.push_back(base::format(
            R"({{"condition": "{}", "components": {{"minecraft:material_instances": {{"*": {{"texture": "t{}"}}}}}}}})",
            painted.back().text, index));
    }
    const PackBlocks read({bedrock_pack(
        {{"models/g.json", base::format(R"({{"geometry.g": {{"bones": [{}]}}}})", base::join(bones))},
         {"blocks/b.json",
          base::format(
              R"({{"minecraft:block": {{"description": {{"identifier": "m:b", "states": {{{}}}}}, "permutations": [{}],
            "components": {{"minecraft:material_instances": {{"*": {{"texture": "base"}}}},
            "minecraft:geometry": {{"identifier": "geometry.g", "bone_visibility": {{{}}}}}}}}}}})",
              base::join(states), base::join(permutations), base::join(visibility))}})});
    const content::Content& content = read.catalog.content;
    const content::Block& block = content.blocks.at(0);
    CHECK(block.parts.size() > content::max_parts - 10);
    CHECK(block.parts.size() <= content::max_parts);
    for (int number = 0; number < 729; ++number) {
        Values in{};
        Names pairs;
        for (int index = 0, rest = number; index < 6; ++index, rest /= 3)
            pairs.push_back(base::format("s{}={}", index, in[static_cast<std::size_t>(index)] = rest % 3));
        std::string texture = "base";
        for (std::size_t index = 0; index < painted.size(); ++index) {
            if (painted[index].holds(in)) texture = base::format("t{}", index);
        }
        std::multiset<std::pair<double, std::string>> expected, found;
        for (std::size_t index = 0; index < shown.size(); ++index) {
            if (shown[index].holds(in)) expected.emplace(static_cast<double>(index) / 16, texture);
        }
        for (const content::Part* part : content::drawn_parts(block, base::join(pairs, ","))) {
            const content::Mesh& mesh = content.meshes.meshes[part->choices[0].mesh];
            for (const content::Quad& quad : content.meshes.shapes[mesh.shape])
                found.emplace(quad.positions[0][1], content.names[mesh.textures[quad.slot].name]);
        }
        REQUIRE(found == expected);
    }
}

TEST_CASE("bedrock: a block's sides fall back to `side`, and an unknown key is reported") {
    const PackBlocks read({bedrock_pack(
        {{"textures/blocks/a.png", ""},
         {"textures/terrain_texture.json", R"({"texture_data": {"m:a": {"textures": "textures/blocks/a"}}})"},
         {"blocks.json", R"({"m:b": {"textures": {"side": "m:a", "up": "m:gone", "down": "m:a"}}})"}})});
    Names faces;
    for (const content::TextureRef& face : read.catalog.content.blocks.at(0).faces)
        faces.push_back(read.catalog.content.names[face.name]);
    CHECK(faces == Names{"m:a", "m:a", "m:gone", "m:a", "m:a", "m:a"});
    CHECK(codes_of(read.diagnostics) == Codes{Code::missing_texture});
}

}  // namespace atlasbake::test
