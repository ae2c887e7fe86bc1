#include "image/mips.hpp"

#include "image/material.hpp"
#include "image/srgb.hpp"

namespace atlasbake::image {
namespace {

using base::u32;

Sum weighted_linear(Texel value, std::uint64_t weight) {
    return {linear_of_srgb[channel(value, 0)] * weight, linear_of_srgb[channel(value, 1)] * weight,
            linear_of_srgb[channel(value, 2)] * weight, weight};
}

Texel resolve(const Sum& sum, std::uint64_t weight) {
    if (sum[3] == 0) return 0;
    const auto srgb = [&](std::size_t c) { return srgb_of_step[sum[c] / (sum[3] * linear_per_step)]; };
    return texel(srgb(0), srgb(1), srgb(2), u32((sum[3] + weight / 2) / weight));
}

/// Gives transparent texels the plain mean of the colours under them. This is for a tile that an engine draws opaque,
/// whose hidden colours are part of the picture.
void average_hidden(const Image& base, Image& out) {
    const AreaSums plain =
        sum_areas(base.size(), out.size(), 1, [&](std::size_t at) { return weighted_linear(base.data()[at], 1); });
    for (std::size_t at = 0; at < plain.sums.size(); ++at) {
        if (alpha_of(out.data()[at]) == 0) out.data()[at] = with_alpha(resolve(plain.sums[at], plain.weight), 0);
    }
}

void grow(const Image& from, Size size, Image& out) {
    out.resize(size);
    const auto nearest = [](std::uint64_t at, std::uint64_t source, std::uint64_t result) {
        return (2 * at + 1) * source / (2 * result);
    };
    std::vector<std::uint32_t> columns(size.width);
    for (std::uint32_t x = 0; x < size.width; ++x) columns[x] = u32(nearest(x, from.width(), size.width));
    for (std::uint32_t y = 0; y < size.height; ++y) {
        const Texel* const source = from.row(nearest(y, from.height(), size.height));
        std::transform(columns.begin(), columns.end(), out.row(y), [&](std::uint32_t x) { return source[x]; });
    }
}

}  // namespace

void MipMaker::start(const Image& base) {
    narrow_level_ = 0;
    wide_.sums.clear();
    const std::size_t needed = 4 * (base.size().area() / 4 + vector_slack);
    for (auto& buffer : narrow_) {
        if (buffer.size() < needed) buffer.assign(needed, 0);
    }
}

SumPlanes MipMaker::planes(std::uint32_t level) {
    auto& buffer = narrow_[level % 2];
    const std::size_t stride = buffer.size() / 4;
    return {buffer.data(), &buffer[stride], &buffer[2 * stride], &buffer[3 * stride]};
}

void MipMaker::halve_narrow(const Image& base) {
    const Size half = base.size().at_level(++narrow_level_);
    const SumPlanes out = planes(narrow_level_);
    if (narrow_level_ == 1) return kernels().sum_texels(base.data(), half, out);
    for (std::size_t c = 0; c < out.size(); ++c) kernels().sum_sums(planes(narrow_level_ - 1)[c], half, out[c]);
}

void MipMaker::sum_wide(const Image& base, Size size) {
    const Size narrow_size = base.size().at_level(narrow_level_);
    constexpr std::uint64_t heaviest = 1ULL << 38;  // beyond this, sums of sums could overflow
    if (!wide_.sums.empty() && divides(size, wide_.size) && wide_.weight * wide_.size.area() < heaviest) {
        wide_ = sum_areas(wide_, size);
    } else if (narrow_level_ > 0 && divides(size, narrow_size)) {
        const SumPlanes sums = planes(narrow_level_);
        wide_ = sum_areas(narrow_size, size, 1ULL << (2 * narrow_level_), [&](std::size_t at) {
            return Sum{sums[0][at], sums[1][at], sums[2][at], sums[3][at]};
        });
    } else {
        wide_ = sum_areas(base.size(), size, 1,
                          [&](std::size_t at) { return weighted_linear(base.data()[at], alpha_of(base.data()[at])); });
    }
}

void MipMaker::reduce_color(const Image& base, Size size, bool note_alphas, Image& out) {
    const auto narrow_size = [&] { return base.size().at_level(narrow_level_); };
    while (narrow_level_ < deepest_narrow_level && divides({2 * size.width, 2 * size.height}, narrow_size()))
        halve_narrow(base);

    out.resize(size);
    mean_alphas_.resize(size.area());
    if (narrow_level_ > 0 && narrow_size() == size) {
        const SumPlanes sums = planes(narrow_level_);
        kernels().resolve_sums(sums, size.area(), narrow_level_, out.data());
        if (!note_alphas) return;
        const std::uint32_t shift = 16 - 2 * narrow_level_;
        std::transform(sums[3], sums[3] + size.area(), mean_alphas_.begin(),
                       [shift](std::uint32_t sum) { return sum << shift; });
        return;
    }
    sum_wide(base, size);
    for (std::size_t at = 0; at < size.area(); ++at) {
        out.data()[at] = resolve(wide_.sums[at], wide_.weight);
        mean_alphas_[at] = u32(base::divide_up(wide_.sums[at][3] << 16, wide_.weight));
    }
}

void MipMaker::reduce(const Image& base, Size size, const PixelRules& rules, Image& out) {
    if (rules.content == Content::normal) return reduce_normal(base, size, wide_, out);
    if (rules.content == Content::specular) return reduce_specular(base, size, out);
    reduce_color(base, size, rules.coverage.has_value(), out);
    if (rules.coverage) keep_coverage(out, mean_alphas_, *rules.coverage, drawn_, base.size().area());
    if (!rules.fill) average_hidden(base, out);
}

void MipMaker::make(Size size, const Texel* texels, std::uint32_t levels, const PixelRules& rules) {
    Image& base = levels_[0];
    base.assign(size, texels);
    if (rules.viewing.binary) make_binary(base, rules.viewing.threshold);
    start(base);
    if (rules.coverage) drawn_ = kernels().count_drawn(base.data(), size.area(), rules.coverage->threshold);
    for (std::uint32_t level = 1; level < levels; ++level) {
        // Classes are voted on four texels at a time, as the shader loaders that read these maps do.
        reduce(levels_[rules.content == Content::specular ? level - 1 : 0], size.at_level(level), rules,
               levels_[level]);
    }
    if (rules.content != Content::color) return;

    while (narrow_level_ < deepest_narrow_level && divides({2, 2}, size.at_level(narrow_level_))) halve_narrow(base);
    sum_wide(base, {1, 1});
    mean_color_ = resolve(wide_.sums[0], wide_.weight);
    const bool opaque = wide_.sums[0][3] == 255 * wide_.weight;
    for (std::uint32_t level = 0; rules.fill && !opaque && level < levels; ++level)
        kernels().fill_hidden(levels_[level], fill_memory_);

    // After the fill, so that a texel which is cleared here still blends in its own colour.
    if (rules.coverage && rules.viewing.filter != MipFilter::nearest_mipmap_nearest)
        keep_coverage_between(std::span(levels_).first(levels), rules.viewing);
    for (std::uint32_t level = 1; rules.viewing.binary && level < levels; ++level)
        make_binary(levels_[level], rules.viewing.threshold);
}

void MipMaker::fit(Image& frame, Size size, const PixelRules& rules) {
    const Size shrunk{std::min(size.width, frame.width()), std::min(size.height, frame.height())};
    if (shrunk != frame.size()) {
        start(frame);
        if (rules.coverage)
            drawn_ = kernels().count_drawn(frame.data(), frame.size().area(), rules.coverage->threshold);
        reduce(frame, shrunk, rules, spare_);
        std::swap(frame, spare_);
    }
    if (size != frame.size()) {
        grow(frame, size, spare_);
        std::swap(frame, spare_);
    }
}

}  // namespace atlasbake::image
