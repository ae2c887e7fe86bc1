// Which trials a block gets. The kernels run them.
#include <iterator>

#include "image/bc7.hpp"
#include "image/bc7_tables.hpp"
#include "image/kernels.hpp"

namespace atlasbake::image::bc7 {
namespace {

/// One step of the search. Blocks whose squared error is still above `error` try a mode, with their `ranks` likeliest
/// partitions or with each rotation whose bit is set in `rotations`.
struct Stage {
    float error;
    std::uint8_t mode;
    std::uint8_t ranks = 1, rotations = 1, selector = 0;
};

// Tuned on photographic 256 px textures for the most decibels per second; docs/performance.md has the result.
// Blocks with alpha always try mode 5 without rotation, the one trial that cannot leave an AlphaRange.
constexpr Stage fast_opaque[] = {{0, 6}, {350, 1}, {2000, 2}};
constexpr Stage fast_alpha[] = {{0, 5}, {200, 4}, {200, 4, 1, 1, 1}, {600, 7}};
constexpr Stage best_opaque[] = {{0, 6},         {0, 5, 1, 15},     {0, 1, 8},  {0, 3, 8},
                                 {16, 4, 1, 14}, {16, 4, 1, 14, 1}, {16, 2, 8}, {16, 0, 4}};
constexpr Stage best_alpha[] = {{0, 5, 1, 15}, {0, 6}, {0, 4, 1, 15}, {0, 4, 1, 15, 1}, {0, 7, 8}};

/// Encodes a block of one colour exactly. Mode 5 has any colour a third of the way between two neighbouring endpoints.
Fields flat_block(Texel color) {
    Fields fields{5, 0, 0, 0, {color & alpha_mask, color & alpha_mask}, {0x1111111111111111, 0}};
    for (std::size_t c = 0; c < 3; ++c) {
        const std::uint32_t value = channel(color, c);
        fields.endpoints[0] |= value / 2 << (8 * c);
        fields.endpoints[1] |= (value < 128 ? value + 1 : value - 1) / 2 << (8 * c);
    }
    return fields;
}

void run_stages(std::span<const Stage> stages, Trial trial, const std::vector<Job*>& jobs) {
    const Kernels& kernel = kernels();
    std::vector<Job*> chosen;
    const Mode* ranked_for = nullptr;
    float ranked_above = 0;
    for (const Stage& stage : stages) {
        chosen.clear();
        std::copy_if(jobs.begin(), jobs.end(), std::back_inserter(chosen),
                     [&](const Job* job) { return job->error > stage.error; });
        const Mode& mode = modes[stage.mode];
        const bool ranked = ranked_for != nullptr && ranked_for->subsets == mode.subsets &&
                            ranked_for->partition_bits == mode.partition_bits && ranked_above <= stage.error;
        if (mode.subsets > 1 && !ranked) {
            kernel.rank_partitions(mode.subsets, 1U << mode.partition_bits, !trial.opaque, chosen);
            ranked_for = &mode;
            ranked_above = stage.error;
        }
        trial.mode = stage.mode;
        trial.selector = stage.selector;
        for (trial.rank = 0; trial.rank < stage.ranks; ++trial.rank) {
            for (trial.rotation = 0; trial.rotation < 4; ++trial.rotation) {
                if ((stage.rotations >> trial.rotation & 1) != 0) kernel.try_bc7(trial, chosen);
            }
        }
    }
}

}  // namespace

void encode(std::span<const BlockTexels> blocks, std::uint32_t threshold, Effort effort, BlockBytes* out) {
    std::vector<Job> jobs(blocks.size());
    std::vector<Job*> opaque;
    std::vector<Job*> with_alpha;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        Job& job = jobs[index];
        job.texels = blocks[index];
        Texel in_all = job.texels[0];
        Texel in_any = in_all;
        for (const Texel value : job.texels) {
            in_all &= value;
            in_any |= value;
        }
        if (in_all == in_any) {
            job.best = flat_block(in_all);
        } else {
            (alpha_of(in_all) == 255 ? opaque : with_alpha).push_back(&job);
        }
    }

    const bool best = effort == Effort::best;
    Trial trial;
    trial.refits = best ? 3 : 1;
    trial.threshold = threshold;
    run_stages(best ? std::span<const Stage>(best_alpha) : fast_alpha, trial, with_alpha);
    trial.opaque = true;
    run_stages(best ? std::span<const Stage>(best_opaque) : fast_opaque, trial, opaque);
    std::transform(jobs.begin(), jobs.end(), out, [](const Job& job) { return pack(job.best); });
}

}  // namespace atlasbake::image::bc7
