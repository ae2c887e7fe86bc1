// Compiles the kernels once per instruction set, and picks one at run time.
#include "image/kernels.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "image/bc7_tables.hpp"
#include "image/srgb.hpp"

// Two x86 sets beside the baseline are enough, and every 64-bit Arm has NEON. The BC7 kernels need vectors of a known
// size, which rules out SVE. MinGW does not align its stack for AVX2.
#if defined(__MINGW32__) && !defined(__clang__)
#define HWY_DISABLED_TARGETS (~(HWY_SCALAR | HWY_EMU128 | HWY_SSE4))
#elif defined(__aarch64__) || defined(_M_ARM64)
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#define HWY_COMPILE_ONLY_STATIC
#else
#define HWY_DISABLED_TARGETS (~(HWY_SCALAR | HWY_EMU128 | HWY_SSE4 | HWY_AVX2))
#endif
#define HWY_IS_DEBUG_BUILD 0  // its assertions would slow the kernels
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>
#include <hwy/targets.h>

#include "image/kernels_bc7_line-inl.hpp"
#include "image/kernels_bc7_modes-inl.hpp"
#include "image/kernels_bc7_partitions-inl.hpp"
#include "image/kernels_mips-inl.hpp"
#include "image/kernels_png-inl.hpp"
// This one builds on the alpha kernels.
#include "image/kernels_fill-inl.hpp"

namespace atlasbake::image::HWY_NAMESPACE {

Kernels make_kernels() {
    return {hwy::TargetName(HWY_TARGET),
            unfilter,
            rgb_to_rgba,
            count_alpha,
            count_drawn,
            clear_hidden,
            fill_hidden,
            sum_texels,
            sum_sums,
            resolve_sums,
            try_bc7,
            rank_partitions};
}

}  // namespace atlasbake::image::HWY_NAMESPACE

#if HWY_ONCE
namespace atlasbake::image {
namespace {

std::vector<Kernels> find_kernels() {
    std::vector<Kernels> found;
#if HWY_TARGETS & HWY_AVX2
    if ((hwy::SupportedTargets() & HWY_AVX2) != 0) found.push_back(N_AVX2::make_kernels());
#endif
#if HWY_TARGETS & HWY_SSE4
    if ((hwy::SupportedTargets() & HWY_SSE4) != 0) found.push_back(N_SSE4::make_kernels());
#endif
    // What the compiler may assume anyway: NEON on 64-bit Arm, and scalar code on x86.
    found.push_back(HWY_STATIC_DISPATCH(make_kernels)());
    return found;
}

const Kernels* override_kernels = nullptr;

}  // namespace

std::span<const Kernels> available_kernels() {
    static const std::vector<Kernels> found = find_kernels();
    return found;
}

const Kernels& kernels() {
    return override_kernels != nullptr ? *override_kernels : available_kernels().front();
}

void use_kernels(const Kernels& choice) {
    override_kernels = &choice;
}

}  // namespace atlasbake::image
#endif
