// src/textures, on values in memory.
#include <doctest/doctest.h>

#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {
namespace {

Numbers tiles_of(const textures::Tiling& tiling) {
    Numbers tiles;
    for (const textures::TiledTexture& texture : tiling.textures) {
        for (const Step& step : texture.steps) tiles.push_back(step.tile);
    }
    return tiles;
}

}  // namespace

TEST_CASE("resolve: the highest pack wins, and options become nodes of the recipe") {
    const packs::Stack stack =
        stack_of({{{"a.png", strip({red})}},
                  {{"b.png", strip({red, blue})}, {"b.png.mcmeta", R"({"animation": {"frametime": 3}})"}}});
    const textures::NameOptions lookup{{.color_key = config::Rgb{255, 0, 255}}, config::RuleSet(), {{"a", {"b"}}}};
    const textures::Resolved texture = textures::resolve_one("a", stack, lookup);
    const content::Recipe& recipe = texture.color()->recipe;
    CHECK(recipe.print() == "makealpha(file('b'), 255, 0, 255)");
    CHECK((texture.ticks == Numbers{3, 3} && texture.color()->size == base::Size{2, 2} &&
           texture.facts.back().kind == "shadows"));
    const content::Recipe other = textures::resolve_one("b", stack, lookup).color()->recipe;
    CHECK((recipe == other && recipe.hash() == other.hash() && recipe.hash() != recipe.inputs[0].hash()));
    CHECK_FALSE(textures::resolve_one("absent", stack, lookup).found);
}

TEST_CASE("evaluate: equal frames are held once, at their own size") {
    const Textures all(
        {{{"a.png", strip({red})}, {"b.png", strip({blue, red})}, {"b.png.mcmeta", R"({"animation": {}})"}}},
        {"a", "b"});
    CHECK((&all.frame(0) == &all.frame(1, 1) && &all.frame(0) != &all.frame(1, 0)));
    CHECK((all.frame(0).size == base::Size{2, 2} && all.frame(0).texels[3] == red));
}

TEST_CASE("evaluate: a file that proves broken is returned, and resolving without it falls to the pack below") {
    const Textures all({{{"a.png", strip({red})}}, {{"a.png", strip({blue}).substr(0, 45)}}}, {"a"});
    REQUIRE(all.evaluated.broken.size() == 1);
    const textures::Resolved again =
        textures::resolve_one("a", all.stack, {.lenient = true}, {all.evaluated.broken.at(0)});
    CHECK((again.pack() == 0 && codes_of(again.diagnostics) == Codes{Code::bad_image}));
}

TEST_CASE("evaluate: a part that many expressions share is decoded once") {
    const Files files{{"big.png", png(noise({64, 64}, 1))}};  // too large to be kept from reading its header
    textures::NameOptions lookup;
    Names names;
    for (int ratio = 0; ratio < 50; ++ratio) {
        names.push_back("big^[opacity:" + std::to_string(ratio));
        lookup.expressions[names.back()] = {names.back()};
    }
    const Textures all({files}, names, lookup);
    CHECK(dynamic_cast<const MemoryTree&>(*all.stack.packs[0].folders.tree).reads == 50 + 1);
}

TEST_CASE("dedupe: frames that are equal at the tile's size share it, whether or not they were held") {
    const Files files{{"a.png", strip({red})},
                      {"big.png", png(flat({8, 8}, red))},
                      {"w.png", strip({blue, red, 0})},
                      {"w.png.mcmeta", R"({"animation": {}})"}};
    std::vector<std::uint64_t> hashes;
    for (const std::uint64_t room : {0, 20, 1000}) {
        const Textures all({files}, {placeholder, "a", "w", "big"}, {}, room);
        const textures::Tiling tiling = all.dedupe({4, 4});
        CHECK(tiles_of(tiling) == Numbers{0, 1, 2, 1, 3, 1});
        hashes.push_back(tiling.tiles[3].hash);
        CHECK(hashes.back() == hashes.front());
        CHECK(tiles_of(all.dedupe({4, 4}, {.first_tiles = {0, 1, 2, 5}})) == Numbers{0, 1, 2, 1, 6, 5});
    }
}

}  // namespace atlasbake::test
