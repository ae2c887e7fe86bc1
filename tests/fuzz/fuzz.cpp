// A libFuzzer target for each parser. The environment variable FUZZ chooses one.
#include <cstdlib>

#include "../unit/memory_packs.hpp"
#include "atlasbake/extras.hpp"
#include "atlasbake/pixels.hpp"
#include "bake/games.hpp"
#include "base/strings.hpp"
#include "catalog/catalog.hpp"
#include "checks/checks.hpp"
#include "checks/severity.hpp"
#include "config/options.hpp"
#include "formats/json_manifest.hpp"
#include "formats/lock_file.hpp"
#include "games/bedrock/molang.hpp"
#include "games/java/pack_metadata.hpp"
#include "image/cells.hpp"
#include "image/decode.hpp"
#include "packs/stack.hpp"
#include "runtime/containers.hpp"
#include "runtime/image_readers.hpp"
#include "runtime/shader_tables.hpp"
#include "textures/frame_maker.hpp"

namespace {

using namespace atlasbake;
using base::ByteView;
using base::Diagnostics;

/// Larger pictures and atlases only make a run slow.
constexpr std::uint64_t most_texels = 1 << 18;

void require(bool holds) {
    if (!holds) std::abort();
}

void definition(ByteView bytes, Diagnostics& diagnostics) {
    const auto parsed = catalog::parse_definitions({base::Text({}, bytes)}, diagnostics);
    for (const content::Block& block : parsed.blocks) {
        for (const content::TextureRef& face : block.faces)
            require(face.name < parsed.names.size() && parsed.place(face).line > 0);
    }
}

/// Parsed, bound to a small pack and drawn, with its maps.
void expression(ByteView bytes, Diagnostics&) {
    static const std::string square = test::png(image::placeholder({8, 8})),
                             strip = test::png(image::placeholder({4, 12}));
    static const packs::Stack stack = test::stack_of({{{"a.png", square},
                                                       {"a_n.png", strip},
                                                       {"crack_anylength.png", strip},
                                                       {"b.png", strip},
                                                       {"b.png.mcmeta", R"({"animation": {}})"}}});
    const auto text = std::make_shared<base::Text>(base::Place{}, bytes);
    const textures::NameOptions lookup{.maps = true, .expressions = {{"x", {std::string(text->content()), {text}}}}};
    const textures::Resolved texture = textures::resolve_one("x", stack, lookup);
    require(texture.color() != nullptr || !texture.diagnostics.empty());
    for (const auto& picture : texture.pictures) {
        if (picture && texture.work < most_texels)
            require(textures::FrameMaker(stack).make(*picture, 0).size() == picture->size);
    }
}

void metadata(ByteView bytes, Diagnostics& diagnostics) {
    const auto text = std::make_shared<base::Text>(base::Place{}, bytes);
    for (const games::java::Filter& filter : games::java::parse_pack_metadata(text, {46, 0}, diagnostics).filters) {
        base::attempt(diagnostics, [&] {
            filter.space.matches({"minecraft"});
            filter.path.matches({"textures/block/stone.png"});
        });
    }
    const auto timing = content::parse_metadata(text, diagnostics);
    if (!timing) return;
    const content::Playback playback = content::play(*timing, 32, 96, {}, diagnostics);
    for (const auto& step : playback.steps) require(step.frame < playback.frames);
}

/// The input is up to three files, with a NUL between them, which take the places of these in a small pack.
void read_pack(ByteView bytes, test::Files files, const std::array<const char*, 3>& paths, Diagnostics& diagnostics) {
    const auto pieces = base::split(base::as_text(bytes), '\0');
    for (std::size_t index = 0; index < std::min(pieces.size(), paths.size()); ++index)
        files[paths[index]] = pieces[index];
    const packs::Stack stack = test::stack_of({files});
    const catalog::Catalog catalog = catalog::make_catalog(
        {}, stack, {.all_block_textures = true, .pack_blocks = true, .check_packs = true}, diagnostics);
    for (const std::string& name : catalog.names()) textures::resolve_one(name, stack, {.maps = true});
}

void java_pack(ByteView bytes, Diagnostics& diagnostics) {
    static const std::string picture = test::png(image::placeholder({8, 8}));
    read_pack(bytes, {{"pack.mcmeta", "{}"}, {"assets/m/textures/block/t.png", picture}},
              {"assets/m/blockstates/b.json", "assets/m/models/block/a.json", "assets/minecraft/atlases/blocks.json"},
              diagnostics);
}

void bedrock_pack(ByteView bytes, Diagnostics& diagnostics) {
    static const std::string strip = test::png(image::placeholder({4, 12}));
    read_pack(
        bytes,
        {{"manifest.json", R"({"header": {}, "modules": [{"type": "resources"}]})"}, {"textures/blocks/t.png", strip}},
        {"textures/terrain_texture.json", "textures/flipbook_textures.json", "blocks/b.json"}, diagnostics);
}

/// The files are a geometry, its culling rules and a block that may use them.
void geometry(ByteView bytes, Diagnostics& diagnostics) {
    read_pack(bytes,
              {{"manifest.json", R"({"header": {}, "modules": [{"type": "resources"}]})"},
               {"blocks/b.json", R"({"minecraft:block": {"description": {"identifier": "m:b"}, "components": {
            "minecraft:geometry": {"identifier": "geometry.g", "culling": "m:c", "uv_lock": true},
            "minecraft:transformation": {"rotation": [90, 0, 0]}}}})"}},
              {"models/blocks/g.json", "block_culling/c.json", "blocks/b.json"}, diagnostics);
}

