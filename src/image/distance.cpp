#include "image/distance.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

#include "image/alpha.hpp"

namespace atlasbake::image {
namespace {

using base::u32;

/// Counts the samples that are drawn at each of eight distances between two levels.
struct Counts {
    std::array<std::uint32_t, 8> drawn{};

    void operator+=(const Counts& other) {
        for (std::size_t step = 0; step < drawn.size(); ++step) drawn[step] += other.drawn[step];
    }

    void add(std::uint32_t near, std::uint32_t far, std::uint32_t threshold, std::uint32_t times = 1) {
        constexpr std::array<std::int16_t, 8> sixteenths{1, 3, 5, 7, 9, 11, 13, 15};
        const auto rise = static_cast<std::int16_t>(far - near);
        const auto needed = static_cast<std::int16_t>(16 * (threshold - near));
        for (std::size_t step = 0; step < drawn.size(); ++step)
            drawn[step] += static_cast<std::int16_t>(rise * sixteenths[step]) >= needed ? times : 0;
    }
};

// A level's texels stand in tiers: those drawn already, then the next best in steps, then the rest.
constexpr std::uint32_t last_tier = 5;
/// A drawn texel's alpha may be raised by this many eighths of the way from the cutoff to 255.
constexpr std::array<std::uint32_t, 5> raises{0, 1, 2, 4, 8};

struct Choice {
    std::uint32_t tiers = 0;  ///< the last one that is drawn
    std::uint32_t raise = 0;  ///< which of `raises` the drawn have at least
    bool clears = false;      ///< whether the others are 0, or keep their mean

    std::uint32_t alpha(std::uint32_t mean, std::uint32_t tier, std::uint32_t threshold) const {
        if (tier <= tiers) return std::max(mean, threshold + (255 - threshold) * raises[raise] / 8);
        return clears ? 0 : mean;
    }
};

std::vector<std::uint8_t> sort_into_tiers(const Image& level, std::uint32_t threshold) {
    const std::span<const Texel> texels = level.texels();
    std::vector<std::uint8_t> tiers(texels.size(), last_tier);
    std::vector<std::pair<std::uint64_t, std::uint32_t>> ranked;
    ranked.reserve(texels.size());
    std::size_t drawn = 0;
    for (std::uint32_t at = 0; at < texels.size(); ++at) {
        const std::uint32_t alpha = alpha_of(texels[at]);
        if (alpha >= threshold) {
            tiers[at] = 0;
            ++drawn;
        } else if (alpha > 0) {
            ranked.emplace_back(std::uint64_t{255 - alpha} << 32 | dither_rank(at % level.width(), at / level.width()),
                                at);
        }
    }
    const std::size_t step = drawn / 8 + 1;
    // Only which tier a texel falls in matters, and not its place there.
    for (std::uint32_t tier = last_tier - 1; tier > 0; --tier) {
        const std::size_t count = std::min(ranked.size(), tier * step);
        std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count));
        ranked.resize(count);
        for (const auto& [rank, at] : ranked) tiers[at] = base::u8(tier);
    }
    return tiers;
}

/// Predicts what a Choice draws under a filter that does not blend inside a level. A sample then sees one far texel, so
/// each tier is counted once for all choices.
class NearestView {
public:
    NearestView(const Image& near, const Image& far, std::span<const std::uint8_t> tiers, std::uint32_t threshold)
        : samples(near.size().area()) {
        std::vector<std::uint32_t> columns(near.width());
        for (std::uint32_t x = 0; x < near.width(); ++x) columns[x] = (2 * x + 1) * far.width() / (2 * near.width());
        // A tile has few distinct pairs of alphas, so they are tallied first. One that loses its slot is counted early.
        std::array<Tally, 64> tallies{};
        std::uint32_t always = 0;
        for (std::uint32_t y = 0; y < near.height(); ++y) {
            const std::uint32_t row = (2 * y + 1) * far.height() / (2 * near.height()) * far.width();
            const Texel* next = near.row(y);
            for (const std::uint32_t x : columns) {
                // Most samples are drawn at both levels, or at neither, whatever the choice.
                const std::uint32_t alpha = alpha_of(*next++), tier = tiers[row + x], is_drawn = alpha >= threshold;
                always += is_drawn & (tier == 0);
                if (tier == last_tier * (1 - is_drawn)) continue;
                const Texel pair = texel(alpha, alpha_of(far.data()[row + x]), tier, 0);
                Tally& tally = tallies[pair * 0x9E3779B1 >> 26];
                if (tally.pair != pair) count(std::exchange(tally, {pair, 0}), threshold);
                ++tally.times;
            }
        }
        count({texel(255, 255, 0, 0), always}, threshold);
        for (const Tally& tally : tallies) count(tally, threshold);
    }

