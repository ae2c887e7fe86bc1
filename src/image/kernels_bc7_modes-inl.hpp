// Tries a BC7 mode, as one or more line fits. kernels.cpp includes this once per instruction set.

HWY_BEFORE_NAMESPACE();
namespace atlasbake::image::HWY_NAMESPACE {

/// Holds one trial's result in every lane, in the form of bc7::Fields.
struct Attempt {
    HWY_INLINE Attempt() {}
    Whole endpoints[6], indices[4];
    Real error;
};

HWY_INLINE void keep_lower(LineFit& fit, const LineFit& other) {
    const auto lower = hn::RebindMask(Wholes(), other.error < fit.error);
    for (std::size_t half = 0; half < 2; ++half) {
        fit.ends[half] = hn::IfThenElse(lower, other.ends[half], fit.ends[half]);
        fit.indices[half] = hn::IfThenElse(lower, other.indices[half], fit.indices[half]);
    }
    fit.error = hn::Min(fit.error, other.error);
}

/// Fits mode 4 or 5: three channels on one line, and the fourth on its own. With `try_extremes`, that one also tries
/// its lowest and highest value as ends, which in mode 5 keeps every AlphaRange. Returns false if a lane left one.
HWY_INLINE bool fit_two_planes(const bc7::Trial& trial, LineProblem problem, bool try_extremes, Attempt& attempt) {
    const bc7::Mode& mode = bc7::modes[trial.mode];
    if (trial.rotation != 0) std::swap(problem.planes[3], problem.planes[trial.rotation - 1]);
    problem.alpha = trial.opaque || trial.rotation == 0 ? 4 : trial.rotation - 1U;
    problem.index_bits = trial.selector != 0 ? mode.second_index_bits : mode.index_bits;
    const LineFit color = fit_line<3, false>(problem);

    problem.planes[0] = problem.planes[3];
    problem.alpha = trial.opaque || trial.rotation != 0 ? 4 : 0;
    problem.index_bits = trial.selector != 0 ? mode.index_bits : mode.second_index_bits;
    problem.endpoint_bits = mode.alpha_bits;
    LineFit single = fit_line<1, false>(problem);
    if (try_extremes) {
        problem.refits = 0;
        keep_lower(single, fit_line<1, false>(problem));
    }

    for (std::size_t half = 0; half < 2; ++half) {
        attempt.endpoints[half] = color.ends[half] | hn::ShiftLeft<24>(single.ends[half]);
        attempt.indices[half] = color.indices[half];
        attempt.indices[2 + half] = single.indices[half];
    }
    attempt.error = color.error + single.error;
    return hn::AllTrue(Reals(), single.error < real(alpha_penalty));
}

/// Fits any other mode, with a line for each subset.
HWY_INLINE void fit_subsets(const bc7::Trial& trial, LineProblem problem, std::span<bc7::Job* const> jobs,
                            Attempt& attempt) {
    const bc7::Mode& mode = bc7::modes[trial.mode];
    problem.odd_only = trial.opaque && mode.alpha_bits != 0;  // alpha 255 is odd
    problem.alpha = trial.opaque ? 4 : 3;
    Real members[16];
    problem.members = members;
    for (std::size_t subset = 0; subset < mode.subsets; ++subset) {
        LineFit fit;
        if (mode.subsets == 1) {
            fit = trial.opaque ? fit_line<3, false>(problem) : fit_line<4, false>(problem);
        } else {
            HWY_ALIGN std::int32_t masks[lanes];
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const std::size_t partition = jobs[std::min(lane, jobs.size() - 1)]->partitions[trial.rank];
                masks[lane] = static_cast<std::int32_t>(bc7::subset_masks[mode.subsets - 1][partition][subset]);
            }
            for (std::size_t at = 0; at < 16; ++at) {
                members[at] = hn::BitCast(
                    Reals(), hn::VecFromMask(Wholes(), hn::TestBit(hn::Load(Wholes(), masks), whole(1 << at))));
            }
            fit = trial.opaque ? fit_line<3, true>(problem) : fit_line<4, true>(problem);
        }
        for (std::size_t half = 0; half < 2; ++half) {
            attempt.endpoints[2 * subset + half] =
                fit.ends[half] | whole(problem.odd_only ? static_cast<std::int32_t>(alpha_mask) : 0);
            attempt.indices[half] = attempt.indices[half] | fit.indices[half];
        }
        attempt.error = attempt.error + fit.error;
    }
}

