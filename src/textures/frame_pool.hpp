// Holds each distinct frame once, at its own size, so that equal frames have equal addresses.
#pragma once

#include "image/image.hpp"
#include "textures/resolve.hpp"

namespace atlasbake::textures {

struct Frame {
    base::Size size;
    std::uint64_t hash = 0;
    std::span<const image::Texel>
        texels;  ///< empty if the pool had no room. The frame is then made again from `picture` and `step`.
    const Picture* picture = nullptr;
    std::uint32_t step = 0;
};

class FramePool {
public:
    /// `likely_bytes` only sizes the first allocation.
    FramePool(std::uint64_t most_bytes, std::uint64_t likely_bytes) : room_(most_bytes), likely_bytes_(likely_bytes) {}

    /// Safe on several threads at once. The result lasts as long as the pool.
    const Frame* intern(const image::Image& image, const Picture& picture, std::uint32_t step);
    /// Adds a frame that is known only by its hash, and is made if it is ever needed.
    const Frame* promise(std::uint64_t hash, const Picture& picture, std::uint32_t step);

private:
    std::span<image::Texel> take_room(std::size_t area);

    /// The pool has many locks, so that workers seldom put each other to sleep.
    struct Shard {
        std::mutex mutex;
        std::unordered_multimap<std::uint64_t, Frame> frames;
    };

    std::array<Shard, 32> shards_;
    std::mutex room_mutex_;
    std::uint64_t room_, likely_bytes_;
    std::vector<std::shared_ptr<void>> chunks_;
    std::span<image::Texel> unused_;
};

}  // namespace atlasbake::textures
