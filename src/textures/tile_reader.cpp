#include "textures/tile_reader.hpp"

#include "base/hash.hpp"
#include "image/cells.hpp"
#include "image/material.hpp"

namespace atlasbake::textures {

std::span<const image::Texel> TileReader::read(const TileContent& content, Map map, base::Size tile) {
    const Frame* const frame = content.frames[base::u32(map)];
    if (frame == nullptr) {
        fitted_ = image::placeholder(tile);
        if (map != Map::color)
            std::ranges::fill(fitted_.texels(), map == Map::normal ? image::neutral_normal : image::neutral_specular);
        return fitted_.texels();
    }
    if (frame->texels.empty()) {
        std::swap(fitted_, makers_[base::u32(map)].make(*frame->picture, frame->step));
        if (map == Map::color && content.fill) image::kernels().clear_hidden(fitted_.data(), frame->size.area());
        if (base::hash_bytes(fitted_.bytes()) != frame->hash)
            base::fail(base::Code::unreadable_input,
                       stack_.place(frame->picture->main_file().value_or(packs::FileRef{})),
                       "this file changed while it was read; bake again");
    } else if (frame->size == tile) {
        return frame->texels;
    } else {
        fitted_.assign(frame->size, frame->texels.data());
    }
    mips_.fit(fitted_, tile, content.rules(map));
    if (map == Map::color && content.fill) image::kernels().clear_hidden(fitted_.data(), tile.area());
    return fitted_.texels();
}

std::uint64_t TileReader::hash(const TileContent& content, Map map, base::Size tile) {
    const Frame* const frame = content.frames[base::u32(map)];
    const auto of_texels = [&] {
        return base::hash_bytes(base::bytes_of(read(content, map, tile).data(), tile.area()));
    };
    if (frame != nullptr) return frame->size == tile ? frame->hash : of_texels();
    const auto [blank, added] = blank_hashes_.try_emplace({map, tile.width, tile.height});
    if (added) blank->second = of_texels();
    return blank->second;
}

}  // namespace atlasbake::textures