/// The tests that a condition becomes must lead forward, and must agree with it in the default state.
void molang(ByteView bytes, Diagnostics& diagnostics) {
    namespace bedrock = games::bedrock;
    static const bedrock::States states{
        {{"b", {{"false", 0}, {"true", 1}}}, {"n", {{"1", 1}, {"2", 2}, {"5", 5}}}, {"s", {{"x"}, {"y"}}}}};
    const base::Document file{
        std::make_shared<base::Text>(base::Place{}, base::as_bytes('"' + std::string(base::as_text(bytes)))),
        base::Code::bad_model};
    const base::Json json{base::Json::Kind::string, std::string(base::as_text(bytes)), {}, {}};
    bedrock::Decisions decisions({});
    const bedrock::Decision condition = bedrock::read_condition(file, json, states, decisions, diagnostics);
    if (condition == bedrock::never) return;
    const std::vector<content::Test> tests = decisions.tests(condition, {0, 2, 5});
    std::uint32_t at = 0;
    while (at < tests.size()) {
        const content::Test& test = tests[at];
        require(test.pass > at && test.fail > at && test.value < 7);
        at = test.value == 0 || test.value == 2 || test.value == 5 ? test.pass : test.fail;
    }
    require((at == tests.size()) == (decisions.by_default(condition) == 1));
}

void config_file(ByteView bytes, Diagnostics& diagnostics) {
    config::Options options;
    config::apply_config(base::Text({}, bytes), {}, options, diagnostics);
    checks::settle(diagnostics, {options.lenient, options.strict, options.severities});
    formats::parse_baseline(base::Text({}, bytes));
}

void lock(ByteView bytes, Diagnostics& diagnostics) {
    formats::LockFile file(base::Text({}, bytes), diagnostics);
    const std::uint32_t id = file.id_of("a \"new\"\nname");
    if (base::count(diagnostics, base::Severity::error) != 0 || id > formats::max_locked_id) return;
    require(formats::LockFile(base::Text({}, base::as_bytes(file.text())), diagnostics).id_of("a \"new\"\nname") == id);
}

void zip(ByteView bytes, Diagnostics& diagnostics) {
    const auto read_at = [bytes](std::uint64_t offset, std::span<std::uint8_t> out) {
        std::memcpy(out.data(), bytes.data() + offset, out.size());
        return out.size();
    };
    std::vector<packs::Pack> opened;
    opened.push_back({"p", "p.zip", false, {packs::open_zip({}, bytes.size(), read_at, diagnostics), {}}});
    const packs::Stack stack =
        packs::scan_stack(std::move(opened), bake::all_games(), {.documents = true}, diagnostics);
    checks::check_files(stack, diagnostics);
    for (std::uint32_t file = 0; file < stack.packs[0].files.size(); ++file) {
        require(packs::stays_inside(stack.file({0, file}).stored));
        base::ByteBuffer content;
        base::attempt(diagnostics, [&] { stack.read({0, file}, content, base::Code::bad_image); });
    }
}

