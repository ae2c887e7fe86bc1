// src/catalog, on values in memory.
#include <doctest/doctest.h>

#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {

TEST_CASE("catalog: blocks' textures come first, and a lock's ids may leave gaps") {
    base::Diagnostics found;
    const packs::Stack stack = stack_of({{{"a.png", ""}, {"x1.png", ""}, {"x2.png", ""}, {"z.png", ""}}});
    catalog::Catalog catalog =
        catalog::make_catalog(catalog::parse_definitions({text_of("1: texture.all z, texture.top a")}, found), stack,
                              {false, {"x*", "none"}, {"x2"}}, found);
    CHECK(catalog.names() == Names{placeholder, "z", "a", "x1"});
    CHECK((catalog.textures[1].uses == 5 && codes_of(found) == Codes{Code::unmatched_include}));
    catalog::renumber(catalog, [](const std::string& name) { return name == "z" ? 90U : name == "a" ? 3U : 7U; });
    CHECK(catalog.names() == Names{placeholder, "a", "x1", "z"});
    CHECK((catalog.id_count() == 91 && catalog.id_of(catalog.content.blocks[0].faces[0]) == 90));
}

}  // namespace atlasbake::test
