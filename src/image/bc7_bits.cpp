// BC7's bit layout, in both directions.
#include <bit>
#include <utility>

#include "image/bc7.hpp"
#include "image/bc7_tables.hpp"

namespace atlasbake::image::bc7 {
namespace {

/// Widens each texel's bit into four bits.
std::uint64_t nibbles_of(std::uint64_t mask) {
    mask = (mask | mask << 24) & 0x000000FF000000FF;
    mask = (mask | mask << 12) & 0x000F000F000F000F;
    mask = (mask | mask << 6) & 0x0303030303030303;
    return ((mask | mask << 3) & 0x1111111111111111) * 15;
}

/// Clears the top bit of an anchor's index, which the format has no room for, by swapping the ends and mirroring the
/// indices.
void settle_anchor(std::uint64_t& indices, std::uint32_t bits, std::uint32_t anchor, std::uint32_t mask, Texel* ends,
                   Texel channels) {
    const std::uint64_t mirror = 0 - (indices >> (4 * anchor + bits - 1) & 1);
    indices ^= mirror & nibbles_of(mask) & 0x1111111111111111U * ((1U << bits) - 1);
    const Texel difference = (ends[0] ^ ends[1]) & channels & static_cast<Texel>(mirror);
    ends[0] ^= difference;
    ends[1] ^= difference;
}

std::uint32_t anchors_of(const Mode& mode, std::uint32_t partition) {
    std::uint32_t anchors = 0;
    for (std::uint32_t subset = 0; subset < mode.subsets; ++subset)
        anchors |= 1U << anchor_of(mode.subsets, partition, subset);
    return anchors;
}

void put_indices(BlockBits& out, std::uint64_t nibbles, std::uint32_t bits, std::uint32_t anchors) {
    // Close the gaps between neighbours, then between pairs, and so on.
    std::uint64_t packed = (nibbles & 0x0F0F0F0F0F0F0F0F) | (nibbles >> 4 & 0x0F0F0F0F0F0F0F0F) << bits;
    packed = (packed & 0x00FF00FF00FF00FF) | (packed >> 8 & 0x00FF00FF00FF00FF) << (2 * bits);
    packed = (packed & 0x0000FFFF0000FFFF) | (packed >> 16 & 0x0000FFFF0000FFFF) << (4 * bits);
    packed = (packed & 0xFFFFFFFF) | packed >> 32 << (8 * bits);
    std::uint32_t dropped = 0;
    for (; anchors != 0; anchors &= anchors - 1, ++dropped) {
        const std::uint64_t below = (1ULL << ((base::u32(std::countr_zero(anchors)) + 1) * bits - 1 - dropped)) - 1;
        packed = (packed & below) | (packed >> 1 & ~below);
    }
    out.put(packed, 16 * bits - dropped);
}

/// Packs a block's fields into its bits. The mode is a template argument so that every field's place is a constant.
template <std::size_t number>
BlockBytes pack_mode(Fields fields) {
    constexpr Mode mode = modes[number];
    constexpr std::uint32_t parity_bits = mode.parity == Parity::none ? 0 : 1;
    if constexpr (mode.second_index_bits != 0) {
        if (fields.selector != 0) std::swap(fields.indices[0], fields.indices[1]);
        const Texel first = fields.selector != 0 ? alpha_mask : ~alpha_mask;
        settle_anchor(fields.indices[0], mode.index_bits, 0, 0xFFFF, fields.endpoints.data(), first);
        settle_anchor(fields.indices[1], mode.second_index_bits, 0, 0xFFFF, fields.endpoints.data(), ~first);
    } else {
        for (std::uint32_t subset = 0; subset < mode.subsets; ++subset) {
            settle_anchor(fields.indices[0], mode.index_bits, anchor_of(mode.subsets, fields.partition, subset),
                          subset_masks[mode.subsets - 1][fields.partition][subset],
                          &fields.endpoints[2 * std::size_t{subset}], ~Texel{0});
        }
    }

    BlockBits out;
    out.put(1U << number, number + 1);
    out.put(fields.partition, mode.partition_bits);
    out.put(fields.rotation, mode.rotation_bits);
    out.put(fields.selector, mode.selector_bits);
    for (std::size_t c = 0; c < 4; ++c) {
        const std::uint32_t bits = c < 3 ? mode.color_bits : mode.alpha_bits;
        std::uint64_t all_ends = 0;
        for (std::uint32_t end = 0; end < 2 * mode.subsets; ++end)
            all_ends |= std::uint64_t{channel(fields.endpoints[end], c)} >> parity_bits << (end * bits);
        out.put(all_ends, 2 * mode.subsets * bits);
    }
    for (std::uint32_t end = 0; end < 2 * mode.subsets; end += mode.parity == Parity::per_subset ? 2 : 1)
        out.put(fields.endpoints[end] & 1, parity_bits);
    put_indices(out, fields.indices[0], mode.index_bits, anchors_of(mode, fields.partition));
    if constexpr (mode.second_index_bits != 0) put_indices(out, fields.indices[1], mode.second_index_bits, 1);
    return out.bytes();
}

using Endpoints = std::array<std::array<std::uint32_t, 4>, 6>;

Endpoints take_endpoints(BlockBits& in, const Mode& mode) {
    Endpoints ends{};
    for (std::size_t c = 0; c < 4; ++c) {
        for (std::uint32_t end = 0; end < 2 * mode.subsets; ++end)
            ends[end][c] = in.take(c < 3 ? mode.color_bits : mode.alpha_bits);
    }
    const std::uint32_t parity_bits = mode.parity == Parity::none ? 0 : 1;
    std::uint32_t parity = 0;
    for (std::uint32_t end = 0; end < 2 * mode.subsets; ++end) {
        if (mode.parity == Parity::per_endpoint || end % 2 == 0) parity = in.take(parity_bits);
        for (std::size_t c = 0; c < 4; ++c) {
            const std::uint32_t bits = (c < 3 ? mode.color_bits : mode.alpha_bits) + parity_bits;
            const std::uint32_t value = ends[end][c] << parity_bits | parity;
            ends[end][c] = bits < 4 ? 255 : value << (8 - bits) | value >> (2 * bits - 8);
        }
    }
    return ends;
}

/// Reads a block's indices, and returns each as a weight from 0 to 64.
std::array<std::uint32_t, 16> take_weights(BlockBits& in, std::uint32_t bits, std::uint32_t anchors) {
    std::array<std::uint32_t, 16> weights{};
    const std::uint32_t last = (1U << bits) - 1;
    for (std::uint32_t at = 0; at < 16; ++at)
        weights[at] = (in.take(bits - (anchors >> at & 1)) * 64 + last / 2) / last;
    return weights;
}

}  // namespace

BlockBytes pack(Fields fields) {
    constexpr std::array packers{pack_mode<0>, pack_mode<1>, pack_mode<2>, pack_mode<3>,
                                 pack_mode<4>, pack_mode<5>, pack_mode<6>, pack_mode<7>};
    return packers[fields.mode](fields);
}

BlockTexels decode(const BlockBytes& block) {
    if (block[0] == 0) return {};
    const auto number = base::u32(std::countr_zero(block[0]));
    const Mode& mode = modes[number];
    BlockBits in(block);
    in.take(number + 1);
    const std::uint32_t partition = in.take(mode.partition_bits);
    const std::uint32_t rotation = in.take(mode.rotation_bits);
    const std::uint32_t selector = in.take(mode.selector_bits);
    const Endpoints ends = take_endpoints(in, mode);
    auto color_weights = take_weights(in, mode.index_bits, anchors_of(mode, partition));
    auto alpha_weights = mode.second_index_bits != 0 ? take_weights(in, mode.second_index_bits, 1) : color_weights;
    if (selector != 0) std::swap(color_weights, alpha_weights);

    BlockTexels texels{};
    const auto& masks = subset_masks[mode.subsets - 1][partition];
    for (std::uint32_t at = 0; at < 16; ++at) {
        const std::size_t subset = (masks[1] >> at & 1) + 2 * (masks[2] >> at & 1);
        std::array<std::uint32_t, 4> value{};
        for (std::size_t c = 0; c < 4; ++c) {
            const std::uint32_t weight = (c < 3 ? color_weights : alpha_weights)[at];
            value[c] = ((64 - weight) * ends[2 * subset][c] + weight * ends[2 * subset + 1][c] + 32) >> 6;
        }
        if (rotation != 0) std::swap(value[3], value[rotation - 1]);
        texels[at] = texel(value[0], value[1], value[2], value[3]);
    }
    return texels;
}

}  // namespace atlasbake::image::bc7
