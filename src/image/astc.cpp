#include "image/astc.hpp"

#include "base/diagnostics.hpp"
#include "base/platform.hpp"

#ifdef ATLASBAKE_HAVE_ASTC
#include <astcenc.h>

#include <mutex>
#include <new>
#include <numeric>

namespace atlasbake::image::astc {
namespace {

using Context = std::unique_ptr<astcenc_context, decltype(&astcenc_context_free)>;
constexpr astcenc_swizzle as_stored{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};

/// Calls astcenc_context_alloc, which from version 5.4 also takes a context to share tables with.
template <class... Parent>
astcenc_error allocate(astcenc_error (*function)(const astcenc_config*, unsigned, astcenc_context**, Parent...),
                       const astcenc_config& config, astcenc_context*& context) {
    return function(&config, 1, &context, Parent{}...);
}

Context make_context(float quality, float alpha_weight) {
    // astcenc does not check all of its allocations, so find out first that there is room for them.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    base::allocate_pages(32 << 20);
    astcenc_config config{};
    astcenc_context* context = nullptr;
    astcenc_config_init(ASTCENC_PRF_LDR, 4, 4, 1, quality, 0, &config);
    config.cw_a_weight = alpha_weight;
    if (allocate(astcenc_context_alloc, config, context) != ASTCENC_SUCCESS) throw std::bad_alloc();
    return {context, astcenc_context_free};
}

// An array of blocks is an image 4 texels wide.

void compress(const Context& context, std::span<const BlockTexels> blocks, BlockBytes* out) {
    void* texels = const_cast<BlockTexels*>(blocks.data());
    astcenc_image image{4, base::u32(4 * blocks.size()), 1, ASTCENC_TYPE_U8, &texels};
    astcenc_compress_image(context.get(), &image, &as_stored, out->data(), blocks.size() * sizeof *out, 0);
}

void decompress(const Context& context, std::span<const BlockBytes> blocks, astcenc_type type, void* out) {
    astcenc_image image{4, base::u32(4 * blocks.size()), 1, type, &out};
    astcenc_decompress_image(context.get(), blocks[0].data(), blocks.size_bytes(), &image, &as_stored, 0);
}

/// Takes alphas near the cutoff away from it, and nearly opaque ones all the way, so that fewer levels suffice.
BlockTexels spread_alpha(BlockTexels texels, std::uint32_t threshold, std::uint32_t distance) {
    for (Texel& value : texels) {
        std::uint32_t alpha = alpha_of(value);
        if (threshold != 0)
            alpha = alpha >= threshold ? std::max(alpha, threshold + distance)
                                       : std::min(alpha, threshold - std::min(threshold, distance + 1));
        value = with_alpha(value, alpha + distance / 4 >= 255 ? 255 : alpha);
    }
    return texels;
}

/// Encodes a block as two colours and two alphas, chosen independently for each texel. This is the last resort, since
/// it keeps every AlphaRange.
BlockBytes two_level_block(const BlockTexels& texels, std::uint32_t threshold) {
    constexpr std::uint32_t dual_plane_one_bit_mode = 0x441;
    constexpr std::uint32_t rgba_direct = 12;
    const auto brightness = [](Texel value) { return channel(value, 0) + channel(value, 1) + channel(value, 2); };
    std::uint32_t total_brightness = 0;
    std::uint32_t least = 255;
    std::uint32_t most = 0;
    for (const Texel value : texels) {
        total_brightness += brightness(value);
        least = std::min(least, alpha_of(value));
        most = std::max(most, alpha_of(value));
    }
    const std::uint32_t split = least < threshold && threshold <= most ? threshold : (least + most + 1) / 2;

    std::array<std::array<std::uint32_t, 4>, 2> sums{};  // red, green, blue and a count, for the dark and the bright
    std::uint32_t weights = 0;                           // they run from the block's top bit down
    for (const Texel value : texels) {
        const std::uint32_t bright = 16 * brightness(value) >= total_brightness ? 1 : 0;
        for (std::size_t c = 0; c < 4; ++c) sums[bright][c] += c < 3 ? channel(value, c) : 1;
        weights = weights << 2 | bright << 1 | (alpha_of(value) >= split ? 1 : 0);
    }
    const auto mean = [&](std::size_t end, std::size_t c) { return sums[end][c] / std::max(1U, sums[end][3]); };
    std::array<Texel, 2> ends{texel(mean(0, 0), mean(0, 1), mean(0, 2), least),
                              texel(mean(1, 0), mean(1, 1), mean(1, 2), most)};
    if (brightness(ends[0]) > brightness(ends[1]))
        ends[0] = with_alpha(ends[1], least);  // or a decoder would swap them

    BlockBits out;
    out.put(dual_plane_one_bit_mode, 13);
    out.put(rgba_direct, 4);
    for (std::size_t c = 0; c < 4; ++c) out.put(channel(ends[0], c) | channel(ends[1], c) << 8, 16);
    out.put(0, 13);
    out.put(3, 2);  // the second plane is alpha
    out.put(weights, 32);
    return out.bytes();
}

class LibraryCodec final : public Codec {
public:
    explicit LibraryCodec(Effort effort)
        : context_(make_context(effort == Effort::best ? ASTCENC_PRE_THOROUGH : ASTCENC_PRE_FAST, 1)) {}

