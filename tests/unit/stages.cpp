// Each stage alone, with no file on disk.
#include "stages.hpp"

#include "bake/describe.hpp"
#include "bake/outputs.hpp"
#include "checks/checks.hpp"
#include "checks/severity.hpp"
#include "config/options.hpp"
#include "formats/json_manifest.hpp"
#include "layout/placement.hpp"
#include "packs/game.hpp"

namespace atlasbake::test {
namespace {

using base::Code;
using Codes = std::vector<Code>;
using Names = std::vector<std::string>;
using Numbers = std::vector<std::uint32_t>;

constexpr image::Texel red = image::texel(255, 0, 0, 255);
constexpr image::Texel blue = image::texel(0, 0, 255, 255);
const std::string placeholder = "atlasbake:missing";

base::Text text_of(std::string_view content) {
    return {{}, base::as_bytes(content)};
}

/// 2x2 frames, one above another.
std::string strip(const std::vector<image::Texel>& colors) {
    image::Image picture({2, base::u32(2 * colors.size())});
    for (std::size_t at = 0; at < picture.size().area(); ++at) picture.data()[at] = colors[at / 4];
    return png(picture);
}

Numbers tiles_of(const textures::Tiling& tiling) {
    Numbers tiles;
    for (const textures::TiledTexture& texture : tiling.textures) {
        for (const Step& step : texture.steps) tiles.push_back(step.tile);
    }
    return tiles;
}

struct LevelsInMemory final : formats::ImageWriter {
    explicit LevelsInMemory(std::vector<std::string>& out) : levels(out) {}

    void put(std::uint32_t level, std::uint64_t offset, base::ByteView bytes) override {
        std::memcpy(&levels[level][offset], bytes.data(), bytes.size());
    }

    std::vector<std::string>& levels;
};

}  // namespace

TEST_CASE("config: rules are data, and flags beat the file") {
    config::Options options;
    base::Diagnostics found;
    config::apply_config(
        text_of(R"({"maxLayers": 7, "levels": 2, "rules": {"match": "a*", "Fill": false, "tint": "010203"}})"),
        {{"levels", {"3"}}}, options, found);
    CHECK((found.empty() && options.max_layers == 7 && !options.levels));
    config::TextureSettings settings;
    for (const config::Setting& setting : options.rules.at(0).settings) config::apply(setting, settings);
    CHECK((options.rules[0].settings[0].key == "fill" && !settings.fill && settings.tint == config::Rgb{1, 2, 3}));
}

TEST_CASE("packs: each kind names its own files") {
    const packs::Stack stack = stack_of({{{"wood/oak.png", ""}, {"a.png", ""}},
                                         {{"mod.conf", ""}, {"textures/deep/oak.png", ""}},
                                         {{"wrapper/assets/ns/textures/block/oak.png", ""}}});
    CHECK((stack.packs[0].kind == &packs::plain_kind && stack.image(0, "wood/oak")));
    CHECK((stack.packs[1].kind == &packs::luanti_kind && stack.image(1, "oak")));
    CHECK((stack.packs[2].kind == &packs::java_kind && stack.packs[2].root == "wrapper" && stack.image(2, "ns:oak")));
}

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

TEST_CASE("evaluate: equal frames are held once at their own size, and a broken file gives way") {
    const std::string damaged = strip({blue}).substr(0, 45);
    const Textures all(
        {{{"a.png", strip({red})}, {"b.png", strip({blue, red})}, {"b.png.mcmeta", R"({"animation": {}})"}},
         {{"a.png", damaged}}},
        {"a", "b"}, {.lenient = true});
    CHECK((&all.frame(0) == &all.frame(1, 1) && &all.frame(0) != &all.frame(1, 0)));
    CHECK((all.frame(0).size == base::Size{2, 2} && all.frame(0).texels[3] == red));
    CHECK((all.resolved[0].pack() == 0 && codes_of(all.diagnostics) == Codes{Code::bad_image}));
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

TEST_CASE("place: cells are listed as they are stored, and limits halve the tile") {
    layout::Request request{.kind = LayoutKind::grid, .max_extent = 40};
    const layout::Placement placement = layout::place(layout::measure({16, 16}, 7, request));
    Numbers order;
    for (const layout::Cell& cell : placement.cells) order.push_back(cell.tile);
    CHECK(order == Numbers{2, 3, 0, 1, 6, 7, 4, 5});
    CHECK((placement.layout.levels == 2 && placement.cells[5].rect.x == 20 &&
           placement.strip_of(placement.cells[5]) == 2));

    base::Diagnostics found;
    CHECK(layout::limit_tile_size({64, 64}, 7, request, found) == base::Size{32, 32});
    CHECK(layout::fit_budget({64, 64}, 2, {.memory_budget = 3000}) == base::Size{16, 16});
    request.levels = 9;
    CHECK_THROWS_AS(layout::measure({16, 16}, 7, request), base::Failure);
}

TEST_CASE("render and describe: tiles become levels and a manifest") {
    const Textures all({{{"a.png", strip({blue})}}}, {placeholder, "a"});
    const textures::Tiling tiling = all.dedupe({4, 4});
    const Layout layout = layout::measure({4, 4}, 2, {});
    std::vector<std::string> levels{std::string(128, 0), std::string(32, 0), std::string(8, 0)};
    bake::Rendering rendering{{{layout}}};
    rendering.open = [&](const formats::ImageSpec&, std::uint64_t) { return std::make_unique<LevelsInMemory>(levels); };
    const bake::Rendered rendered =
        bake::render(tiling.tiles, layout::place(layout), all.stack, rendering, all.workers);
    CHECK((levels[0].substr(64) == base::as_text(flat({4, 4}, blue).bytes()) && rendered.mean_colors[1] == blue));
    CHECK((levels[2].substr(4) == base::as_text(base::bytes_of(&blue))));

    const catalog::Catalog catalog{{}, {{placeholder}, {"a", 2}}, {}};
    std::string bytes;
    bake::describe({catalog, all.stack, all.resolved, all.evaluated, tiling, layout::place(layout), {4, 4}, {}},
                   rendered, {"x", rendering.images}, [&](base::ByteView some) { bytes += base::as_text(some); });
    const Atlas atlas = *Atlas::open(Source(std::vector<MemoryFile>{{"x.atlas", {bytes.data(), bytes.size()}}}));
    CHECK((atlas.id("a") == 2 && atlas.tile(2) == 1 && atlas.texture(1).name == "atlasbake:unused/1"));
    CHECK(
        (formats::project_texture(atlas, 2)["details"][0]["text"] == "2x2 to 4x4" && atlas.image_file(0) == "x.ktx2"));
}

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
        checks::apply_severities(found, {true, false, {{Code::stretched_frame, "*", base::Severity::off}}});
    CHECK(base::count(lenient.diagnostics, base::Severity::warning) == 2);
    CHECK(codes_of(checks::apply_severities(found, {.baseline = lenient.baseline}).diagnostics) ==
          Codes{Code::stretched_frame});
}

TEST_CASE("publish: the page is one of the outputs, and the manifests follow all that they name") {
    config::Options options;
    options.output = "o/a";
    options.preview = true;
    options.stamp = "done";
    Names paths;
    for (const bake::Output& output : bake::list_outputs(options, {{}})) paths.push_back(output.path);
    CHECK(paths == Names{"o/a.ktx2", "o/a.html", "o/a.json", "o/a.atlas", "done"});
}

}  // namespace atlasbake::test
