// What depends on a block's properties and position: its state, its quads, and the variant of a texture.
#include "manifest_layout.hpp"

namespace atlasbake {
namespace {

using detail::Manifest;
using detail::Run;

static_assert(sizeof(State::parts) * 8 == detail::max_parts && sizeof(Variant) == sizeof(detail::ChoiceRecord));

/// The index of a variant or choice, by weight. atlasbake.glsl repeats this. Worlds are built on it, so it never
/// changes.
std::uint32_t pick(const detail::TableBytes& table, Run run, Position at) {
    const auto weight = [view = detail::TableView<Variant>{table}](std::uint32_t index) { return view[index].weight; };
    std::uint32_t total = 0;
    for (std::uint32_t index = 0; index < run.count; ++index) total += weight(run.first + index);
    std::uint32_t lot = static_cast<std::uint32_t>(at.x) * 0x9E3779B1U +
                        static_cast<std::uint32_t>(at.y) * 0x85EBCA77U + static_cast<std::uint32_t>(at.z) * 0xC2B2AE3DU;
    lot = (lot ^ lot >> 16) * 0x7FEB352DU;
    lot = (lot ^ lot >> 15) * 0x846CA68BU;
    lot = (lot ^ lot >> 16) % std::max(total, 1U);
    while (--run.count != 0 && lot >= weight(run.first)) lot -= weight(run.first++);
    return run.first;
}

/// For each of a block's values: 0 if its key is not given, 1 if it is given with another value, and 2 if with this.
using Given = std::array<std::uint8_t, detail::max_values>;

bool holds(const Manifest& manifest, Run when, const Given& given) {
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
    std::uint32_t covers = ~0U, most = earlier;
    for (std::uint32_t choice = 0; choice < part.choices.count; ++choice) {
        const std::uint32_t mesh = manifest.choices[part.choices.first + choice].mesh;
        covers &= manifest.meshes[mesh].covers;
        state.quad_count = earlier;
        detail::add_mesh(manifest, mesh, state);
        most = std::max(most, state.quad_count);
    }
    state.parts[index / 32] |= 1U << index % 32;
    state.covers |= covers;
    state.quad_count = most;
    if (state.kind == StateKind::empty || part.kind == StateKind::model) state.kind = part.kind;
    if (part.kind == StateKind::fluid) state.fluid_height = part.fluid_height;
}

/// Looks among "key=value,key=value". Spaces after the commas are skipped.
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

bool is_boolean(std::string_view value) {
    return value == "true" || value == "false";
}

State find_state(const Manifest& manifest, std::uint32_t block_index, std::string_view properties, bool takes_first) {
    const detail::BlockRecord block = manifest.blocks[block_index];
    const bool has_defaults = block.defaults != detail::Flag::no;
    State state;
    state.block = block_index;
    Given given{};
    std::string_view key, wanted;
    bool is_given = false;
    std::uint32_t unlisted = 0;  // how many keys are given with a value that the block does not list
    for (std::uint32_t index = 0; index < block.values.count; ++index) {
        const detail::PropertyRecord record = manifest.properties[block.values.first + index];
        const std::string_view value = manifest.text(record.value);
        if (index == 0 || manifest.text(record.key) != key) {
            key = manifest.text(record.key);
            wanted = value;
            is_given = find_property(properties, key, wanted) || takes_first || has_defaults;
            unlisted += is_given ? 1 : 0;
            if (has_defaults && is_boolean(value) && !is_boolean(wanted)) state.kind = StateKind::unknown;
        }
        given[index] = !is_given ? 0 : value == wanted ? 2 : 1;
        unlisted -= given[index] / 2;
    }
    if (state.kind == StateKind::unknown) return state;

    state.first_part = block.variants.first;
    const std::uint32_t end = block.variants.first + block.variants.count;
    while (state.first_part < end && !holds(manifest, manifest.parts[state.first_part].when, given)) ++state.first_part;
    const Run parts = state.first_part < end ? Run{state.first_part, 1} : block.parts;
    bool draws = false;
    state.first_part = parts.first;
    for (std::uint32_t index = 0; index < parts.count; ++index) {
        if (!holds(manifest, manifest.parts[parts.first + index].when, given)) continue;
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
    state.joins = block.joins != detail::Flag::no;
    wanted = block.waterlogged == detail::Waterlogged::no ? "" : "true";
    if (block.waterlogged != detail::Waterlogged::always) find_property(properties, "waterlogged", wanted);
    if (state.kind == StateKind::fluid) {
        state.fluid = block.fluid;
    } else if (wanted == "true") {
        state.waterlogged = true;
        state.fluid = Fluid::water;
        state.fluid_height = 8.0F / 9;
    }
    return state;
}

/// Returns the bit of State::sides for a quad.
std::uint32_t side_bit(detail::Side cull) {
    return 1U << std::min(static_cast<std::uint32_t>(cull), 6U);
}

/// Points to a record that has every field, which is `padded` if the file's records are shorter than ours.
const std::uint8_t* quad_at(const Manifest& manifest, std::uint32_t index, detail::QuadRecord& padded) {
    if (manifest.quads.stride >= sizeof padded)
        return manifest.quads.first + std::size_t{index} * manifest.quads.stride;
    manifest.quads.copy(index, &padded, sizeof padded);
    return reinterpret_cast<const std::uint8_t*>(&padded);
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

/// A manifest without the table of tints has only one colour for the whole block.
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

void detail::add_mesh(const Manifest& manifest, std::uint32_t mesh, State& state) {
    const MeshRecord record = manifest.meshes[mesh];
    const Run quads = manifest.shapes[record.shape].quads;
    state.passes |= record.passes;
    state.quad_count += quads.count;
    QuadRecord padded;
    for (std::uint32_t index = 0; index < quads.count; ++index)
        state.sides |= side_bit(ATLASBAKE_FIELD(quad_at(manifest, quads.first + index, padded), cull));
}

void detail::show_texture(const Manifest& manifest, std::uint32_t texture, Quad& quad) {
    const Shown shown = manifest.shown[texture];
    const UvRect& rect = shown.rect;
    // Two corners at a time fill a vector register.
    const float flip = manifest.geometry.origin == Origin::top_left ? 0 : 1;
    const std::array<float, 4> start{0, flip, 0, flip}, step{1, 1 - 2 * flip, 1, 1 - 2 * flip},
        least{rect.u0, rect.v0, rect.u0, rect.v0}, most{rect.u1, rect.v1, rect.u1, rect.v1};
    for (std::size_t corner = 0; corner < 4; corner += 2) {
        std::array<float, 4> uvs;
        std::memcpy(&uvs, &quad.uvs[corner], sizeof uvs);
        for (std::size_t at = 0; at < 4; ++at) uvs[at] = start[at] + step[at] * uvs[at];
        std::memcpy(&quad.tile_uvs[corner], &uvs, sizeof uvs);
        for (std::size_t at = 0; at < 4; ++at) uvs[at] = least[at] + uvs[at] * (most[at] - least[at]);
        std::memcpy(&quad.atlas_uvs[corner], &uvs, sizeof uvs);
    }
    quad.page = rect.page;
    quad.texture = texture;
    quad.alpha = shown.alpha;
}

std::uint32_t Atlas::variant(std::uint32_t id, Position position) const {
    const Run run = manifest_->textures[id].variants;
    return run.count == 0 ? id : manifest_->variants[pick(manifest_->variants, run, position)].texture;
}

State Atlas::state(const Block& block, std::string_view properties) const {
    return find_state(*manifest_, block.index, properties, false);
}

State Atlas::first_state(const Block& block) const {
    return find_state(*manifest_, block.index, {}, true);
}

std::uint32_t Atlas::write_quads(const State& state, const Position* position, void* out, std::uint32_t capacity,
                                 std::uint32_t visible, std::size_t stride) const {
    const Manifest& m = *manifest_;
    std::uint32_t written = 0;
    detail::QuadRecord padded;
    const auto write_mesh = [&](std::uint32_t mesh_index) {
        const detail::MeshRecord mesh = m.meshes[mesh_index];
        const Run quads = m.shapes[mesh.shape].quads;
        for (std::uint32_t index = 0; index < quads.count && written < capacity; ++index) {
            const std::uint8_t* const record = quad_at(m, quads.first + index, padded);
            const detail::Side cull = ATLASBAKE_FIELD(record, cull);
            if ((visible & side_bit(cull)) == 0) continue;
            Quad& quad = *reinterpret_cast<Quad*>(static_cast<char*>(out) + written++ * stride);
            static_assert(offsetof(Quad, tile_uvs) == offsetof(detail::QuadRecord, slot));
            std::memcpy(static_cast<void*>(&quad), record, offsetof(Quad, tile_uvs));
            const std::uint32_t slot = ATLASBAKE_FIELD(record, slot);
            detail::show_texture(m, slot < mesh.textures.count ? m.mesh_textures[mesh.textures.first + slot] : 0, quad);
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
    if (state.mesh < m.meshes.count) {
        write_mesh(state.mesh);
        return written;
    }
    for (std::uint32_t word = 0; word < state.parts.size(); ++word) {
        for (std::uint32_t bits = state.parts[word], index = state.first_part + 32 * word; bits != 0;
             bits >>= 1, ++index) {
            const Run choices = m.parts[index].choices;
            if ((bits & 1) == 0 || choices.count == 0) continue;
            write_mesh(m.choices[position != nullptr && choices.count > 1 ? pick(m.choices, choices, *position)
                                                                          : choices.first]
                           .mesh);
        }
    }
    return written;
}

Color Atlas::climate_color(TintKind kind, float temperature, float downfall) const {
    const auto share = [](float value) -> double { return value > 0 ? std::min(value, 1.0F) : 0; };
    const auto x = static_cast<std::uint32_t>((1 - share(temperature)) * 255);
    const auto y = static_cast<std::uint32_t>((1 - share(temperature) * share(downfall)) * 255);
    const std::uint32_t at = 6 * (y * (y + 1) / 2 + x);
    for (std::uint32_t index = 0; index < manifest_->color_maps.count; ++index) {
        const detail::ColorMapRecord map = manifest_->color_maps[index];
        if (map.kind != kind || at + 6 > map.texels.size) continue;
        std::uint32_t rgb = 0;
        for (const char digit : manifest_->text({map.texels.offset + at, 6}))
            rgb = rgb << 4 | ((digit > '9' ? digit + 9 : digit) & 15);
        return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                static_cast<std::uint8_t>(rgb), 255};
    }
    return {};
}

}  // namespace atlasbake