void any_image(ByteView bytes, Diagnostics&) {
    try {
        const image::Header header = image::read_header(bytes);
        if (header.size.area() > most_texels) return;
        image::Image out;
        std::vector<image::Flaw> flaws;
        image::Decoder().decode(bytes, out, flaws);
        require(out.size() == header.size);
    } catch (const image::BadImage& error) {
        require(std::string_view(error.what()).find("; ") != std::string_view::npos);
    }
}

void manifest(ByteView bytes, Diagnostics&) {
    const auto atlas =
        Atlas::open(Source(std::vector<MemoryFile>{{"m", {bytes.data(), bytes.size()}}}), extras::decoders());
    if (!atlas || atlas->layout().tiles > most_texels) return;
    formats::json_manifest(*atlas);
    atlas->lookup_table();
    std::array<Quad, 64> quads;
    for (std::uint32_t index = 0; index < std::min(atlas->block_count(), 64U); ++index) {
        const State air, state = atlas->state(atlas->block_at(index), "a=b,waterlogged=true");
        atlas->quads(state, Position{}, quads.data(), quads.size());
        atlas->quads(atlas->item_at(index).state, Position{}, quads.data(), quads.size());
        atlas->climate_color(quads[0].tint_kind, 0, 0);
        Surroundings around;
        around.fill(&air);
        around[13] = &state;
        atlas->fluid_quads(around, quads.data());
    }
    const Layout& layout = atlas->layout();
    if (std::uint64_t{layout.columns} * layout.rows < most_texels)
        detail::animation_map_texels(*atlas, Origin::top_left);
    for (std::uint32_t id = 0; id < atlas->texture_count(); ++id) {
        require(atlas->frame_at(id, 1234.5).tile < layout.tiles &&
                atlas->id(atlas->texture(id).name) < atlas->texture_count());
    }
    meshes_valid_by_tile(*atlas, *atlas);
}

/// The expected shape is taken from the file itself, so that inputs get past the comparison with a manifest.
void ktx2(ByteView bytes, Diagnostics&) {
    const detail::File file{"i", {bytes.data(), bytes.size()}, nullptr};
    const auto header = detail::read_at<detail::Ktx2Header>(file.bytes, 0);
    const Decoders decoders = extras::decoders();
    for (const Encoding encoding : {Encoding::rgba8, Encoding::bc7}) {
        detail::Levels levels;
        levels.encoding = encoding;
        levels.layout.tile_width = std::clamp(header.width, 1U, 64U);
        levels.layout.tile_height = std::clamp(header.height, 1U, 64U);
        levels.layout.pages = std::clamp(header.layers, 1U, 64U);
        levels.layout.levels = std::clamp(header.levels, 1U, 7U);
        if (detail::read_ktx2({file, detail::stamp_prefix, decoders}, levels) != detail::ImageFault::none) continue;
        for (std::uint32_t level = 0; level < levels.layout.levels; ++level) {
            const Bytes stored = levels.bytes[level];
            require(std::string(static_cast<const char*>(stored.data), stored.size).size() == levels.size_of(level));
        }
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using Targets = std::map<std::string, void (*)(ByteView, Diagnostics&)>;
    static const auto target = Targets{
        {"definition", definition}, {"expression", expression}, {"metadata", metadata}, {"java", java_pack},
        {"bedrock", bedrock_pack},  {"config", config_file},    {"lock", lock},         {"zip", zip},
        {"image", any_image},       {"manifest", manifest},     {"ktx2", ktx2},         {"geometry", geometry},
        {"molang", molang}}.at(std::getenv("FUZZ") != nullptr ? std::getenv("FUZZ") : "definition");
    Diagnostics diagnostics;
    base::attempt(diagnostics, [&] { target({data, size}, diagnostics); });
    return 0;
}
