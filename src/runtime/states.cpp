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
    const Run choices = manifest.parts[state.first_part + index].choices;
    std::uint32_t covers = ~0U, quads = 0;
    for (std::uint32_t choice = 0; choice < choices.count; ++choice) {
        const detail::MeshRecord mesh = manifest.meshes[manifest.choices[choices.first + choice].mesh];
        covers &= mesh.covers;
        state.passes |= mesh.passes;
        quads = std::max(quads, manifest.shapes[mesh.shape].quads.count);
    }
    state.parts[index / 32] |= 1U << index % 32;
    state.covers |= covers;
    state.quad_count += quads;
}

/// Among "key=value,key=value". Spaces after the commas are skipped.
bool find_property(std::string_view properties, std::string_view key, std::string_view& value) {
    for (const char *at = properties.data(), *const end = at + properties.size(); at != end;) {
        const char* const start = std::find_if(at, end, [](char c) { return c != ',' && c != ' '; });
        at = std::find(start, end, ',');
        const auto length = static_cast<std::size_t>(at - start);
        if (length <= key.size() || start[key.size()] != '=' || std::memcmp(start, key.data(), key.size()) != 0)
            continue;
        value = {start + key.size() + 1, length - key.size() - 1};
        return true;
    }
    return false;
}

/// Null stands for the first value of each key.
State find_state(const Manifest& manifest, std::uint32_t block_index, const std::string_view* properties) {
    const detail::BlockRecord block = manifest.blocks[block_index];
    Given given{};
    std::string_view key, wanted;
    bool is_given = false;
    for (std::uint32_t index = 0; index < block.values.count; ++index) {
        const detail::PropertyRecord value = manifest.properties[block.values.first + index];
        if (index == 0 || manifest.text(value.key) != key) {
            key = manifest.text(value.key);
            wanted = manifest.text(value.value);
            is_given = properties == nullptr || find_property(*properties, key, wanted);
        }
        given[index] = !is_given ? 0 : manifest.text(value.value) == wanted ? 2 : 1;
    }

    State state;
    for (state.first_part = block.variants.first; state.first_part - block.variants.first < block.variants.count;
         ++state.first_part) {
        if (!holds(manifest, manifest.parts[state.first_part].when, given)) continue;
        add_part(manifest, 0, state);
        return state;
    }
    state.first_part = block.parts.first;
    for (std::uint32_t index = 0; index < block.parts.count; ++index) {
        if (holds(manifest, manifest.parts[state.first_part + index].when, given)) add_part(manifest, index, state);
    }
    return state;
}

void give_quad(const Manifest& manifest, const detail::QuadRecord& record, Run textures, Quad& quad) {
    quad.texture = record.slot < textures.count ? manifest.mesh_textures[textures.first + record.slot] : 0;
    const detail::TextureRecord texture = manifest.textures[quad.texture];
    const UvRect rect = manifest.geometry.uv(texture.tile);
    for (std::size_t corner = 0; corner < record.uvs.size(); ++corner) {
        const float u = record.uvs[corner][0];
        const float v =
            manifest.geometry.origin == Origin::top_left ? record.uvs[corner][1] : 1 - record.uvs[corner][1];
        quad.tile_uvs[corner] = {u, v};
        quad.atlas_uvs[corner] = {rect.u0 + u * (rect.u1 - rect.u0), rect.v0 + v * (rect.v1 - rect.v0)};
    }
    quad.positions = record.positions;
    quad.uvs = record.uvs;
    quad.page = rect.page;
    quad.alpha = texture.alpha;
    quad.cull = static_cast<Face>(record.cull);
    quad.facing = static_cast<Face>(record.facing);
    quad.tint = record.tint;
    quad.shade = record.shade != detail::Flag::no;
    quad.ambient_occlusion = record.occlusion != detail::Flag::no;
    quad.light = static_cast<std::uint16_t>(record.light);
}

}  // namespace

std::uint32_t Atlas::variant(std::uint32_t id, Position position) const {
    const Run run = manifest_->textures[id].variants;
    return run.count == 0 ? id : manifest_->variants[pick(manifest_->variants, run, position)].texture;
}

State Atlas::state(const Block& block, std::string_view properties) const {
    return find_state(*manifest_, block.index, &properties);
}

State Atlas::first_state(const Block& block) const {
    return find_state(*manifest_, block.index, nullptr);
}

std::uint32_t Atlas::quads(const State& state, std::optional<Position> position, Quad* out,
                           std::uint32_t capacity) const {
    const Manifest& m = *manifest_;
    std::uint32_t written = 0;
    for (std::uint32_t word = 0; word < state.parts.size(); ++word) {
        for (std::uint32_t bits = state.parts[word], index = state.first_part + 32 * word; bits != 0;
             bits >>= 1, ++index) {
            const Run choices = m.parts[index].choices;
            if ((bits & 1) == 0 || choices.count == 0) continue;
            const detail::MeshRecord mesh =
                m.meshes[m.choices[position ? pick(m.choices, choices, *position) : choices.first].mesh];
            const Run quads = m.shapes[mesh.shape].quads;
            for (std::uint32_t quad = 0; quad < quads.count && written < capacity; ++quad)
                give_quad(m, m.quads[quads.first + quad], mesh.textures, out[written++]);
        }
    }
    return written;
}

}  // namespace atlasbake
