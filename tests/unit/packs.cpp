// src/packs, on values in memory.
#include <doctest/doctest.h>

#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {

TEST_CASE("packs: each game names its own files") {
    const packs::Stack stack = stack_of({{{"wood/oak.png", ""}, {"a.png", ""}},
                                         {{"mod.conf", ""}, {"textures/deep/oak.png", ""}},
                                         {{"wrapper/assets/ns/textures/block/oak.png", ""}}});
    CHECK((stack.packs[0].game->name == "plain" && stack.image(0, "wood/oak")));
    CHECK((stack.packs[1].game->name == "luanti" && stack.image(1, "oak")));
    CHECK((stack.packs[2].game->name == "minecraft" && stack.packs[2].root == "wrapper" && stack.image(2, "ns:oak")));
}

}  // namespace atlasbake::test
