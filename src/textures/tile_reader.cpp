#include "textures/tile_reader.hpp"

#include "base/hash.hpp"
#include "image/cells.hpp"
#include "image/material.hpp"

namespace atlasbake::textures {

std::span<const image::Texel> TileReader::read(const TileContent& content, Map map) {
    const Frame* const frame = content.frames[base::u32(map)];
    if (frame == nullptr) {
        fitted_ = image::placeholder(tile_);
        if (map != Map::color)
            std::ranges::fill(fitted_.texels(), map == Map::normal ? image::neutral_normal : image::neutral_specular);
        return fitted_.texels();
    }
    if (frame->texels.empty()) {
        std::swap(fitted_, makers_[base::u32(map)].make(*frame->picture, frame->step));
    } else if (frame->size == tile_) {
        return frame->texels;
    } else {
        fitted_.assign(frame->size, frame->texels.data());
    }
    mips_.fit(fitted_, tile_, content.rules(map));
    if (map == Map::color && content.fill) image::kernels().clear_hidden(fitted_.data(), tile_.area());
    return fitted_.texels();
}

std::uint64_t TileReader::hash(const TileContent& content, Map map) {
    const Frame* const frame = content.frames[base::u32(map)];
    const auto of_texels = [&] { return base::hash_bytes(base::bytes_of(read(content, map).data(), tile_.area())); };
    if (frame != nullptr) return frame->size == tile_ ? frame->hash : of_texels();
    std::optional<std::uint64_t>& blank = blank_hashes_[base::u32(map)];
    if (!blank) blank = of_texels();
    return *blank;
}

}  // namespace atlasbake::textures
