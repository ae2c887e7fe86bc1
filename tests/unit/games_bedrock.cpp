// Minecraft Bedrock's readers.
#include <doctest/doctest.h>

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
