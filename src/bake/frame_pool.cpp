#include "bake/frame_pool.hpp"

#include "base/hash.hpp"
#include "base/platform.hpp"

namespace atlasbake::bake {
namespace {

constexpr std::size_t chunk_bytes = 16 << 20;

}  // namespace

FramePool::FramePool(image::Size size, std::uint64_t most_frames)
    : area_(size.area()),
      frames_per_chunk_(
          std::clamp<std::uint64_t>(most_frames, 1, base::divide_up(chunk_bytes, area_ * sizeof(image::Texel)))),
      used_in_chunk_(frames_per_chunk_) {
    frames_.reserve(frames_per_chunk_);
}

const StoredFrame* FramePool::find(const image::Image& frame, std::uint64_t hash) const {
    // Packs come from strangers, so an equal hash is not taken on trust.
    for (auto [at, end] = frames_.equal_range(hash); at != end; ++at) {
        if (std::equal(frame.data(), frame.data() + area_, at->second.texels)) return &at->second;
    }
    return nullptr;
}

image::Texel* FramePool::take_room() {
    if (used_in_chunk_ == frames_per_chunk_) {
        chunks_.push_back(base::allocate_pages(frames_per_chunk_ * area_ * sizeof(image::Texel)));
        used_in_chunk_ = 0;
    }
    return static_cast<image::Texel*>(chunks_.back().get()) + area_ * used_in_chunk_++;
}

void FramePool::drop_texels() {
    chunks_.clear();
}

const StoredFrame* FramePool::intern(const image::Image& frame) {
    const std::uint64_t hash = base::hash_bytes(frame.bytes());
    std::unique_lock lock(mutex_);
    if (const StoredFrame* known = find(frame, hash)) return known;
    image::Texel* const room = take_room();

    // The copy and its page faults need no lock. If a twin arrives meanwhile, this room is merely wasted.
    lock.unlock();
    std::copy_n(frame.data(), area_, room);
    lock.lock();
    if (const StoredFrame* known = find(frame, hash)) return known;
    return &frames_.emplace(hash, StoredFrame{room, hash})->second;
}

}  // namespace atlasbake::bake
