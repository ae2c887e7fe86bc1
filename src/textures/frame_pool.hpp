// Holds each distinct frame once, at its own size, so that equal frames have equal addresses.
#pragma once

#include "image/image.hpp"
#include "textures/resolve.hpp"

namespace atlasbake::textures {

struct Frame {
    base::Size size;
    std::uint64_t hash = 0;
    image::Image image;  ///< empty if the pool had no room, so that it has to be made again from these:
    const Picture* picture = nullptr;
    std::uint32_t step = 0;
};

class FramePool {
public:
    explicit FramePool(std::uint64_t most_bytes) : room_(most_bytes) {}

    /// Safe on several threads at once. The result lasts as long as the pool.
    const Frame* intern(image::Image image, const Picture& picture, std::uint32_t step);

private:
    std::uint64_t room_;
    std::mutex mutex_;
    std::unordered_multimap<std::uint64_t, Frame> frames_;
};

}  // namespace atlasbake::textures
