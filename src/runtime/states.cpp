// What depends on a block's properties and position: its state, its quads, and the variant of a texture.
#include "manifest_layout.hpp"

namespace atlasbake {
namespace {

using detail::Manifest;
using detail::Run;

static_assert(sizeof(State::parts) * 8 == detail::max_parts && sizeof(Variant) == sizeof(detail::ChoiceRecord));

/// Picks a variant or choice by weight, and returns its index. atlasbake.glsl repeats this. Worlds are built on it, so
/// it must never change.
std::uint32_t pick(const detail::TableBytes& table, Run run, Position at) {
    const auto weight = [view = detail::TableView<Variant>{table}](std::uint32_t index) { return view[index].weight; };
    std::uint32_t total = 0;
    for (std::uint32_t index = 0; index < run.count; ++index) total += weight(run.first + index);
    std::uint32_t lot = static_cast<std::uint32_t>(at.x) * 0x9E3779B1U +
                        static_cast<std::uint32_t>(at.y) * 0x85EBCA77U + static_cast<std::uint32_t>(at.z) * 0xC2B2AE3DU;
    lot = (lot ^ lot >> 16) * 0x7FEB352DU;
    lot = (lot ^ lot >> 15) * 0x846CA68BU;
    lot = (lot ^ lot >> 16) % std::max(total, 1U);
    // A branch on the lot could not be predicted.
    std::uint32_t picked = run.first, passed = 0;
    for (std::uint32_t index = 0; index + 1 < run.count; ++index) {
        passed += weight(run.first + index);
        picked += passed <= lot ? 1 : 0;
    }
    return picked;
}

/// Holds, for each of a block's values, 0 if its key is not given, 1 if the key is given with another value, and 2 if
/// it is given with this one.
using Given = std::array<std::uint8_t, detail::max_values>;

bool is_met(const Manifest& manifest, Run when, const Given& given) {
    std::uint32_t at = 0;
    while (at < when.count) {
        const detail::TestRecord test = manifest.tests[when.first + at];
        const bool passes = given[test.value % given.size()] == (test.negated == detail::Flag::no ? 2 : 1);
        at = std::max(passes ? test.pass : test.fail, at + 1);
    }
    return at == when.count;
}

void add_part(const Manifest& manifest, std::uint32_t index, State& state) {
    const detail::PartRecord part = manifest.parts[state.first_part + index];
    const std::uint32_t earlier = state.quad_count;
    std::uint32_t covers = ~0U, most = earlier, mesh = 0;
    for (std::uint32_t choice = 0; choice < part.choices.count; ++choice) {
        mesh = manifest.choices[part.choices.first + choice].mesh;
        covers &= manifest.meshes[mesh].covers;
        state.quad_count = earlier;
        detail::add_mesh(manifest, mesh, state);
        most = std::max(most, state.quad_count);
    }
    state.parts[index / 32] |= 1U << index % 32;
    state.covers |= covers;
    state.quad_count = most;
    state.mesh = earlier == 0 && part.choices.count == 1 ? mesh : UINT32_MAX;
    if (state.kind == StateKind::empty || part.kind == StateKind::model) state.kind = part.kind;
    if (part.kind == StateKind::fluid) state.fluid_height = part.fluid_height;
}

/// Finds a key's value in "key=value,key=value". Spaces after the commas are skipped.
bool find_property(std::string_view properties, std::string_view key, std::string_view& value) {
    for (const char *at = properties.data(), *const end = at + properties.size(); at != end;) {
        while (at != end && (*at == ',' || *at == ' ')) ++at;
        const char* const start = at;
        while (at != end && *at != ',') ++at;
        const auto length = static_cast<std::size_t>(at - start);
        if (length <= key.size() || start[key.size()] != '=' || std::memcmp(start, key.data(), key.size()) != 0)
            continue;
        value = {start + key.size() + 1, length - key.size() - 1};
        return true;
    }
    return false;
}

/// Compares two texts, in less code at each use than the standard operator takes.
bool same(const std::string_view& a, const std::string_view& b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size()) == 0;
}

bool is_true(const std::string_view& value) {
    return value.size() == 4 && std::memcmp(value.data(), "true", 4) == 0;
}

bool is_boolean(const std::string_view& value) {
    return is_true(value) || (value.size() == 5 && std::memcmp(value.data(), "false", 5) == 0);
}

/// Returns the bit of State::sides for a quad.
std::uint32_t side_bit(detail::Side cull) {
    return 1U << std::min(static_cast<std::uint32_t>(cull), 6U);
}

using QuadBytes = std::array<std::uint8_t, sizeof(detail::QuadRecord)>;

/// Points to a record that has every field, which is `padded` if the file's records are shorter than ours.
inline const std::uint8_t* quad_at(const Manifest& manifest, std::uint32_t index, QuadBytes& padded) {
    if (manifest.quads.stride >= sizeof padded)
        return manifest.quads.first + std::size_t{index} * manifest.quads.stride;
    padded = {};  // which is every field's default
    manifest.quads.copy(index, &padded, sizeof padded);
    return padded.data();
}

template <class Field>
Field field_at(const std::uint8_t* record, std::size_t offset) {
    Field field;
    std::memcpy(&field, record + offset, sizeof field);
    return field;
}

/// Reads one field of a stored quad. Copying whole records would take most of a mesher's time.
#define ATLASBAKE_FIELD(record, name) \
    field_at<decltype(detail::QuadRecord::name)>(record, offsetof(detail::QuadRecord, name))

inline void show(const Manifest& manifest, std::uint32_t texture, Quad& quad) {
    // Copies that nothing else can point to let the compiler work on whole vectors.
    const detail::Shown shown = manifest.shown[texture];
    const detail::UvPair flip = manifest.flip;
    for (std::size_t corner = 0; corner < quad.uvs.size(); corner += 2) {
        detail::UvPair in_tile, in_atlas;
        std::memcpy(&in_tile, &quad.uvs[corner], sizeof in_tile);
        for (std::size_t at = 0; at < in_tile.size(); ++at) {
            in_tile[at] = flip[at] + (1 - 2 * flip[at]) * in_tile[at];
            in_atlas[at] = shown.least[at] + in_tile[at] * shown.size[at];
        }
        std::memcpy(&quad.tile_uvs[corner], &in_tile, sizeof in_tile);
        std::memcpy(&quad.atlas_uvs[corner], &in_atlas, sizeof in_atlas);
    }
    quad.page = shown.page;
    quad.texture = texture;
    quad.alpha = shown.alpha;
}

float share_of(float value) {
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

/// Sets a quad's tint. A manifest without the table of tints has only one colour for the whole block.
void give_tint(const Manifest& manifest, Run tints, Color of_block, Quad& quad) {
    quad.tint_kind = TintKind::none;
    quad.color = {255, 255, 255, 255};
    if (quad.tint < 0) return;
    if (of_block.a != 0) {
        quad.tint_kind = TintKind::constant;
        quad.color = of_block;
    }
    for (std::uint32_t index = 0; index < tints.count; ++index) {
        const detail::TintRecord tint = manifest.tints[tints.first + index];
        if (tint.index != quad.tint) continue;
        quad.tint_kind = tint.kind;
        quad.color = tint.color;
    }
}

}  // namespace

State detail::find_state(const Manifest& manifest, std::uint32_t block_index, std::string_view properties,
                         bool takes_first) {
    const BlockRecord block = manifest.blocks[block_index];
    const bool has_defaults = block.defaults != Flag::no;
    State state;
    if (block_index < manifest.blocks.count) {
        state.block = block_index;
    } else {
        state.kind = StateKind::unknown;
    }
    Given given{};
    std::string_view key, wanted;
    bool is_given = false;
    std::uint32_t unlisted = 0;  // how many keys are given with a value that the block does not list
    for (std::uint32_t index = 0; index < block.values.count; ++index) {
        const PropertyRecord record = manifest.properties[block.values.first + index];
        const std::string_view value = manifest.text(record.value);
        if (const std::string_view next = manifest.text(record.key); index == 0 || !same(next, key)) {
            key = next;
            wanted = value;
            is_given = find_property(properties, key, wanted) || takes_first || has_defaults;
            unlisted += is_given ? 1 : 0;
            if (has_defaults && is_boolean(value) && !is_boolean(wanted)) state.kind = StateKind::unknown;
        }
        given[index] = !is_given ? 0 : same(value, wanted) ? 2 : 1;
        unlisted -= given[index] / 2;
    }
    if (state.kind == StateKind::unknown) return state;

    state.first_part = block.variants.first;
    const std::uint32_t end = block.variants.first + block.variants.count;
    while (state.first_part < end && !is_met(manifest, manifest.parts[state.first_part].when, given))
        ++state.first_part;
    const Run parts = state.first_part < end ? Run{state.first_part, 1} : block.parts;
    bool draws = false;
    state.first_part = parts.first;
    for (std::uint32_t index = 0; index < parts.count; ++index) {
        if (!is_met(manifest, manifest.parts[parts.first + index].when, given)) continue;
        add_part(manifest, index, state);
        draws = true;
    }
    if (parts.count == 0 && block.variants.count == 0) {
        state.kind = StateKind::code;
    } else if (!draws && (parts.count == 0 || unlisted != 0)) {
        state.kind = StateKind::unknown;
        return state;
    }

    state.tint = block.tint;
    state.joins = block.joins != Flag::no;
    wanted = {"true", block.waterlogged == Waterlogged::no ? 0U : 4U};
    if (block.waterlogged != Waterlogged::always) find_property(properties, "waterlogged", wanted);
    if (state.kind == StateKind::fluid) {
        state.fluid = block.fluid;
    } else if (is_true(wanted)) {
        state.waterlogged = true;
        state.fluid = Fluid::water;
        state.fluid_height = 8.0F / 9;
    }
    return state;
}

void detail::add_mesh(const Manifest& manifest, std::uint32_t mesh, State& state) {
    const MeshRecord record = manifest.meshes[mesh];
    const Run quads = manifest.shapes[record.shape].quads;
    state.passes |= record.passes;
    state.quad_count += quads.count;
    QuadBytes padded;
    for (std::uint32_t index = 0; index < quads.count; ++index)
        state.sides |= side_bit(ATLASBAKE_FIELD(quad_at(manifest, quads.first + index, padded), cull));
}

void detail::show_texture(const Manifest& manifest, std::uint32_t texture, Quad& quad) {
    show(manifest, texture, quad);
}

std::uint32_t Atlas::variant(std::uint32_t id, Position position) const {
    const Run run = manifest().textures[id].variants;
    return run.count == 0 ? id : manifest().variants[pick(manifest().variants, run, position)].texture;
}

State Atlas::state(const Block& block, std::string_view properties) const {
    return detail::find_state(manifest(), block.index, properties, false);
}

State Atlas::first_state(const Block& block) const {
    return detail::find_state(manifest(), block.index, {}, true);
}

std::uint32_t Atlas::write_quads(const State& state, const Position* position, void* out, std::uint32_t capacity,
                                 std::uint32_t visible, std::size_t stride) const {
    const Manifest& m = manifest();
    std::uint32_t written = 0, seen = 0;
    QuadBytes padded;
    const auto write_mesh = [&](std::uint32_t mesh_index) {
        const detail::MeshRecord mesh = m.meshes[mesh_index];
        const Run quads = m.shapes[mesh.shape].quads;
        seen += quads.count;
        for (std::uint32_t index = 0; index < quads.count && written < capacity; ++index) {
            const std::uint8_t* const record = quad_at(m, quads.first + index, padded);
            const detail::Side cull = ATLASBAKE_FIELD(record, cull);
            if ((visible & side_bit(cull)) == 0) continue;
            Quad& quad = *reinterpret_cast<Quad*>(static_cast<char*>(out) + written++ * stride);
            static_assert(offsetof(Quad, tile_uvs) == offsetof(detail::QuadRecord, slot));
            std::memcpy(static_cast<void*>(&quad), record, offsetof(Quad, tile_uvs));
            const std::uint32_t slot = ATLASBAKE_FIELD(record, slot);
            show(m, slot < mesh.textures.count ? m.mesh_textures[mesh.textures.first + slot] : 0, quad);
            quad.cull = static_cast<Face>(cull);
            quad.facing = static_cast<Face>(ATLASBAKE_FIELD(record, facing));
            quad.tint = ATLASBAKE_FIELD(record, tint);
            quad.shade = ATLASBAKE_FIELD(record, shade) != detail::Flag::no;
            quad.ambient_occlusion = ATLASBAKE_FIELD(record, occlusion) != detail::Flag::no;
            quad.light = static_cast<std::uint16_t>(ATLASBAKE_FIELD(record, light));
            if (stride < sizeof quad) continue;
            quad.two_sided = ATLASBAKE_FIELD(record, two_sided) != detail::Flag::no;
            give_tint(m, mesh.tints, state.tint, quad);
        }
    };
    // A state that always shows one mesh stands as one part.
    const bool is_fixed = state.mesh < m.meshes.count;
    for (std::uint32_t word = 0; word < (is_fixed ? 1 : state.parts.size()) && seen < state.quad_count; ++word) {
        for (std::uint32_t bits = is_fixed ? 1 : state.parts[word], index = state.first_part + 32 * word; bits != 0;
             bits >>= 1, ++index) {
            if ((bits & 1) == 0) continue;
            std::uint32_t mesh = state.mesh;
            if (!is_fixed) {
                const Run choices = m.parts[index].choices;
                if (choices.count == 0) continue;
                mesh = m.choices[position != nullptr ? pick(m.choices, choices, *position) : choices.first].mesh;
            }
            write_mesh(mesh);
        }
    }
    return written;
}

Color Atlas::climate_color(TintKind kind, float temperature, float downfall) const {
    const double warmth = share_of(temperature), wetness = share_of(downfall);
    const auto x = static_cast<std::int32_t>((1 - warmth) * 255),
               y = static_cast<std::int32_t>((1 - warmth * wetness) * 255);
    const auto at = static_cast<std::uint32_t>(3 * y * (y + 1) + 6 * x);
    for (std::uint32_t index = 0; index < manifest().color_maps.count; ++index) {
        const detail::ColorMapRecord map = manifest().color_maps[index];
        if (map.kind != kind || at + 6 > map.texels.size) continue;
        std::uint32_t rgb = 0;
        for (const char digit : manifest().text({map.texels.offset + at, 6}))
            rgb = rgb << 4 | ((digit > '9' ? digit + 9 : digit) & 15);
        return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                static_cast<std::uint8_t>(rgb), 255};
    }
    return {};
}

}  // namespace atlasbake
