#include "textures/dedupe.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "textures/tile_reader.hpp"

namespace atlasbake::textures {
namespace {

using base::u32;
using base::u8;

// What a texel of the animation map can hold.
constexpr std::uint32_t most_map_frames = 127;
constexpr std::uint32_t most_map_ticks = 255;
constexpr std::uint32_t last_map_tile = 65535;
constexpr std::uint32_t map_interpolates = 128;

/// An animation as the animation map holds it. The map has one frame time, so a longer step becomes several equal
/// frames.
struct EvenTiming {
    std::uint64_t frames = 0;
    std::uint32_t ticks = 0;

    explicit EvenTiming(const std::vector<std::uint32_t>& steps) {
        for (const std::uint32_t length : steps) ticks = std::gcd(ticks, length);
        for (const std::uint32_t length : steps) frames += ticks != 0 ? length / ticks : 1;
    }

    bool fits() const { return frames <= most_map_frames && ticks <= most_map_ticks; }
};

/// Holds a tile for every step of every texture in order, and for each the index of the first that looks the same.
struct StepTiles {
    std::vector<Tile> tiles;
    std::vector<std::uint32_t> first_equal;
};

StepTiles compare_steps(const Evaluated& evaluated, const packs::Stack& stack, base::Size size,
                        const DedupeOptions& sharing, const base::Workers& workers) {
    StepTiles all;
    all.tiles.reserve(std::transform_reduce(evaluated.textures.begin(), evaluated.textures.end(), std::size_t{0},
                                            std::plus(),
                                            [](const EvaluatedTexture& texture) { return texture.steps.size(); }));
    for (std::uint32_t index = 0; index < evaluated.textures.size(); ++index) {
        for (const TileContent& content : evaluated.textures[index].steps) {
            const bool keeps_size = sharing.own_size_up_to != 0 && content.frames[0] != nullptr;
            all.tiles.push_back(
                {content, 0, index, keeps_size ? halved_to(content.frames[0]->size, sharing.own_size_up_to) : size});
            all.tiles.back().content.wrap &= sharing.has_gutters;
        }
    }
    const std::size_t map_count = sharing.maps ? 3 : 1;
    std::vector<TileReader> readers;
    while (readers.size() < 2 * workers.count()) readers.emplace_back(stack);
    const auto digest = [](const TileContent& content, std::array<std::uint64_t, 3> frames) {
        base::Digest sum;
        sum.add(frames[0], frames[1], frames[2], content.cutoff, content.coverage, content.fill, content.wrap);
        if (content.binary) sum.add(content.binary);  // only then, so that stored hashes stay comparable
        return sum.value();
    };
    workers.for_each("comparing", all.tiles.size(), [&](std::size_t index, std::size_t worker) {
        std::array<std::uint64_t, 3> frames{};
        for (std::size_t map = 0; map < map_count; ++map)
            frames[map] =
                readers[2 * worker].hash(all.tiles[index].content, static_cast<Map>(map), all.tiles[index].size);
        all.tiles[index].hash = digest(all.tiles[index].content, frames);
        if (sharing.own_size_up_to != 0)
            all.tiles[index].hash =
                base::Digest()
                    .add(all.tiles[index].hash, all.tiles[index].size.width, all.tiles[index].size.height)
                    .value();
    });

    std::unordered_map<std::uint64_t, std::uint32_t> by_hash(all.tiles.size());
    std::vector<std::uint32_t> unsure;
    for (std::uint32_t index = 0; index < all.tiles.size(); ++index) {
        all.first_equal.push_back(by_hash.try_emplace(all.tiles[index].hash, index).first->second);
        if (all.tiles[all.first_equal.back()].content != all.tiles[index].content) unsure.push_back(index);
    }
    // Packs come from strangers, so an equal hash is not taken on trust.
    workers.for_each("comparing", unsure.size(), [&](std::size_t job, std::size_t worker) {
        const std::uint32_t index = unsure[job];
        const auto pixels = [&](std::uint32_t tile, std::size_t side, std::size_t map) {
            return readers[2 * worker + side].read(all.tiles[tile].content, static_cast<Map>(map),
                                                   all.tiles[tile].size);
        };
        for (std::size_t map = 0; map < map_count; ++map) {
            if (!std::ranges::equal(pixels(index, 0, map), pixels(all.first_equal[index], 1, map)))
                all.first_equal[index] = index;
        }
    });
    return all;
}

class TileNumberer {
public:
    TileNumberer(StepTiles steps, std::vector<Tile>& tiles)
        : steps_(std::move(steps)), shared_(steps_.tiles.size(), none), tiles_(tiles) {
        tiles_.reserve(shared_.size());
    }