    Counts drawn(const Choice& choice) const {
        Counts sum;
        for (std::uint32_t tier = 0; tier <= last_tier; ++tier)
            sum += tier <= choice.tiers ? raised_[tier][choice.raise] : left_[tier][choice.clears ? 1 : 0];
        return sum;
    }

    const std::uint64_t samples;

private:
    struct Tally {
        Texel pair = 0;  ///< a byte each: the near alpha, the far one, and its tier
        std::uint32_t times = 0;
    };

    void count(Tally tally, std::uint32_t threshold) {
        if (tally.times == 0) return;
        const std::uint32_t near = channel(tally.pair, 0), mean = channel(tally.pair, 1), tier = channel(tally.pair, 2);
        for (std::uint32_t raise = 0; tier < last_tier && raise < raises.size(); ++raise)
            raised_[tier][raise].add(near, Choice{tier, raise}.alpha(mean, tier, threshold), threshold, tally.times);
        if (tier == 0 || near < threshold) return;
        left_[tier][0].add(near, mean, threshold, tally.times);
        left_[tier][1].add(near, 0, threshold, tally.times);
    }

    std::array<std::array<Counts, raises.size()>, last_tier + 1> raised_{};
    std::array<std::array<Counts, 2>, last_tier + 1> left_{};
};

/// Predicts what a Choice draws under a filter that blends inside a level. Each choice must then be sampled, though
/// only where it can change the result.
class BilinearView {
public:
    BilinearView(const Image& near, const Image& far, std::span<const std::uint8_t> tiers, std::uint32_t threshold)
        : samples(grid_for(near).area()), threshold_(threshold) {
        const Size grid = grid_for(near);
        for (std::uint32_t y = 0; y < grid.height; ++y) {
            for (std::uint32_t x = 0; x < grid.width; ++x) {
                Sample sample;
                each_tap(x, y, grid, near.size(), [&](std::size_t, std::uint32_t at, std::uint32_t weight) {
                    sample.near += weight * alpha_of(near.data()[at]);
                });
                bool settled = true;
                each_tap(x, y, grid, far.size(), [&](std::size_t tap, std::uint32_t at, std::uint32_t weight) {
                    sample.far[tap] = {base::u8(alpha_of(far.data()[at])), tiers[at],
                                       static_cast<std::uint16_t>(weight)};
                    settled = settled && sample.far[tap].mean % 255 == 0;
                });
                settled ? add(sample, {}, settled_) : open_.push_back(sample);
            }
        }
    }

    Counts drawn(const Choice& choice) const {
        Counts sum = settled_;
        for (const Sample& sample : open_) add(sample, choice, sum);
        return sum;
    }

    const std::uint64_t samples;

private:
    struct Tap {
        std::uint8_t mean, tier;
        std::uint16_t weight;  ///< four of them sum to 256
    };
    struct Sample {
        std::uint32_t near = 0;
        std::array<Tap, 4> far{};
    };

    /// Returns how many samples to take across and down. A small level is mostly slopes, so it needs samples between
    /// its texels.
    static Size grid_for(const Image& near) {
        const std::uint32_t scale = near.size().area() <= 16 * 16 ? 4 : near.size().area() <= 64 * 64 ? 2 : 1;
        return {scale * near.width(), scale * near.height()};
    }

