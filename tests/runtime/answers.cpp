// Prints all that the runtime answers for each manifest given, a line of tabs to an answer. answers.py and answers.js
// print the same, and tests/cli/test_loaders.py holds them to this. With --verdicts, it only says what opens.
#include <iomanip>
#include <iostream>
#include <type_traits>
#include <vector>

#include "atlasbake/pixels.hpp"
#include "runtime/vocabulary.hpp"

namespace {

using namespace atlasbake;

constexpr Position positions[] = {{0, 0, 0}, {1, 2, 3}, {-7, 64, 900000}, {2147483647, -1, 5}};

template <class... Values>
void say(const Values&... values);

template <class Value>
void put(const Value& value) {
    if constexpr (std::is_same_v<Value, Face>) {
        put(value == no_face ? "-" : detail::word_of(value));
    } else if constexpr (std::is_same_v<Value, ErrorCode>) {
        put(static_cast<int>(value));
    } else if constexpr (std::is_enum_v<Value>) {
        put(detail::word_of(value));
    } else if constexpr (std::is_same_v<Value, UvRect>) {
        say(value.page, value.u0, value.v0, value.u1, value.v1);
    } else if constexpr (std::is_same_v<Value, TexelRect>) {
        say(value.page, value.x, value.y, value.width, value.height);
    } else if constexpr (std::is_same_v<Value, Color>) {
        say(+value.r, +value.g, +value.b, +value.a);
    } else {
        std::cout << std::setprecision(9) << value << '\t';
    }
}

template <class Item, std::size_t count>
void put(const std::array<Item, count>& items) {
    for (const Item& item : items) put(item);
}

template <class... Values>
void say(const Values&... values) {
    (put(values), ...);
}

template <class... Values>
void line(const Values&... values) {
    say(values...);
    std::cout << '\n';
}

std::string or_dash(std::uint32_t index) {
    return index == UINT32_MAX ? "-" : std::to_string(index);
}

std::uint32_t adler(const void* data, std::size_t size) {
    std::uint32_t low = 1, high = 0;
    for (std::size_t at = 0; at < size; ++at) {
        low = (low + static_cast<const std::uint8_t*>(data)[at]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

void textures(const Atlas& atlas) {
    for (std::uint32_t id = 0; id <= atlas.texture_count(); ++id) {
        const Texture t = atlas.texture(id);
        line("texture", t.id, t.name, t.tile, t.alpha, t.alpha_cutoff, t.mean_color, t.uses, or_dash(t.pack), t.path,
             t.step_count, t.interpolate, t.pixel_hash, atlas.id(t.name), atlas.uv(t.name));
        for (std::uint32_t index = 0; index <= t.step_count; ++index)
            line("step", atlas.step(id, index).tile, atlas.step(id, index).ticks, atlas.frame_uv(id, index));
        for (const double ticks : {-1.5, 0.0, 2.25, 1000003.5}) {
            const Frame frame = atlas.frame_at(id, ticks);
            line("frame", frame.step, frame.next_step, frame.tile, frame.next_tile, frame.blend);
        }
        for (std::uint32_t index = 0; index < t.detail_count; ++index) {
            const Detail fact = atlas.detail(id, index);
            line("detail", fact.kind, or_dash(fact.pack), fact.text);
        }
        for (std::uint32_t index = 0; index < t.variant_count; ++index)
            line("variant", atlas.variant_at(id, index).texture, atlas.variant_at(id, index).weight);
        for (const Position at : positions) line("picked", atlas.variant(id, at));
    }
}

void quad_lines(const Quad* quads, std::uint32_t count) {
    for (const Quad* q = quads; q != quads + count; ++q) {
        line("quad", q->positions, q->uvs, q->tile_uvs, q->atlas_uvs, q->page, q->texture, q->alpha, q->cull, q->facing,
             q->tint, q->shade, q->ambient_occlusion, q->light, q->tint_kind, q->color, q->two_sided);
    }
}

void state(const Atlas& atlas, const State& found) {
    line("state", found.quad_count, found.covers, found.passes, found.kind, or_dash(found.block), found.fluid,
         found.fluid_height, found.sides, found.waterlogged, found.joins);
    std::vector<Quad> quads(found.quad_count);
    for (const std::optional<Position> at : {std::optional<Position>(), {positions[1]}, {positions[2]}})
        quad_lines(quads.data(),
                   atlas.quads(found, at, quads.data(), found.quad_count, at && at->x < 0 ? 0b100110 : all_sides));
}

/// Places states around one another by a fixed series of numbers, with more air than anything else.
void worlds(const Atlas& atlas) {
    std::vector<State> states(4);
    for (std::uint32_t index = 0; index < atlas.block_count(); ++index) {
        const std::string key(atlas.block_at(index).key);
        for (const char* properties : {"", "[waterlogged=true]", "[level=3]", "[level=6]"})
            states.push_back(atlas.state(key + properties));
    }
    std::uint32_t lot = 1;
    for (int round = 0; round < 300; ++round) {
        Surroundings around{};
        for (const State*& one : around) {
            lot = lot * 75 % 65537;
            one = &states[lot % 3 == 0 ? 0 : lot % states.size()];
        }
        std::array<Quad, 6> quads;
        line("world", around[13]->hidden_by(*around[14], Face::east), around[13]->hidden_by(*around[22], Face::top));
        quad_lines(quads.data(), atlas.fluid_quads(around, quads.data()));
    }
    for (const TintKind kind : {TintKind::grass, TintKind::foliage, TintKind::water}) {
        for (const float climate : {-1.0F, 0.2F, 0.6F, 0.8F, 2.0F})
            line("climate", atlas.climate_color(kind, climate, 1 - climate / 2));
    }
}

void items(const Atlas& atlas) {
    for (std::uint32_t index = 0; index <= atlas.item_count(); ++index) {
        const std::string_view key = atlas.item_at(index).key;
        const Item item = atlas.item(key.substr(key.rfind("minecraft:", 0) == 0 ? 10 : 0));
        line("item", item.key, item.front_lit);
        for (const Display& display : item.displays)
            line("display", display.rotation, display.translation, display.scale);
        state(atlas, item.state);
    }
}

void blocks(const Atlas& atlas) {
    for (std::uint32_t index = 0; index < atlas.block_count(); ++index) {
        const Block b = atlas.block_at(index);
        line("block", b.id, b.name, b.key, b.model, b.faces, b.all, b.tint, atlas.block(b.id).value_or(b).index,
             atlas.block(b.name).value_or(b).index);
        for (std::uint32_t at = 0; at < b.property_count; ++at)
            line("property", atlas.property(b, at).key, atlas.property(b, at).value);
        for (std::uint32_t at = 0; at < b.slot_count; ++at)
            line("slot", atlas.slot_at(b, at).name, atlas.slot(b, atlas.slot_at(b, at).name));
        state(atlas, atlas.first_state(b));
        for (const char* end : {"", "[]", "[waterlogged=false]", "["})
            state(atlas, atlas.state(std::string(b.name) + end));
        std::string properties;  // the first mention of a key counts
        for (std::uint32_t at = 0; at < b.value_count; ++at) {
            const Property value = atlas.value(b, at);
            properties.insert(0, std::string(value.key).append("=").append(value.value).append(", "));
            state(atlas, atlas.state(b, properties));
            if (at == 0) state(atlas, atlas.state(std::string(b.key) + "[" + std::string(value.key) + "=absent]"));
        }
    }
}

void pixels(const Atlas& atlas, const std::string& path, bool only_verdicts) {
    const Layout& layout = atlas.layout();
    for (const Map map : {Map::color, Map::normal, Map::specular}) {
        const auto opened = Pixels::open(atlas, path, {map, false, {}});
        opened ? line("pixels", opened->encoding()) : line("refused", opened.error().code);
        for (std::uint32_t level = 0; opened && !only_verdicts && level < layout.levels; ++level) {
            line("level", adler(opened->level(level).data, opened->level(level).size));
            for (std::uint32_t tile = 0; tile < layout.tiles; ++tile) {
                const TexelRect rect = layout.tile_rect(tile, level);
                std::vector<std::uint8_t> texels(std::size_t{4} * rect.width * rect.height);
                if (!opened->copy_tile(tile, level, texels.data(), texels.size())) texels.clear();
                line("tile", rect, layout.cell_rect(tile, level), adler(texels.data(), texels.size()));
            }
        }
    }
}

void summary(const Atlas& atlas) {
    const Layout& l = atlas.layout();
    const auto table = atlas.lookup_table();
    line("layout", l.kind, l.tile_width, l.tile_height, l.gutter, l.edge, l.columns, l.rows, l.pages, l.tiles, l.levels,
         l.origin, l.hash, l.page_width(), l.page_height(), l.level_for_tile_size(4));
    line("atlas", atlas.bytes(), atlas.content_id(), atlas.filter(), atlas.cycle_ticks(), atlas.animation_map_file(),
         adler(table.data(), 16 * table.size()), atlas.contains("absent"), atlas.block("absent").has_value());
    for (std::uint32_t index = 0; index < atlas.pack_count(); ++index) {
        const Pack pack = atlas.pack(index);
        line("pack", pack.name, pack.kind, pack.resolution, pack.textures, pack.tiles);
    }
    for (std::uint32_t index = 0; index < atlas.image_count(); ++index) {
        const Image image = atlas.image(index);
        line("image", image.map, image.container, image.encoding, image.zstd, atlas.image_file(index));
    }
    for (std::uint32_t index = 0; index < atlas.problem_count(); ++index) {
        const Message problem = atlas.problem(index);
        line("problem", problem.code, problem.text, problem.file, problem.line, problem.texture);
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const bool only_verdicts = argc > 1 && std::string_view(argv[1]) == "--verdicts";
    std::optional<Atlas> before;
    for (const std::string& path : std::vector<std::string>(argv + (only_verdicts ? 2 : 1), argv + argc)) {
        const auto atlas = Atlas::open(path);
        atlas ? line("opened", path) : line("refused", atlas.error().code, path);
        if (atlas) pixels(*atlas, path, only_verdicts);
        if (!atlas || only_verdicts) continue;
        summary(*atlas);
        textures(*atlas);
        blocks(*atlas);
        worlds(*atlas);
        items(*atlas);
        if (before) line("meshes", meshes_valid_by_tile(*before, *atlas), meshes_valid_by_id(*before, *atlas));
        before = *atlas;
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
