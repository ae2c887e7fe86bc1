// Animation metadata, read as the game plays it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/json_reader.hpp"

namespace atlasbake::content {

// Together these keep a loop within the 32 bits that a shader has for it.
inline constexpr std::uint32_t max_frames = 4096;
inline constexpr std::uint32_t max_steps = 4096;
inline constexpr std::uint32_t max_ticks = 1'000'000;
inline constexpr std::uint32_t max_metadata_size = 1 << 20;

/// An "animation" section as written. `play` applies it to an image.
struct Timing {
    struct Listed {
        std::uint32_t index = 0, ticks = 0;
        std::size_t offset = 0;
    };

    std::optional<std::uint32_t> width, height;
    std::uint32_t ticks = 1;
    bool interpolate = false;
    std::vector<Listed> listed;  ///< empty: every frame, in order
    std::shared_ptr<const base::Text> text;
};

/// A vertical strip of frames, described without knowing the image's size.
struct Strip {
    double aspect = 1;   ///< a frame's height over its width
    double seconds = 1;  ///< the length of the whole loop
};

/// How an image is cut into frames, and played. A still has one step, of 0 ticks.
struct Playback {
    struct Step {
        std::uint32_t frame = 0, ticks = 0;
        bool operator==(const Step&) const = default;
    };

    std::uint32_t frame_width = 0, frame_height = 0;
    std::uint32_t columns = 1, frames = 1;
    std::vector<Step> steps{{}};
    bool interpolate = false;

    bool operator==(const Playback&) const = default;
};

/// Throws `code` for a value that the game refuses.
Timing parse_timing(const base::Json& section, std::shared_ptr<const base::Text> text, base::Code code,
                    base::Diagnostics& diagnostics);
/// Parses a whole X.png.mcmeta. Returns nothing if it has no animation.
std::optional<Timing> parse_metadata(const std::shared_ptr<const base::Text>& text, base::Diagnostics& diagnostics);

/// Throws if the image is no whole number of frames.
Playback play(const Timing& timing, std::uint32_t width, std::uint32_t height, const base::Place& image,
              base::Diagnostics& diagnostics);

/// Given the step lengths of another animation, returns the frame that `playback` shows as each of them begins.
std::vector<std::uint32_t> frames_at_steps(const Playback& playback, std::span<const std::uint32_t> ticks);

/// True for an image at least 8 wide and three whole squares tall. Two squares are nearly always a door.
bool looks_like_strip(std::uint32_t width, std::uint32_t height);

}  // namespace atlasbake::content
