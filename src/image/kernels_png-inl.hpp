// Unfilters and widens PNG rows. kernels.cpp includes this once per instruction set, so it has no include guard.

HWY_BEFORE_NAMESPACE();
namespace atlasbake::image::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

inline int predict(std::uint8_t filter, int left, int above, int corner) {
    if (filter == 1) return left;
    if (filter == 3) return (left + above) / 2;
    const int to_left = std::abs(above - corner);
    const int to_above = std::abs(left - corner);
    const int to_corner = std::abs(left + above - 2 * corner);
    return to_left <= std::min(to_above, to_corner) ? left : to_above <= to_corner ? above : corner;
}

#if HWY_TARGET != HWY_SCALAR
/// Undoes a PNG filter. Each texel needs the one to its left, so the lanes hold the channels of one texel.
template <std::uint8_t filter, std::size_t texel_bytes>
void unfilter_texels(std::uint8_t* row, const std::uint8_t* above_row, std::size_t size) {
    const hn::FixedTag<std::int16_t, 4> wide;
    const hn::FixedTag<std::uint8_t, 4> narrow;
    auto left = hn::Zero(wide);
    auto corner = left;
    for (std::size_t at = 0; at < size; at += texel_bytes) {
        const auto above = hn::PromoteTo(wide, hn::LoadU(narrow, above_row + at));
        auto guess = left;
        if constexpr (filter == 3) guess = hn::ShiftRight<1>(hn::Add(left, above));
        if constexpr (filter == 4) {
            const auto rise = hn::Sub(above, corner);
            const auto run = hn::Sub(left, corner);
            const auto to_corner = hn::Abs(hn::Add(rise, run));
            const auto other = hn::IfThenElse(hn::Gt(hn::Abs(run), to_corner), corner, above);
            guess = hn::IfThenElse(hn::Gt(hn::Abs(rise), hn::Min(hn::Abs(run), to_corner)), other, left);
        }
        left = hn::And(hn::Add(hn::PromoteTo(wide, hn::LoadU(narrow, row + at)), guess), hn::Set(wide, 255));
        corner = above;
        std::uint8_t bytes[4];
        hn::StoreU(hn::DemoteTo(narrow, left), narrow, bytes);
        std::memcpy(row + at, bytes, texel_bytes);
    }
}

template <std::size_t texel_bytes>
void unfilter_texels(std::uint8_t filter, std::uint8_t* row, const std::uint8_t* above, std::size_t size) {
    if (filter == 1) unfilter_texels<1, texel_bytes>(row, above, size);
    if (filter == 3) unfilter_texels<3, texel_bytes>(row, above, size);
    if (filter == 4) unfilter_texels<4, texel_bytes>(row, above, size);
}
#endif

inline void unfilter(std::uint8_t filter, std::uint8_t* row, const std::uint8_t* above, std::size_t size,
                     std::size_t texel_bytes) {
    if (filter == 0) return;
    if (filter == 2) {
        // The next row follows this one in memory, so the last bytes cannot be done as a whole vector.
        const hn::ScalableTag<std::uint8_t> d;
        std::size_t at = 0;
        for (; at + hn::Lanes(d) <= size; at += hn::Lanes(d))
            hn::StoreU(hn::Add(hn::LoadU(d, row + at), hn::LoadU(d, above + at)), d, row + at);
        for (; at < size; ++at) row[at] = base::u8(row[at] + above[at]);
        return;
    }
#if HWY_TARGET != HWY_SCALAR
    if (texel_bytes == 3) return unfilter_texels<3>(filter, row, above, size);
    if (texel_bytes == 4) return unfilter_texels<4>(filter, row, above, size);
#endif
    for (std::size_t at = 0; at < size; ++at) {
        const bool first = at < texel_bytes;
        row[at] = base::u8(row[at] + predict(filter, first ? 0 : row[at - texel_bytes], above[at],
                                             first ? 0 : above[at - texel_bytes]));
    }
}

inline void rgb_to_rgba(const std::uint8_t* rgb, Texel* out, std::size_t count) {
    const hn::CappedTag<std::uint8_t, 16> d;
    for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
        hn::Vec<decltype(d)> red, green, blue;
        hn::LoadInterleaved3(d, rgb + 3 * at, red, green, blue);
        hn::StoreInterleaved4(red, green, blue, hn::Set(d, 255), d, reinterpret_cast<std::uint8_t*>(out + at));
    }
}

}  // namespace atlasbake::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