HWY_INLINE void keep_better(const bc7::Trial& trial, const Attempt& attempt, std::span<bc7::Job* const> jobs) {
    HWY_ALIGN float errors[lanes];
    HWY_ALIGN std::uint32_t endpoints[6][lanes], indices[4][lanes];
    const hn::RebindToUnsigned<Reals> d;
    hn::Store(attempt.error, Reals(), errors);
    for (std::size_t n = 0; n < 6; ++n) hn::Store(hn::BitCast(d, attempt.endpoints[n]), d, endpoints[n]);
    for (std::size_t n = 0; n < 4; ++n) hn::Store(hn::BitCast(d, attempt.indices[n]), d, indices[n]);
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
        bc7::Job& job = *jobs[lane];
        if (errors[lane] >= job.error) continue;
        job.error = errors[lane];
        job.best.mode = trial.mode;
        job.best.partition = bc7::modes[trial.mode].subsets > 1 ? job.partitions[trial.rank] : 0;
        job.best.rotation = trial.rotation;
        job.best.selector = trial.selector;
        for (std::size_t n = 0; n < 6; ++n) job.best.endpoints[n] = endpoints[n][lane];
        for (std::size_t n = 0; n < 2; ++n)
            job.best.indices[n] = indices[2 * n][lane] | std::uint64_t{indices[2 * n + 1][lane]} << 32;
    }
}

inline void try_bc7(const bc7::Trial& trial, std::span<bc7::Job* const> jobs) {
    const bc7::Mode& mode = bc7::modes[trial.mode];
    Batch batch;
    LineProblem problem{{batch.planes[0], batch.planes[1], batch.planes[2], batch.planes[3]}};
    problem.endpoint_bits = mode.color_bits + (mode.parity == bc7::Parity::none ? 0 : 1);
    problem.index_bits = mode.index_bits;
    problem.parity = mode.parity;
    problem.threshold = static_cast<float>(trial.threshold);
    problem.refits = trial.refits;
    // One alpha out of range makes a whole group try its extremes, so the group's size must not follow the processor.
    constexpr std::size_t group_size = 8;
    static_assert(group_size % lanes == 0);
    for (; !jobs.empty(); jobs = jobs.subspan(std::min(group_size, jobs.size()))) {
        const std::size_t batches = base::divide_up(std::min(group_size, jobs.size()), lanes);
        const auto some = [&](std::size_t n) {
            return jobs.subspan(n * lanes, std::min(lanes, jobs.size() - n * lanes));
        };
        Attempt attempts[group_size / lanes];
        for (const bool try_extremes : {false, true}) {
            bool kept = true;
            for (std::size_t n = 0; n < batches; ++n) {
                load_batch(some(n), batch);
                for (Whole& end : attempts[n].endpoints) end = whole(0);
                for (Whole& half : attempts[n].indices) half = whole(0);
                attempts[n].error = real(0);
                if (mode.second_index_bits == 0) fit_subsets(trial, problem, some(n), attempts[n]);
                if (mode.second_index_bits != 0) kept &= fit_two_planes(trial, problem, try_extremes, attempts[n]);
            }
            if (kept) break;
        }
        for (std::size_t n = 0; n < batches; ++n) keep_better(trial, attempts[n], some(n));
    }
}

}  // namespace atlasbake::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
