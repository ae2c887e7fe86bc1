#include "textures/tile_reader.hpp"

#include "base/hash.hpp"
#include "image/cells.hpp"
#include "image/material.hpp"

namespace atlasbake::textures {

const image::Image& TileReader::read(const TileContent& content, Map map) {
    const Frame* const frame = content.frames[base::u32(map)];
    if (frame == nullptr) {
        fitted_ = image::placeholder(tile_);
        if (map != Map::color)
            std::ranges::fill(fitted_.texels(), map == Map::normal ? image::neutral_normal : image::neutral_specular);
        return fitted_;
    }
    if (frame->image.size() == tile_) return frame->image;

    if (frame->image.size() == frame->size) {
        fitted_.assign(frame->size, frame->image.data());
    } else {
        fitted_ = makers_[base::u32(map)].make(*frame->picture, frame->step);
    }
    mips_.fit(fitted_, tile_, content.rules(map));
    if (map == Map::color && content.fill) image::kernels().clear_hidden(fitted_.data(), tile_.area());
    return fitted_;
}

std::uint64_t TileReader::hash(const TileContent& content, Map map) {
    const Frame* const frame = content.frames[base::u32(map)];
    if (frame != nullptr) return frame->size == tile_ ? frame->hash : base::hash_bytes(read(content, map).bytes());
    std::optional<std::uint64_t>& blank = blank_hashes_[base::u32(map)];
    if (!blank) blank = base::hash_bytes(read(content, map).bytes());
    return *blank;
}

}  // namespace atlasbake::textures
