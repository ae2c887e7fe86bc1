// Minecraft Java's readers and version rules.
#include <doctest/doctest.h>

#include "games/java/model.hpp"
#include "games/java/pack_metadata.hpp"
#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {
namespace {

namespace java = games::java;

java::ModelFile model_in(std::uint32_t format, std::string_view json, base::Diagnostics& found) {
    java::JavaFile file{{std::make_shared<base::Text>(text_of(json)), Code::bad_model}, {format}, found};
    file.root = base::parse_json(*file.text, file.code).root;
    return java::parse_model(file, file.root);
}

Files java_block(const std::string& blockstate) {
    Files files{{"assets/m/blockstates/b.json", blockstate}};
    for (const std::string name : {"x", "y"}) {
        files["assets/m/textures/block/" + name + ".png"] = "";
        files["assets/m/models/block/" + name + ".json"] =
            R"({"parent": "block/cube_all", "textures": {"all": "m:block/)" + name + "\"}}";
    }
    return files;
}

}  // namespace

TEST_CASE("java: a version or a format names one format") {
    const auto major = [](std::string_view text) {
        return java::parse_pack_format(text).value_or(java::NamedFormat{}).format.major;
    };
    CHECK(Numbers{major("46"), major("1.21.4"), major("1.20.1"), major("69.1"), major("26.2"), major("2.5")} ==
          Numbers{46, 46, 15, 69, 88, 0});
    CHECK(java::parse_pack_format("1.21.99").value_or(java::NamedFormat{}).guessed);
    CHECK(java::format_mentioned_in("~1.20.x").value_or(java::PackFormat{}).major == 15);
    CHECK_FALSE(java::format_mentioned_in("24w13a"));
}

TEST_CASE("java: a rule holds from its first format to its last") {
    CHECK((java::has_rule({2}, java::Rule::capitals_in_names) && !java::has_rule({3}, java::Rule::capitals_in_names)));
    CHECK((!java::has_rule({55}, java::Rule::fine_angles) && java::has_rule({63}, java::Rule::fine_angles)));
    CHECK(java::has_rule({1000}, java::Rule::free_rotation));
}

TEST_CASE("java: an angle is judged by the version, and kept either way") {
    constexpr std::string_view json = R"({"elements": [{"from": [0, 0, 0], "to": [16, 16, 16],
        "rotation": {"origin": [8, 8, 8], "axis": "y", "angle": 10}, "faces": {"up": {"texture": "#t"}}}]})";
    base::Diagnostics old_game, new_game;
    const java::ModelFile before = model_in(46, json, old_game), after = model_in(63, json, new_game);
    CHECK((codes_of(old_game) == Codes{Code::bad_model} && new_game.empty()));
    CHECK(before.shape->quads.at(0).positions == after.shape->quads.at(0).positions);
    CHECK(after.shape->quads.at(0).positions[0][0] == doctest::Approx(-0.0792).epsilon(0.001));
}

TEST_CASE("java: only the overlays whose range holds the format are active") {
    const auto text = std::make_shared<base::Text>(text_of(R"({"overlays": {"entries": [
        {"directory": "a", "formats": [15, 34]}, {"directory": "b", "min_format": [34, 0], "max_format": 69}]}})"));
    base::Diagnostics found;
    CHECK(java::parse_pack_metadata(text, {34}, found).overlays == Names{"a", "b"});
    CHECK(java::parse_pack_metadata(text, {69, 2}, found).overlays == Names{"b"});
    CHECK(java::parse_pack_metadata(text, {9}, found).overlays.empty());
}

TEST_CASE("java: a higher pack's blockstate wins state by state") {
    const PackBlocks read(
        {java_block(R"({"variants": {"a=1": {"model": "m:block/x"}, "a=2": {"model": "m:block/x"}}})"),
         java_block(R"({"variants": {"a=2": {"model": "m:block/y", "y": 90}}})")});
    const content::Block& block = read.catalog.content.blocks.at(0);
    REQUIRE((read.diagnostics.empty() && block.variants.size() == 2));
    CHECK((block.values[block.variants[0].when.at(0).value].value == "2" &&
           read.shown_by(block.variants[0]) == Names(6, "m:y")));
    CHECK((block.values[block.variants[1].when.at(0).value].value == "1" &&
           read.shown_by(block.variants[1]) == Names(6, "m:x")));
}

TEST_CASE("java: an overlay's blockstate replaces the whole file of its own pack") {
    Files files = java_block(R"({"variants": {"a=1": {"model": "m:block/x"}, "a=2": {"model": "m:block/x"}}})");
    files["pack.mcmeta"] =
        R"({"pack": {"pack_format": 34}, "overlays": {"entries": [{"directory": "o", "formats": 34}]}})";
    files["o/assets/m/blockstates/b.json"] = R"({"variants": {"a=2": {"model": "m:block/y"}}})";
    const PackBlocks read({files});
    const content::Block& block = read.catalog.content.blocks.at(0);
    REQUIRE(block.variants.size() == 1);
    CHECK(read.shown_by(block.variants[0]) == Names(6, "m:y"));
}

}  // namespace atlasbake::test
