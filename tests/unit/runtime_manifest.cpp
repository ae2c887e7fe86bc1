// The runtime without GL: its queries, and what it makes of damaged files.
#include <cmath>
#include <cstring>
#include <filesystem>

#include "atlasbake/extras.hpp"
#include "formats/json_manifest.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime_support.hpp"

namespace atlasbake::test {
namespace {

Bytes view(const std::string& bytes) {
    return {bytes.data(), bytes.size()};
}

Result<Atlas> open_bytes(const std::string& bytes) {
    return Atlas::open(Source({MemoryFile{"held", view(bytes)}}), extras::decoders());
}

std::string replaced(std::string text, const std::string& pattern_start, const std::string& with) {
    return text.replace(text.find(pattern_start), pattern_start.size(), with);
}

/// How many proper prefixes of `whole` are refused as malformed. Each has a buffer of its own size, for the sanitizer.
template <class Open>
std::size_t refused_prefixes(const std::string& whole, Open open) {
    REQUIRE(static_cast<bool>(open(view(whole))));
    std::size_t refused = 0;
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const std::vector<char> prefix(whole.data(), whole.data() + size);
        const auto result = open(Bytes{prefix.data(), size});
        refused += !result && result.error().code == ErrorCode::malformed ? 1 : 0;
    }
    return refused;
}

TEST_CASE("runtime: textures answer by name and id, and unknown ones give the placeholder") {
    const Game game;
    const Atlas atlas = must(Atlas::open(game.bake("blocks")));
    const std::vector<std::string> names{"atlasbake:missing", "stone", "rock", "leaves", "glass", "water", "lava"};
    REQUIRE(atlas.texture_count() == names.size());
    for (std::uint32_t id = 0; id < names.size(); ++id) {
        CHECK(atlas.contains(names[id]));
        CHECK(atlas.id(names[id]) == id);
        CHECK(atlas.texture(id).name == names[id]);
        CHECK(atlas.uv(names[id]).page == atlas.tile(id));
    }
    for (const char* name : {"", "a", "ston", "stones", "Stone", "zzz"}) {
        CHECK(!atlas.contains(name));
        CHECK(atlas.id(name) == 0);
        CHECK(atlas.tile(name) == 0);
    }
    CHECK(atlas.texture(7).name == "atlasbake:missing");
    CHECK(atlas.frame_at(UINT32_MAX, 5).tile == 0);

    CHECK(atlas.tile("rock") == atlas.tile("stone"));
    CHECK(atlas.tile_source(atlas.tile("rock")).texture == 1);
    CHECK(atlas.texture("stone").alpha == Alpha::opaque);
    CHECK(atlas.texture("leaves").alpha == Alpha::cutout);
    const Texture glass = atlas.texture("glass");
    CHECK(glass.alpha == Alpha::translucent);
    CHECK(image::texel(glass.mean_color.r, glass.mean_color.g, glass.mean_color.b, glass.mean_color.a) ==
          image::texel(200, 100, 50, 128));
    CHECK(glass.uses == 7);
    CHECK(glass.path == "glass.png");
    CHECK(atlas.pack(glass.pack).kind == "plain");
    CHECK(atlas.texture(0).pack == no_pack);
    CHECK(atlas.layout().tiles == 9);
    CHECK(atlas.bytes() == 9 * 4 * (256 + 64 + 16 + 4 + 1));
    CHECK(must(Atlas::open(game.bake("maps", {{"maps", {"true"}}, {"encoding", {"bc7"}}, {"dedupe", {"names"}}})))
              .bytes() == 10 * (16 * (16 + 4 + 1 + 1 + 1) + 2 * 4 * 341));
}

TEST_CASE("runtime: a grid's UV rectangles follow the cells in both origins") {
    const Game game;
    const Atlas down = must(Atlas::open(game.bake("down", {{"layout", {"grid"}}, {"origin", {"top-left"}}})));
    const Atlas up = must(Atlas::open(game.bake("up", {{"layout", {"grid"}}})));
    REQUIRE(down.layout().page_width() == 60);
    REQUIRE(down.tile("stone") == 1);
    const auto corners = [](UvRect uv) {
        return std::array{std::lround(uv.u0 * 60), std::lround(uv.v0 * 60), std::lround(uv.u1 * 60),
                          std::lround(uv.v1 * 60)};
    };
    CHECK(corners(down.uv("stone")) == std::array{22L, 2L, 38L, 18L});
    CHECK(corners(up.uv("stone")) == std::array{22L, 42L, 38L, 58L});
    CHECK(corners(down.frame_uv(down.id("lava"), 1)) == std::array{42L, 42L, 58L, 58L});
    CHECK(corners(down.uv_at(down.id("lava"), 4)) == std::array{42L, 42L, 58L, 58L});
}

TEST_CASE("runtime: each step shows for its own time") {
    const Game game;
    const Atlas atlas = must(Atlas::open(game.bake("blocks")));
    const std::uint32_t water = atlas.id("water");
    struct Moment {
        double ticks;
        std::uint32_t step;
        float blend;
    };
    for (const Moment moment : {Moment{0, 0, 0},
                                {1.5, 0, 0.75F},
                                {2, 1, 0},
                                {4.5, 1, 0.5F},
                                {7.25, 2, 0.25F},
                                {8, 0, 0},
                                {8e9 + 1, 0, 0.5F},
                                {-0.5, 2, 0.5F},
                                {NAN, 0, 0},
                                {INFINITY, 0, 0}}) {
        CAPTURE(moment.ticks);
        const Frame frame = atlas.frame_at(water, moment.ticks);
        CHECK(frame.step == moment.step);
        CHECK(frame.next_step == (moment.step + 1) % 3);
        CHECK(frame.tile == atlas.step(water, moment.step).tile);
        CHECK(frame.next_tile == atlas.step(water, moment.step + 1).tile);
        CHECK(frame.blend == moment.blend);
    }
    CHECK(atlas.tile_source(atlas.step(water, 2).tile).step == 2);
    CHECK(atlas.frame_at(atlas.id("lava"), 4.5).blend == 0);
    CHECK(atlas.frame_at(atlas.id("stone"), 4.5).next_tile == atlas.tile("stone"));
    CHECK(atlas.cycle_ticks() == 24);

    game.write("assets/textures/lava.png.mcmeta", R"({"animation": {"frametime": 200003}})");
    CHECK(must(Atlas::open(game.bake("slow"))).cycle_ticks() == 1U << 20);
}

TEST_CASE("runtime: blocks answer by id, name and key") {
    const Game game;
    const Atlas atlas = must(Atlas::open(game.bake("blocks")));
    REQUIRE(atlas.block_count() == 4);
    CHECK(atlas.block_at(1).id == 4);
    const Block hedge = atlas.block(7).value_or(Block{});
    CHECK(hedge.model == "plant");
    CHECK(hedge.faces == std::array<std::uint32_t, 6>{1, 3, 3, 2, 4, 5});
    CHECK(hedge.face(Face::north) == atlas.id("water"));
    CHECK(atlas.block("Hedge").value_or(Block{}).id == 7);
    CHECK(atlas.block("hedge").value_or(Block{}).id == 7);

    const Block stone = atlas.block("Stone").value_or(Block{});
    CHECK(stone.id == 1);  // 9 has the same name
    CHECK(stone.all == atlas.id("stone"));
    CHECK(atlas.property(stone, 0).key == "hardness");
    CHECK(atlas.property(stone, 0).value == "3");
    CHECK(atlas.property(stone, 1).key.empty());
    for (const std::uint32_t id : {0, 2, 10}) CHECK(!atlas.block(id));
    for (const char* name : {"", "Air"}) CHECK(!atlas.block(name));
}

TEST_CASE("runtime: a lowered resolution leaves a notice, and warnings become problems") {
    const Game game;
    const Atlas atlas =
        must(Atlas::open(game.bake("blocks", {{"pack", {game.path("sharp")}}, {"max-tile-size", {"8"}}})));
    CHECK(atlas.layout().tile_width == 8);
    CHECK(atlas.layout().requested_tile_width == 32);
    REQUIRE(atlas.notice_count() == 1);
    CHECK(atlas.notice(0).code == "tile-size-reduced");
    bool glass_cube = false;
    for (std::uint32_t index = 0; index < atlas.problem_count(); ++index) {
        glass_cube |=
            atlas.problem(index).code == "see-through-cube" && atlas.problem(index).texture == atlas.id("glass");
    }
    CHECK(glass_cube);
    CHECK(atlas.problem(atlas.problem_count()).text.empty());
    CHECK(atlas.pack(atlas.texture("rock").pack).name == "sharp");
    CHECK(atlas.pack(1).tiles == 2);
    for (const auto [side, level] : {std::array{0U, 0U}, {99U, 0U}, {8U, 0U}, {7U, 1U}, {4U, 1U}, {1U, 3U}}) {
        CHECK(atlas.layout().level_for_tile_size(side) == level);
    }
}

TEST_CASE("runtime: an icon is the upright source in every layout and container") {
    const Game game;
    const image::Image source = opaque_noise({16, 16}, 1);
    for (const Flags& flags :
         {Flags{}, Flags{{"layout", {"grid"}}, {"max-extent", {"40"}}}, Flags{{"zstd", {"3"}}},
          Flags{{"image", {"png"}}, {"layout", {"grid"}}}, Flags{{"image", {"dds"}}, {"origin", {"top-left"}}},
          Flags{{"image", {"ktx2", "png"}}, {"encoding", {"bc7"}}}}) {
        const std::string path = game.bake("blocks", flags);
        const Atlas atlas = must(Atlas::open(path));
        const Pixels pixels = plain_pixels(path);
        CHECK(tile_texels(atlas.layout(), pixels, atlas.tile("rock")) == Texels(source.data(), source.data() + 256));
        CHECK(tile_texels(atlas.layout(), pixels, atlas.tile("glass"), 1) ==
              Texels(64, image::texel(200, 100, 50, 128)));
        Texels out(256);
        CHECK(!pixels.copy_tile(1, 0, out.data(), 1023));
        CHECK(!pixels.copy_tile(atlas.layout().tiles, 0, out.data(), 1024));
        CHECK(!pixels.copy_tile(1, atlas.layout().levels, out.data(), 1024));
    }
}

TEST_CASE("runtime: it knows which meshes survive another bake") {
    const Game game;
    const Atlas before = must(Atlas::open(game.bake("before")));
    game.write("other.txt", "1: texture.all lava\n2: texture.all stone\n");
    struct Change {
        Flags flags;
        bool by_tile, by_id;
    };
    for (const Change& change : {Change{{{"tile-size", {"32"}}}, true, true},
                                 {{{"pack", {game.path("sharp")}}}, false, true},
                                 {{{"layout", {"grid"}}}, false, true},
                                 {{{"origin", {"top-left"}}}, false, false},
                                 {{{"", {game.path("other.txt")}}}, false, false}}) {
        CAPTURE(change.flags.begin()->first);
        const Atlas after = must(Atlas::open(game.bake("after", change.flags)));
        CHECK(meshes_valid_by_tile(before, after) == change.by_tile);
        CHECK(meshes_valid_by_id(before, after) == change.by_id);
        CHECK((before.layout().hash == after.layout().hash) == change.by_tile);
    }
}

TEST_CASE("runtime: the JSON manifest converts to the very bytes of the binary one") {
    const Game game;
    // JSON lists blocks by id, so it gives back the same order of strings only for a definition in that order.
    game.bake("unordered");
    CHECK(formats::json_manifest(must(Atlas::open(game.path("unordered.json"), extras::decoders()))) ==
          file_bytes(game.path("unordered.json")));
    game.write("blocks.txt",
               "1: name \"Caf\u00e9\", texture.all stone, texture.top glass, hardness 3\n2 pool \"Pool\" liquid water "
               "lava leaves rock\n");
    for (const Flags& flags : {Flags{}, Flags{{"pack", {game.path("sharp")}},
                                              {"layout", {"grid"}},
                                              {"maps", {"true"}},
                                              {"animation-map", {"true"}},
                                              {"max-tile-size", {"16"}},
                                              {"alpha-cutoff", {"0.3"}},
                                              {"image", {"ktx2", "png"}},
                                              {"encoding", {"bc3"}},
                                              {"zstd", {"1"}}}}) {
        const std::string binary = file_bytes(game.bake("blocks", flags));
        const auto converted = must(extras::decoders().json(view(file_bytes(game.path("blocks.json")))));
        CHECK((std::string(converted.begin(), converted.end()) == binary));
    }
}

TEST_CASE("runtime: every prefix of a manifest or image is refused") {
    const Game game;
    const auto open_manifest = [](Bytes bytes) { return Atlas::open(Source({MemoryFile{"blocks.atlas", bytes}})); };
    for (const Flags& flags : {Flags{}, Flags{{"zstd", {"3"}}}, Flags{{"encoding", {"bc7"}}},
                               Flags{{"image", {"dds"}}, {"origin", {"top-left"}}}}) {
        const std::string manifest = file_bytes(game.bake("blocks", flags));
        CHECK(refused_prefixes(manifest, open_manifest) == manifest.size());

        const Atlas atlas = must(open_bytes(manifest));
        const std::string image = file_bytes(game.path(std::string(atlas.image_file(0))));
        const auto open_image = [&](Bytes bytes) {
            const Source source({{"blocks.atlas", view(manifest)}, {atlas.image_file(0), bytes}});
            return Pixels::open(atlas, source, {Map::color, false, extras::decoders()});
        };
        CHECK(refused_prefixes(image, open_image) == image.size());
    }
}

TEST_CASE("runtime: a manifest with any one byte changed is refused or safe to query") {
    const Game game;
    const std::string good = file_bytes(game.bake("blocks", {{"layout", {"grid"}}}));
    std::size_t refused = 0;
    std::size_t stray = 0;
    for (std::size_t at = 0; at < good.size(); ++at) {
        std::string bytes = good;
        bytes[at] = static_cast<char>(~bytes[at]);
        const auto atlas = open_bytes(bytes);
        refused += atlas ? 0 : 1;
        for (std::uint32_t id = 0; atlas && id < atlas->texture_count(); ++id) {
            stray += atlas->frame_at(id, 3).next_tile >= atlas->layout().tiles ||
                     atlas->uv(id).page >= atlas->layout().pages ||
                     atlas->id(atlas->texture(id).name) >= atlas->texture_count() ||
                     atlas->block_at(id).face(Face::top) >= atlas->texture_count();
        }
    }
    CHECK(refused > 0);
    CHECK(stray == 0);
}

TEST_CASE("runtime: a file that cannot be used is named, with the cause and the cure") {
    const Game game;
    const std::string path = game.bake("blocks");
    const Atlas atlas = must(Atlas::open(path));
    const std::string json = file_bytes(game.path("blocks.json"));
    check_refused(Atlas::open(game.path("absent.atlas")), ErrorCode::cannot_read, "absent.atlas");
    check_refused(Atlas::open(game.path("assets")), ErrorCode::cannot_read, "not a file");
    check_refused(Atlas::open(game.write("empty.atlas", "")), ErrorCode::malformed, "empty.atlas");
    check_refused(Atlas::open(game.path("blocks.ktx2")), ErrorCode::malformed, "not an atlasbake manifest");
    check_refused(Atlas::open(game.path("blocks.json")), ErrorCode::needs_extras, "extras::decoders()");
    check_refused(open_bytes(json.substr(0, json.size() / 2)), ErrorCode::malformed, "cut off");
    check_refused(open_bytes(replaced(json, "\"tileWidth\"", "\"width\"")), ErrorCode::malformed, "tileWidth");
    check_refused(open_bytes(R"({"format": "atlasbake", "version": 3})"), ErrorCode::newer_version, "version 3");
    std::string newer = file_bytes(path);
    newer[offsetof(detail::HeaderRecord, version)] = 3;
    check_refused(open_bytes(newer), ErrorCode::newer_version, "version 3");

    check_refused(Pixels::open(atlas, path, {Map::normal, false, {}}), ErrorCode::bad_argument, "--maps");
    check_refused(Pixels::open(atlas, Source({MemoryFile{"blocks.atlas", {}}})), ErrorCode::cannot_read, "blocks.ktx2");
    const Atlas escaping = must(open_bytes(replaced(json, "\"blocks.ktx2\"", "\"../blocks.ktx2\"")));
    check_refused(Pixels::open(escaping, game.path("assets/blocks.json")), ErrorCode::malformed,
                  "outside its own folder");

    const auto open_pixels = [](const std::string& manifest, bool plain) {
        return Pixels::open(must(Atlas::open(manifest)), manifest, {Map::color, plain, {}});
    };
    check_refused(open_pixels(game.bake("small", {{"zstd", {"1"}}}), false), ErrorCode::needs_extras, "zstd");
    check_refused(open_pixels(game.bake("pages", {{"image", {"png"}}}), false), ErrorCode::needs_extras, "PNG");
    check_refused(open_pixels(game.bake("bc7", {{"encoding", {"bc7"}}}), true), ErrorCode::unsupported_encoding,
                  "--image png");
    std::filesystem::remove(game.path("blocks.ktx2"));
    check_refused(Pixels::open(atlas, path), ErrorCode::cannot_read, "blocks.ktx2");
}

TEST_CASE("runtime: pixels outlive their file being overwritten") {
    const Game game;
    const std::string path = game.bake("blocks");
    const Atlas atlas = must(Atlas::open(path));
    const Texels before = texels_of(plain_pixels(path).level(0));
    const Pixels pixels = must(Pixels::open(atlas, path));
    const Pixels copied = must(Pixels::open(atlas, Source::copied(path), {Map::color, false, {}, true}));
    CHECK(texels_of(must(Pixels::open(atlas, path, {Map::color, false, {}, true})).level(0)) == before);
    std::filesystem::resize_file(game.path("blocks.ktx2"), 0);
    CHECK(texels_of(pixels.level(0)) == before);
    CHECK(texels_of(copied.level(0)) == before);
}

TEST_CASE("runtime: an image of the same shape from another bake is noticed in every container") {
    for (const char* container : {"ktx2", "png", "dds"}) {
        const Game game;
        const Flags flags{{"image", {container}}, {"origin", {"top-left"}}};
        const Atlas old = must(Atlas::open(game.bake("blocks", flags)));
        game.write_png("assets/textures/glass.png", flat({16, 16}, image::texel(201, 100, 50, 128)));
        const auto pixels = Pixels::open(old, game.bake("blocks", flags), {Map::color, false, extras::decoders()});
        check_refused(pixels, ErrorCode::mismatched, container);
    }
}

}  // namespace
}  // namespace atlasbake::test