    /// Visits the four texels that a sample blends, with their weights. The tile repeats, as blocks do.
    template <class Visit>
    static void each_tap(std::uint32_t x, std::uint32_t y, Size grid, Size level, const Visit& visit) {
        const std::uint32_t u = (2 * x + 1) * 8 * level.width / grid.width + 16 * level.width - 8;
        const std::uint32_t v = (2 * y + 1) * 8 * level.height / grid.height + 16 * level.height - 8;
        for (std::uint32_t tap = 0; tap < 4; ++tap) {
            visit(tap, (v / 16 + tap / 2) % level.height * level.width + (u / 16 + tap % 2) % level.width,
                  (tap % 2 != 0 ? u % 16 : 16 - u % 16) * (tap / 2 != 0 ? v % 16 : 16 - v % 16));
        }
    }

    void add(const Sample& sample, const Choice& choice, Counts& counts) const {
        std::uint32_t far = 0;
        for (const Tap& tap : sample.far) far += tap.weight * choice.alpha(tap.mean, tap.tier, threshold_);
        counts.add((sample.near + 128) / 256, (far + 128) / 256, threshold_);
    }

    std::uint32_t threshold_;
    Counts settled_;
    std::vector<Sample> open_;
};

/// Returns the choice whose share of drawn samples strays least from `drawn` / `area`, among those that leave the
/// fewest distances with nothing drawn. In a tie, the one that changes least wins.
template <class View>
Choice best_choice(const View& view, std::uint64_t drawn, std::uint64_t area, Size far, bool binary) {
    const std::uint64_t wanted = 16 * drawn * view.samples / area;
    Choice best;
    std::uint64_t least = UINT64_MAX;
    std::ptrdiff_t fewest_gaps = PTRDIFF_MAX;
    const auto draws_enough = [&](const Choice& choice) {
        const Counts counts = view.drawn(choice);
        std::uint64_t error = 0;
        for (const std::uint64_t count : counts.drawn) {
            const std::uint64_t miss = std::max(16 * count, wanted) - std::min(16 * count, wanted);
            // A large miss is seen, and many small ones are not.
            error += miss + 8 * (miss - std::min(miss, 2 * wanted / 5));
        }
        const std::ptrdiff_t gaps = drawn > 0 && far.area() > 1 ? std::ranges::count(counts.drawn, 0U) : 0;
        if (std::pair(gaps, error) < std::pair(fewest_gaps, least))
            std::tie(fewest_gaps, least, best) = std::tuple(gaps, error, choice);
        return gaps == 0 && 16ULL * std::ranges::min(counts.drawn) >= wanted;
    };
    // Past a choice that draws enough at every distance, more tiers or a higher raise can only stray further.
    std::uint32_t raise_limit = u32(raises.size());
    for (std::uint32_t tiers = 0; tiers < last_tier; ++tiers) {
        // The smallest levels are seen alone from there on, and one more texel is too much of them but to close a gap.
        if (far.area() < 16 && fewest_gaps == 0) break;
        for (std::uint32_t raise = binary ? u32(raises.size()) - 1 : 0; raise < raise_limit; ++raise) {
            if (!binary) draws_enough({tiers, raise, false});
            if (draws_enough({tiers, raise, true})) raise_limit = raise;
        }
    }
    return best;
}

}  // namespace

void keep_coverage_between(std::span<Image> levels, const Viewing& viewing) {
    const std::uint32_t threshold = viewing.threshold;
    const std::uint64_t area = levels[0].size().area();
    const std::uint64_t drawn = kernels().count_drawn(levels[0].data(), area, threshold);
    for (std::size_t level = 1; level < levels.size(); ++level) {
        Image& far = levels[level];
        const std::vector<std::uint8_t> tiers = sort_into_tiers(far, threshold);
        const auto choose = [&](const auto& view) {
            return best_choice(view, drawn, area, far.size(), viewing.binary);
        };
        const Choice choice = viewing.filter == MipFilter::linear_mipmap_linear
                                  ? choose(BilinearView(levels[level - 1], far, tiers, threshold))
                                  : choose(NearestView(levels[level - 1], far, tiers, threshold));
        for (std::size_t at = 0; at < tiers.size(); ++at)
            far.data()[at] = with_alpha(far.data()[at], choice.alpha(alpha_of(far.data()[at]), tiers[at], threshold));
    }
}

}  // namespace atlasbake::image
