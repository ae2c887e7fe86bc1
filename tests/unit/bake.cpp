// src/bake, on values in memory.
#include <doctest/doctest.h>

#include <cstring>

#include "bake/bake.hpp"
#include "bake/describe.hpp"
#include "bake/outputs.hpp"
#include "base/workers.hpp"
#include "formats/json_manifest.hpp"
#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {
namespace {

struct LevelsInMemory final : formats::ImageWriter {
    explicit LevelsInMemory(std::vector<std::string>& out) : levels(out) {}

    void put(std::uint32_t level, std::uint64_t offset, base::ByteView bytes) override {
        std::memcpy(&levels[level][offset], bytes.data(), bytes.size());
    }

    std::vector<std::string>& levels;
};

}  // namespace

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

TEST_CASE("publish: the page is one of the outputs, and the manifests follow all that they name") {
    config::Options options;
    options.output = "o/a";
    options.preview = true;
    options.stamp = "done";
    Names paths;
    for (const bake::Output& output : bake::list_outputs(options, {{}})) paths.push_back(output.path);
    CHECK(paths == Names{"o/a.ktx2", "o/a.html", "o/a.json", "o/a.atlas", "done"});
}

TEST_CASE("watch: a save just after the first bake read the file is not missed") {
    const Scratch scratch;
    // The system may stamp such a save with a time from before the bake began. It depends on where its clock ticks.
    for (int turn = 0; turn < 20; ++turn) {
        int bakes = 0;
        const auto save_during_the_first_bake = [&] {
            if (++bakes > 1) throw base::Interrupted();
            return std::vector{scratch.write(std::to_string(turn) + ".png", "new")};
        };
        CHECK_THROWS_AS(bake::watch(save_during_the_first_bake, [] { throw base::Interrupted(); }), base::Interrupted);
        CHECK(bakes == 2);
    }
}

}  // namespace atlasbake::test