    std::uint32_t next() const { return u32(tiles_.size()); }

    /// Gives a step a new tile. Later equal steps may share that tile only if `is_shareable` is set.
    std::uint32_t new_tile(std::size_t step, bool is_shareable) {
        std::uint32_t& shared = shared_[steps_.first_equal[step]];
        if (is_shareable && shared == none) shared = next();
        tiles_.push_back(steps_.tiles[step]);
        return next() - 1;
    }

    std::uint32_t shared_tile(std::size_t step) {
        const std::uint32_t shared = shared_[steps_.first_equal[step]];
        return shared != none ? shared : new_tile(step, true);
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    StepTiles steps_;
    std::vector<std::uint32_t> shared_;
    std::vector<Tile>& tiles_;
};

/// Gives an animation's later frames consecutive tiles, as the animation map needs. `first` is the index of its first
/// step in StepTiles.
void add_run(const Resolved& texture, std::size_t first, TileNumberer& numberer, TiledTexture& tiled) {
    const EvenTiming timing(texture.ticks);
    const std::uint32_t second = numberer.next();
    tiled.animation_map_texel = {u8(timing.frames + (texture.interpolate ? map_interpolates : 0)), u8(timing.ticks),
                                 u8(second), u8(second >> 8)};
    for (std::size_t step = 0; step < texture.ticks.size(); ++step) {
        if (step > 0) tiled.steps.push_back({numberer.next(), texture.ticks[step]});
        for (std::uint32_t copy = step == 0 ? 1 : 0; copy < texture.ticks[step] / timing.ticks; ++copy)
            numberer.new_tile(first + step, false);
    }
}

base::Diagnostic overflow(const Resolved& texture, std::uint32_t tile, const packs::Stack& stack) {
    const EvenTiming timing(texture.ticks);
    const std::string name = texture.pack() != no_pack ? stack.file(*texture.color()->main_file()).name : "";
    const std::string need = timing.fits()
                                 ? base::format("tile {}", tile)
                                 : base::format("{} frames of {}", timing.frames, base::counted(timing.ticks, "tick"));
    return {base::Code::animation_map_overflow, texture.place(stack),
            base::format("{} needs {} and stays still in the animation map, which holds 127 frames, 255 ticks and tile "
                         "65535; simplify it, or use the lookup texture",
                         base::quote(name), need),
            name};
}

}  // namespace

base::Size halved_to(base::Size size, std::uint32_t most) {
    while (std::max(size.width, size.height) > most) size = size.at_level(1);
    return size;
}

Tiling dedupe(const std::vector<Resolved>& textures, const Evaluated& evaluated, const packs::Stack& stack,
              base::Size size, const DedupeOptions& sharing, const base::Workers& workers) {
    Tiling tiling{size, {}, std::vector<TiledTexture>(textures.size()), {}};
    TileNumberer numberer(compare_steps(evaluated, stack, size, sharing, workers), tiling.tiles);
    const auto mapped = [&](const Resolved& texture) { return sharing.animation_map && texture.ticks.size() > 1; };
    const bool by_name = !sharing.first_tiles.empty();

    for (std::size_t index = 0, first = 0; index < textures.size(); first += textures[index++].ticks.size()) {
        while (by_name && numberer.next() < sharing.first_tiles[index]) numberer.new_tile(0, true);
        // The animation map animates whatever shows a first cell, so nothing else may show it.
        const bool exclusive = mapped(textures[index]) && EvenTiming(textures[index].ticks).fits();
        const std::uint32_t tile =
            exclusive || by_name ? numberer.new_tile(first, !exclusive) : numberer.shared_tile(first);
        tiling.textures[index].steps.push_back({tile, textures[index].ticks[0]});
    }

    for (std::size_t index = 0, first = 0; index < textures.size(); first += textures[index++].ticks.size()) {
        const Resolved& texture = textures[index];
        if (mapped(texture) && EvenTiming(texture.ticks).fits() && numberer.next() <= last_map_tile) {
            add_run(texture, first, numberer, tiling.textures[index]);
            continue;
        }
        if (mapped(texture)) tiling.diagnostics.add(overflow(texture, numberer.next(), stack));
        for (std::size_t step = 1; step < texture.ticks.size(); ++step)
            tiling.textures[index].steps.push_back({numberer.shared_tile(first + step), texture.ticks[step]});
    }
    return tiling;
}

}  // namespace atlasbake::textures
