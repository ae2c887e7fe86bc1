// Luanti's readers.
#include <doctest/doctest.h>

#include "games/luanti/luanti.hpp"
#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {

TEST_CASE("luanti: a mod beats those that it depends on, through others and in spite of a cycle") {
    const packs::Stack stack = stack_of({{{"game.conf", ""},
                                          {"mods/a/mod.conf", "depends = a"},
                                          {"mods/a/textures/t.png", ""},
                                          {"mods/b/mod.conf", "depends = z"},
                                          {"mods/b/textures/t.png", ""},
                                          {"mods/z/depends.txt", "a?"},
                                          {"mods/z/init.lua", ""}}});
    CHECK(stack.packs[0].files[stack.packs[0].images.at("t")].path == "mods/b/textures/t.png");
}

TEST_CASE("luanti: an animation belongs to the images in its own tile") {
    const auto strips = games::luanti::find_declared_strips(R"(tiles = {"side.png",
        {name = "a.png^b.png", animation = {type = "vertical_frames", aspect_w = 16, aspect_h = 32, length = speed}}})");
    REQUIRE(strips.size() == 2);
    CHECK((strips[0].first == "a" && strips[1].first == "b" && strips[0].second.aspect == 2 &&
           strips[0].second.seconds == 1));
    CHECK(games::luanti::find_declared_strips("-- vertical_frames a.png }").empty());
}

TEST_CASE("luanti: an override names faces, and a line that the engine skips is noted") {
    base::Diagnostics found;
    const auto overrides = games::luanti::parse_overrides(
        std::make_shared<base::Text>(text_of("# c\nn:a top,left a.png\nn:a inventory b.png\nn:a\n")), found);
    REQUIRE(overrides.size() == 1);
    CHECK((overrides[0].faces == 0b000110 && overrides[0].texture.text == "a" &&
           codes_of(found) == Codes{Code::idle_override}));
}

}  // namespace atlasbake::test
