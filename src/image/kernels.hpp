// The loops that touch every texel are written once over Highway's vectors, and compiled for each instruction set.
// Every set gives the same bytes.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "image/bc7.hpp"
#include "image/image.hpp"

namespace atlasbake::image {

/// Counts texels by the range that their alpha is in. The counts decide a texture's alpha class.
struct AlphaCounts {
    std::uint64_t texels = 0;
    std::uint64_t hidden = 0;  ///< 0
    std::uint64_t soft = 0;    ///< 16 to 239
    std::uint64_t solid = 0;   ///< 240 and up
    std::uint64_t dense = 0;   ///< 252 and up
    std::uint64_t opaque = 0;  ///< 255

    void operator+=(const AlphaCounts& more) {
        *this = {texels + more.texels, hidden + more.hidden, soft + more.soft,
                 solid + more.solid,   dense + more.dense,   opaque + more.opaque};
    }
};

/// The squared distances in an image with a longer side would not fit fill_hidden's integers.
inline constexpr int max_fill_side = 8192;

/// Three planes hold the sums of linear red, green and blue times alpha, and the fourth holds the sums of alpha.
using SumPlanes = std::array<std::uint32_t*, 4>;

/// A kernel may read and write up to vector_slack elements past the end of its buffers.
struct Kernels {
    const char* name;

    /// Undoes a PNG row filter in place. `above` is the row before, or zeroes.
    void (*unfilter)(std::uint8_t filter, std::uint8_t* row, const std::uint8_t* above, std::size_t size,
                     std::size_t texel_bytes);
    void (*rgb_to_rgba)(const std::uint8_t* rgb, Texel* out, std::size_t count);

    AlphaCounts (*count_alpha)(const Texel* texels, std::size_t count);
    std::size_t (*count_drawn)(const Texel* texels, std::size_t count, std::uint32_t threshold);
    void (*clear_hidden)(Texel* texels, std::size_t count);
    /// Gives each texel of alpha 0 the colour of the nearest visible one. `memory` is kept between calls.
    void (*fill_hidden)(Image& image, base::Buffer<std::int32_t>& memory);

    /// Sums each 2x2 square, of texels or of earlier sums. `half` is the size of the result.
    void (*sum_texels)(const Texel* texels, Size half, const SumPlanes& out);
    void (*sum_sums)(const std::uint32_t* plane, Size half, std::uint32_t* out);
    /// Turns sums over 4^level texels each into sRGB texels.
    void (*resolve_sums)(const SumPlanes& sums, std::size_t count, std::uint32_t level, Texel* out);

    /// Keeps, for each job, the better of its present encoding and this trial's.
    void (*try_bc7)(const bc7::Trial& trial, std::span<bc7::Job* const> jobs);
    /// Fills in each job's likeliest partitions into 2 or 3 subsets, among the first `choices`.
    void (*rank_partitions)(std::uint32_t subsets, std::uint32_t choices, bool with_alpha,
                            std::span<bc7::Job* const> jobs);
};

/// Returns the sets that this processor runs, fastest first. The last needs no more than the compiler assumes.
std::span<const Kernels> available_kernels();
const Kernels& kernels();
/// Lets a test or benchmark choose the set. Do not call it while any kernel runs.
void use_kernels(const Kernels& choice);

}  // namespace atlasbake::image
