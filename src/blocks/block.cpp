#include "blocks/block.hpp"

#include "base/strings.hpp"

namespace atlasbake::blocks {

using base::u32;

std::uint32_t Meshes::add(const Boxes& boxes, const Pose& pose, std::vector<Mention> textures) {
    const auto [posed, is_new] = by_pose_.try_emplace({&boxes, pose});
    if (is_new) {
        std::vector<Quad> quads = wants_quads ? make_quads(boxes, pose) : std::vector<Quad>();
        const auto [shape, added] = by_quads_.try_emplace(
            std::string(base::as_text(base::bytes_of(quads.data(), quads.size()))), u32(shapes.size()));
        posed->second = shape->second;
        if (added) quads_ += shapes.emplace_back(std::move(quads)).size();
    }
    if (quads_ > max_quads)
        base::fail(base::Code::limit_exceeded, {},
                   base::format("the models have over {} distinct quads; leave out some packs", max_quads));

    std::string key(base::as_text(base::bytes_of(&posed->second)));
    for (const Mention& texture : textures) key += base::as_text(base::bytes_of(&texture.name));
    const auto [mesh, added] = by_textures_.try_emplace(std::move(key), u32(meshes.size()));
    if (added) meshes.push_back({posed->second, std::move(textures)});
    return mesh->second;
}

Mention Definitions::mention(std::string name, std::uint32_t file, std::size_t offset) {
    const auto [known, added] = name_indexes.try_emplace(name, u32(names.size()));
    if (added) names.push_back(std::move(name));
    return {known->second, file, u32(offset)};
}

Mention Definitions::mention(std::string name, const base::Spot& spot) {
    if (files.empty() || files.back() != spot.text) files.push_back(spot.text);
    return mention(std::move(name), u32(files.size() - 1), spot.offset);
}

void Definitions::wish(const std::string& texture, base::AlphaWish alpha) {
    base::AlphaWish& known = alpha_wishes[texture];
    known = std::max(known, alpha);
}

}  // namespace atlasbake::blocks
