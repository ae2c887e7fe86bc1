#include "textures/frame_pool.hpp"

#include "base/hash.hpp"

namespace atlasbake::textures {

const Frame* FramePool::intern(image::Image image, const Picture& picture, std::uint32_t step) {
    Frame frame{image.size(), base::hash_bytes(image.bytes()), {}, &picture, step};
    const std::lock_guard lock(mutex_);
    // Packs come from strangers, so an equal hash is not taken on trust.
    for (auto [at, end] = frames_.equal_range(frame.hash); at != end; ++at) {
        const image::Image& known = at->second.image;
        if (known.size() == image.size() && base::as_text(known.bytes()) == base::as_text(image.bytes()))
            return &at->second;
    }
    if (image.bytes().size() <= room_) {
        room_ -= image.bytes().size();
        frame.image = std::move(image);
    }
    return &frames_.emplace(frame.hash, std::move(frame))->second;
}

}  // namespace atlasbake::textures
