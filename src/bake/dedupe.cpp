#include "bake/dedupe.hpp"

#include <numeric>

#include "base/strings.hpp"

namespace atlasbake::bake {
namespace {

using base::cat;
using base::u32;
using base::u8;

// What a texel of the animation map can hold.
constexpr std::uint32_t most_map_frames = 127;
constexpr std::uint32_t most_map_ticks = 255;
constexpr std::uint32_t last_map_tile = 65535;
constexpr std::uint32_t map_interpolates = 128;

/// The map has one frame time, so a longer step becomes several equal frames.
struct EvenTiming {
    std::uint64_t frames = 0;
    std::uint32_t ticks = 0;

    explicit EvenTiming(const std::vector<DecodedStep>& steps) {
        for (const DecodedStep& step : steps) ticks = std::gcd(ticks, step.ticks);
        for (const DecodedStep& step : steps) frames += ticks != 0 ? step.ticks / ticks : 1;
    }

    bool fits() const { return frames <= most_map_frames && ticks <= most_map_ticks; }
};

class Numberer {
public:
    explicit Numberer(Tiling& tiling) : tiling_(tiling) { shared_.reserve(2 * tiling.textures.size()); }

    std::uint32_t next() const { return u32(tiling_.tiles.size()); }

    /// A new tile, which no other step will be given unless `open`.
    std::uint32_t own(const TileContent& content, std::uint32_t texture, bool open) {
        if (open) shared_.try_emplace(content, next());
        tiling_.tiles.push_back(content);
        tiling_.owners.push_back(texture);
        return next() - 1;
    }

    std::uint32_t share(const TileContent& content, std::uint32_t texture) {
        const auto known = shared_.find(content);
        return known != shared_.end() ? known->second : own(content, texture, true);
    }

private:
    struct Hash {
        std::size_t operator()(const TileContent& content) const {
            std::uint64_t mixed = 0;
            for (const StoredFrame* frame : content.frames) mixed = 3 * mixed + (frame != nullptr ? frame->hash : 0);
            return mixed;
        }
    };

    Tiling& tiling_;
    std::unordered_map<TileContent, std::uint32_t, Hash> shared_;
};

void add_run(const DecodedTexture& texture, std::uint32_t id, bool interpolate, Numberer& numberer,
             TiledTexture& tiled) {
    const EvenTiming timing(texture.steps);
    const std::uint32_t second = numberer.next();
    tiled.animation_map_texel = {u8(timing.frames + (interpolate ? map_interpolates : 0)), u8(timing.ticks), u8(second),
                                 u8(second >> 8)};
    for (std::size_t index = 0; index < texture.steps.size(); ++index) {
        const DecodedStep& step = texture.steps[index];
        if (index > 0) tiled.steps.push_back({numberer.next(), step.ticks});
        for (std::uint32_t copy = index == 0 ? 1 : 0; copy < step.ticks / timing.ticks; ++copy)
            numberer.own(step.content, id, false);
    }
}

}  // namespace

Tiling dedupe(const packs::Stack& stack, const std::vector<Recipe>& recipes, const Decoded& decoded,
              const Options& options, base::Diagnostics& diagnostics) {
    Tiling tiling;
    tiling.textures.resize(decoded.textures.size());
    Numberer numberer(tiling);
    const auto mapped = [&](const DecodedTexture& texture) {
        return options.animation_map && texture.steps.size() > 1;
    };

    for (std::uint32_t id = 0; id < decoded.textures.size(); ++id) {
        const DecodedTexture& texture = decoded.textures[id];
        const DecodedStep& first = texture.steps[0];
        // The animation map animates whatever shows a first cell, so nothing else may show it.
        const bool exclusive = mapped(texture) && EvenTiming(texture.steps).fits();
        const std::uint32_t tile = exclusive || options.dedupe_by_name ? numberer.own(first.content, id, !exclusive)
                                                                       : numberer.share(first.content, id);
        tiling.textures[id].steps.push_back({tile, first.ticks});
    }

    for (std::uint32_t id = 0; id < decoded.textures.size(); ++id) {
        const DecodedTexture& texture = decoded.textures[id];
        if (mapped(texture)) {
            const EvenTiming timing(texture.steps);
            if (timing.fits() && numberer.next() <= last_map_tile) {
                add_run(texture, id, recipes[id].color()->playback.interpolate, numberer, tiling.textures[id]);
                continue;
            }
            const packs::FileRef file = recipes[id].color()->file;
            const std::string& name = stack.file(file).name;
            const std::string need = timing.fits()
                                         ? cat("tile ", numberer.next())
                                         : cat(timing.frames, " frames of ", base::counted(timing.ticks, "tick"));
            diagnostics.emplace_back(base::Code::animation_map_overflow, stack.place(file),
                                     cat(base::quote(name), " needs ", need,
                                         " and stays still in the animation map, which holds 127 frames, 255 ticks and "
                                         "tile 65535; simplify it, or use the lookup texture"),
                                     name);
        }
        for (const DecodedStep& step : std::span(texture.steps).subspan(1))
            tiling.textures[id].steps.push_back({numberer.share(step.content, id), step.ticks});
    }
    return tiling;
}

}  // namespace atlasbake::bake
