#include "games/bedrock/looks.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "content/names.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::u32;

/// Returns a tint's index among `tints`, and adds it if it is new.
std::int32_t tint_index(content::Tint tint, std::vector<content::Tint>& tints) {
    for (const content::Tint& known : tints) {
        if (known.kind == tint.kind && known.color == tint.color) return known.index;
    }
    tint.index = static_cast<std::int32_t>(tints.size());
    return tints.emplace_back(tint).index;
}

/// True if the quads span over 30 sixteenths along an axis, or reach further than that from the middle of the block's
/// bottom. The game allows neither.
bool is_too_large(const std::vector<content::Quad>& quads) {
    constexpr double reach = 30.01 / 16;
    constexpr content::Vector bottom{0.5, 0, 0.5};
    for (std::size_t axis = 0; axis < bottom.size(); ++axis) {
        double least = reach, most = -reach;
        for (const content::Quad& quad : quads) {
            for (const content::Vector& corner : quad.positions) {
                least = std::min(least, corner[axis] - bottom[axis]);
                most = std::max(most, corner[axis] - bottom[axis]);
            }
        }
        if (std::max({most - least, most, -least}) > reach) return true;
    }
    return false;
}

}  // namespace

content::TextureRef MeshMaker::texture_of(const Material* material, const Look& look, const Face& face) {
    const auto [known, added] = textures_.try_emplace({look.materials, material});
    if (!added) return known->second;
    if (material != nullptr) return known->second = use_key(reading_, material->texture, block_);
    const base::TextPosition& position = look.materials->position;
    reading_.diagnostics.add(
        base::Code::missing_texture, position.place(),
        look.materials->by_name.empty()
            ? base::format("nothing gives {} a texture; add minecraft:material_instances to its components", block_)
            : base::format("none of these instances is for the face {} of {}; add one named \"*\"",
                           base::quote(face.instance.empty() ? content::side_names[face.quad.box_side] : face.instance),
                           block_),
        block_);
    return known->second = reading_.content.refer(std::string(content::placeholder_texture), position);
}

std::uint32_t MeshMaker::make(const Look& look, const std::vector<bool>& bones) {
    const Shaping& shaping = *look.shaping;
    std::vector<content::Quad> quads;
    std::vector<content::TextureRef> textures;
    std::vector<content::Tint> tints;
    for (std::size_t index = 0; index < shaping.culls.size(); ++index) {
        const Face& face = shaping.geometry->faces[index];
        // A flat cube has four sides of no area, which need no material.
        if (!bones[face.bone] || content::finished({face.quad}).empty()) continue;
        const Material* const material = look.materials->for_face(face.instance, face.quad.box_side);
        const content::TextureRef texture = texture_of(material, look, face);
        content::Quad quad = face.quad;
        quad.slot = u32(std::ranges::find(textures, texture.name, &content::TextureRef::name) - textures.begin());
        if (quad.slot == textures.size()) textures.push_back(texture);
        quad.cull = shaping.geometry->is_cube && !look.pose->keeps_sides ? content::no_side : shaping.culls[index];
        if (material != nullptr) {
            quad.shade = material->shade.value_or(!look.emits_light);
            quad.occlusion = material->occlusion.value_or(!look.emits_light);
            quad.two_sided = material->two_sided && !shaping.geometry->has_backs;
            if (material->tint) quad.tint = tint_index(*material->tint, tints);
        }
        if (shaping.locked[face.bone]) quad = content::with_locked_uvs(quad, look.pose->turn);
        quads.push_back(content::transformed(quad, look.pose->transform));
    }
    if (reading_.thorough && is_too_large(quads) && !std::exchange(has_reported_size_, true)) {
        reading_.diagnostics.add(base::Code::loose_json,
                                 (shaping.position.text ? shaping.position : look.materials->position).place(),
                                 base::format("{} is larger than the game allows; keep it within 30 sixteenths along "
                                              "each axis, and within 30 of the middle of its bottom",
                                              block_),
                                 block_);
    }
    content::Meshes& meshes = reading_.content.meshes;
    return meshes.add_mesh(meshes.add_shape(quads), std::move(textures), std::move(tints));
}

}  // namespace atlasbake::games::bedrock
