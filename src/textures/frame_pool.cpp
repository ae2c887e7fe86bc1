#include "textures/frame_pool.hpp"

#include "base/hash.hpp"
#include "base/platform.hpp"

namespace atlasbake::textures {

std::span<image::Texel> FramePool::take_room(std::size_t area) {
    constexpr std::uint64_t largest_chunk = 16 << 20;
    const std::lock_guard lock(room_mutex_);
    if (area > unused_.size()) {
        const std::uint64_t bytes =
            std::max<std::uint64_t>(area * sizeof(image::Texel), std::min({likely_bytes_, largest_chunk, room_}));
        if (bytes > room_) return {};
        room_ -= bytes;
        unused_ = {static_cast<image::Texel*>(chunks_.emplace_back(base::allocate_pages(bytes)).get()),
                   bytes / sizeof(image::Texel)};
    }
    return std::exchange(unused_, unused_.subspan(area)).first(area);
}

const Frame* FramePool::intern(const image::Image& image, const Picture& picture, std::uint32_t step) {
    const std::uint64_t hash = base::hash_bytes(image.bytes());
    Shard& shard = shards_[hash % shards_.size()];
    const std::lock_guard lock(shard.mutex);
    // Packs come from strangers, so an equal hash is not taken on trust.
    for (auto [at, end] = shard.frames.equal_range(hash); at != end; ++at) {
        if (at->second.size == image.size() && std::ranges::equal(at->second.texels, image.texels()))
            return &at->second;
    }
    const std::span<image::Texel> room = take_room(image.size().area());
    std::copy_n(image.data(), room.size(), room.data());
    return &shard.frames.emplace(hash, Frame{image.size(), hash, room, &picture, step})->second;
}

const Frame* FramePool::promise(std::uint64_t hash, const Picture& picture, std::uint32_t step) {
    Shard& shard = shards_[hash % shards_.size()];
    const std::lock_guard lock(shard.mutex);
    return &shard.frames.emplace(hash, Frame{picture.size, hash, {}, &picture, step})->second;
}

}  // namespace atlasbake::textures