    /// Encodes the blocks. The library knows nothing of AlphaRange, so a block that leaves one is encoded again, each
    /// time more strictly.
    void encode(std::span<const BlockTexels> blocks, std::uint32_t threshold, BlockBytes* out) override {
        compress(context_, blocks, out);
        std::vector<std::size_t> broken(blocks.size());
        std::iota(broken.begin(), broken.end(), 0);
        for (const std::uint32_t distance : {4U, 16U, 48U, 255U}) {
            std::erase_if(broken, [&](std::size_t at) { return keeps_alpha_ranges(blocks[at], out[at], threshold); });
            if (!broken.empty() && !firm_context_) firm_context_ = make_context(ASTCENC_PRE_MEDIUM, 32);
            for (const std::size_t at : broken) {
                const BlockTexels spread = spread_alpha(blocks[at], threshold, distance);
                compress(firm_context_, {&spread, 1}, &out[at]);
            }
        }
        for (const std::size_t at : broken) {
            if (!keeps_alpha_ranges(blocks[at], out[at], threshold)) out[at] = two_level_block(blocks[at], threshold);
        }
    }

    void decode(std::span<const BlockBytes> blocks, BlockTexels* out) override {
        decompress(context_, blocks, ASTCENC_TYPE_U8, out);
    }

private:
    /// True if every decoded alpha stays in its AlphaRange. It leaves margins, since decoders differ in how they round
    /// to 8 bits, and sRGB ones in how they widen the ends.
    bool keeps_alpha_ranges(const BlockTexels& texels, const BlockBytes& block, std::uint32_t threshold) const {
        std::array<std::array<float, 4>, 16> decoded{};
        decompress(context_, {&block, 1}, ASTCENC_TYPE_F32, decoded.data());
        for (std::size_t at = 0; at < texels.size(); ++at) {
            const AlphaRange range(alpha_of(texels[at]), threshold);
            const float alpha = decoded[at][3] * 255;
            const auto least = static_cast<float>(range.least);
            const auto most = static_cast<float>(range.most);
            if (range.least > 0 && alpha < std::min(least + 0.75F, 254.95F)) return false;
            if (range.most < 255 && alpha > std::max(most - 0.25F, 0.05F)) return false;
        }
        return true;
    }

    Context context_;
    Context firm_context_{nullptr, astcenc_context_free};
};

}  // namespace

std::unique_ptr<Codec> make_codec(Effort effort) {
    return std::make_unique<LibraryCodec>(effort);
}

}  // namespace atlasbake::image::astc

#else

std::unique_ptr<atlasbake::image::astc::Codec> atlasbake::image::astc::make_codec(Effort) {
    base::fail(base::Code::bad_usage, {}, absence);
}

#endif
