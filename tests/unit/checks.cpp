// src/checks, on values in memory.
#include <doctest/doctest.h>

#include "checks/checks.hpp"
#include "checks/severity.hpp"
#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {

TEST_CASE("checks: findings come from the whole picture, and a policy sets their severity") {
    const Textures all({{{"stone.png", png(flat({2, 4}, 0))}}}, {placeholder, "stone", "ston"});
    base::Diagnostics found;
    const catalog::Catalog catalog = catalog::make_catalog(
        catalog::parse_definitions({text_of("1: texture.all stone, texture.top ston")}, found), all.stack, {}, found);
    const checks::ResolvedCatalog resolution{catalog, all.stack, all.resolved};
    checks::check_missing(resolution, {}, found);
    checks::check_cubes(resolution, all.evaluated, found);
    checks::check_shapes(resolution, base::Size{2, 2}, found);
    REQUIRE(codes_of(found) == Codes{Code::missing_texture, Code::see_through_cube, Code::stretched_frame});

    const checks::Findings lenient =
        checks::settle(found, {true, false, {{Code::stretched_frame, "*", base::Severity::off}}});
    CHECK(base::count(lenient.diagnostics, base::Severity::warning) == 2);
    CHECK(codes_of(checks::settle(found, {.baseline = lenient.baseline}).diagnostics) == Codes{Code::stretched_frame});
}

TEST_CASE("checks: the sink keeps the gravest of repeats, folds what has one cure, and mutes the fallback") {
    base::Diagnostics found;
    found.add(base::Severity::warning, Code::missing_texture, {"a", "a"}, "gone; add it");
    found.add(Code::missing_texture, {"a", "a"}, "gone; add it");
    found.add(base::Severity::note, Code::needs_game, {"b", "b"}, "x is absent; add the game");
    found.add(Code::needs_game, {"c", "c"}, "y is absent; add the game");
    found.add(Code::bad_model, {.file = "d", .owner = base::Owner::fallback}, "broken; mend it");
    const base::Diagnostics settled = checks::settle(found, {}).diagnostics;
    REQUIRE(codes_of(settled) == Codes{Code::missing_texture, Code::needs_game});
    CHECK(settled[0].severity == base::Severity::error);
    CHECK(settled[1].message == "y is absent, as with 1 more; add the game");
}

}  // namespace atlasbake::test
