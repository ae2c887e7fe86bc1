#include "content/content.hpp"

#include "base/strings.hpp"

namespace atlasbake::content {

using base::u32;

std::uint32_t Meshes::add_shape(const std::vector<Quad>& quads) {
    std::vector<Quad> stored = finished(quads);
    const auto [shape, added] = by_quads_.try_emplace(
        std::string(base::as_text(base::bytes_of(stored.data(), stored.size()))), u32(shapes.size()));
    if (added) quads_ += shapes.emplace_back(std::move(stored)).size();
    if (quads_ > max_quads)
        base::fail(base::Code::limit_exceeded, {},
                   base::format("the models have over {} distinct quads; leave out some packs", max_quads));
    return shape->second;
}

std::uint32_t Meshes::add_mesh(std::uint32_t shape, std::vector<TextureRef> textures, std::vector<Tint> tints) {
    std::string key(base::as_text(base::bytes_of(&shape)));
    for (const TextureRef& texture : textures) key += base::as_text(base::bytes_of(&texture.name));
    key += base::as_text(base::bytes_of(tints.data(), tints.size()));
    const auto [mesh, added] = by_textures_.try_emplace(std::move(key), u32(meshes.size()));
    if (added) meshes.push_back({shape, std::move(textures), std::move(tints)});
    return mesh->second;
}

Transform Display::transform() const {
    // The game turns about z first, and x last.
    return content::translation(sum({}, block_centre, -1))
        .then(scaling(scale))
        .then(content::rotation({0, 0, rotation[2]}))
        .then(content::rotation({0, rotation[1], 0}))
        .then(content::rotation({rotation[0], 0, 0}))
        .then(content::translation(sum({}, translation, 1.0 / 16)));
}

TextureRef Content::refer(std::string name, std::uint32_t file, std::size_t offset) {
    const auto [known, added] = name_indexes.try_emplace(name, u32(names.size()));
    if (added) names.push_back(std::move(name));
    return {known->second, file, u32(offset)};
}

TextureRef Content::refer(std::string name, const base::TextPosition& position) {
    if (files.empty() || files.back() != position.text) files.push_back(position.text);
    return refer(std::move(name), u32(files.size() - 1), position.offset);
}

void Content::request_alpha(const std::string& texture, AlphaRequest alpha) {
    AlphaRequest& known = alpha_requests[texture];
    known = std::max(known, alpha);
}

}  // namespace atlasbake::content
