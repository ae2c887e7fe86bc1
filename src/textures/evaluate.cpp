#include "textures/evaluate.hpp"

#include <mutex>

#include "base/hash.hpp"
#include "textures/frame_maker.hpp"

namespace atlasbake::textures {
namespace {

static_assert(static_cast<int>(Alpha::translucent) == static_cast<int>(image::AlphaClass::translucent));
static_assert(static_cast<int>(Map::specular) == static_cast<int>(image::Content::specular));

/// Returns, for each step, the first step at which every part shows the same frame.
std::vector<std::uint32_t> first_equal_steps(const Picture& picture, std::size_t steps) {
    if (steps == 1) return {0};
    std::map<std::vector<std::uint32_t>, std::uint32_t> seen;
    std::vector<std::uint32_t> firsts;
    for (std::uint32_t step = 0; step < steps; ++step) {
        std::vector<std::uint32_t> shown;
        for (const SourceImage& part : picture.parts) shown.push_back(part.frames[step]);
        if (picture.cut) shown.push_back(picture.cut->steps[step].frame);
        firsts.push_back(seen.try_emplace(shown, step).first->second);
    }
    return firsts;
}

/// Holds what dedupe and the alpha class need to know of a frame, which a cache can give without decoding.
struct FrameFacts {
    std::uint64_t hash = 0;
    image::AlphaCounts counts;
};

/// A smaller frame is not cached, since decoding it is as quick as asking the cache.
constexpr std::uint64_t least_cached_texels = 64 * 64;

void evaluate_color(const Resolved& texture, FrameMaker& maker, FramePool& pool, Cache* cache,
                    EvaluatedTexture& result) {
    const config::TextureSettings& settings = texture.settings;
    const Picture& picture = *texture.color();
    const std::vector<std::uint32_t> firsts = first_equal_steps(picture, texture.ticks.size());
    std::vector<FrameFacts> facts(firsts.size());
    const base::ByteView stored = base::bytes_of(facts.data(), facts.size());
    const auto source = picture.size.area() >= least_cached_texels ? maker.key_of(picture) : std::nullopt;
    const std::uint64_t key = source ? base::Digest().add(Work::frames, *source, settings.fill).value() : 0;
    std::string cached;
    const bool is_known = source && cache->find(Work::frames, key, cached) && cached.size() == stored.size();
    if (is_known) std::memcpy(static_cast<void*>(facts.data()), cached.data(), cached.size());
    if (source && !is_known) maker.forget();

    std::vector<bool> has_alpha(firsts.size());
    image::AlphaCounts total;
    for (std::uint32_t step = 0; step < firsts.size(); ++step) {
        if (firsts[step] != step) continue;
        image::AlphaCounts& counts = facts[step].counts;
        if (is_known) {
            result.steps[step].frames[0] = pool.promise(facts[step].hash, picture, step);
        } else {
            image::Image& frame = maker.make(picture, step);
            counts = image::kernels().count_alpha(frame.data(), frame.size().area());
            if (counts.opaque != counts.texels && settings.fill)
                image::kernels().clear_hidden(frame.data(), frame.size().area());
            facts[step].hash = (result.steps[step].frames[0] = pool.intern(frame, picture, step))->hash;
        }
        has_alpha[step] = counts.opaque != counts.texels;
        total += counts;
        ++result.frames;
    }
    // A file with a flaw is decoded every time, so that the flaw is told every time.
    if (source && !is_known && !maker.met_flaws) cache->keep(key, base::as_text(stored));

    const auto seen = static_cast<Alpha>(image::classify(total));
    result.alpha = settings.alpha.value_or(seen == Alpha::opaque ? seen : settings.alpha_hint.value_or(seen));
    for (std::size_t step = 0; step < firsts.size(); ++step) {
        TileContent& content = result.steps[step];
        content.frames[0] = result.steps[firsts[step]].frames[0];
        // Rules that cannot touch an opaque frame are left out, so that they do not keep it from being shared.
        if (!has_alpha[firsts[step]]) continue;
        content.cutoff = result.alpha == Alpha::cutout ? settings.alpha_cutoff : 0;
        content.coverage = content.cutoff != 0 && settings.coverage;
        content.binary = content.cutoff != 0 && settings.binary;
        content.fill = settings.fill;
    }
}

EvaluatedTexture evaluate_one(const Resolved& texture, const EvaluateOptions& options, FrameMaker& maker,
                              FramePool& pool) {
    const TileContent blank{.wrap = texture.settings.edge == Edge::wrap};
    EvaluatedTexture result{Alpha::opaque, std::vector(texture.ticks.size(), blank)};
    if (texture.color()) evaluate_color(texture, maker, pool, options.cache, result);
    for (std::size_t map = 1; map < texture.pictures.size(); ++map) {
        if (!texture.pictures[map]) continue;
        const Picture& picture = *texture.pictures[map];
        const std::vector<std::uint32_t> firsts = first_equal_steps(picture, texture.ticks.size());
        for (std::uint32_t step = 0; step < firsts.size(); ++step) {
            result.steps[step].frames[map] = firsts[step] != step
                                                 ? result.steps[firsts[step]].frames[map]
                                                 : pool.intern(maker.make(picture, step), picture, step);
        }
    }
    return result;
}

}  // namespace

image::PixelRules TileContent::rules(Map map) const {
    if (map != Map::color) return {static_cast<image::Content>(map)};
    const image::Cutoff test(cutoff);
    return {image::Content::color,
            coverage ? std::optional(test) : std::nullopt,
            fill,
            {.threshold = test.threshold, .binary = binary}};
}

Evaluated evaluate(const std::vector<Resolved>& textures, const packs::Stack& stack, const EvaluateOptions& options,
                   const base::Workers& workers) {
    std::uint64_t source_bytes = 0;
    for (const Resolved& texture : textures)
        source_bytes += texture.color() ? 4 * texture.color()->size.area() * texture.ticks.size() : 0;
    Evaluated result{
        std::make_unique<FramePool>(options.most_bytes_held, source_bytes < (1 << 20) ? source_bytes : 16 << 20),
        std::vector<EvaluatedTexture>(textures.size())};
    SharedImages shared = share_images(textures, options.most_bytes_held / 4);
    FileHashes hashes;
    std::vector<FrameMaker> makers;
    while (makers.size() < workers.count())
        makers.emplace_back(stack, &shared, options.cache != nullptr ? &hashes : nullptr);
    std::mutex mutex;
    workers.for_each("decoding", textures.size(), [&](std::size_t index, std::size_t worker) {
        try {
            result.textures[index] = evaluate_one(textures[index], options, makers[worker], *result.pool);
        } catch (const BrokenFile& failure) {
            const std::lock_guard lock(mutex);
            result.broken.try_emplace(index, failure.file, failure.diagnostic);
        }
    });
    for (const FrameMaker& maker : makers) result.flaws.append(maker.flaws);
    return result;
}

}  // namespace atlasbake::textures
