// Holds each distinct frame once, so that equal frames have equal addresses.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "base/workers.hpp"
#include "image/image.hpp"

namespace atlasbake::bake {

struct StoredFrame {
    const image::Texel* texels;
    std::uint64_t hash;
};

class FramePool {
public:
    /// `most_frames` only sizes the first allocation.
    FramePool(image::Size size, std::uint64_t most_frames);

    /// Safe on several threads at once. The result lasts as long as the pool.
    const StoredFrame* intern(const image::Image& frame);
    /// Frees the texels. Only the frames' hashes may be used afterwards, and nothing more interned.
    void drop_texels();

private:
    const StoredFrame* find(const image::Image& frame, std::uint64_t hash) const;
    image::Texel* take_room();

    std::size_t area_, frames_per_chunk_, used_in_chunk_;
    base::BriefMutex mutex_;
    std::unordered_multimap<std::uint64_t, StoredFrame> frames_;
    std::vector<std::shared_ptr<void>> chunks_;
};

}  // namespace atlasbake::bake
