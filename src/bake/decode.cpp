#include "bake/decode.hpp"

#include <numeric>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "image/cells.hpp"
#include "image/decode.hpp"
#include "image/material.hpp"

namespace atlasbake::bake {
namespace {

using base::cat;
using base::Code;
using image::Image;
using image::Size;

static_assert(static_cast<int>(Alpha::translucent) == static_cast<int>(image::AlphaClass::translucent));
static_assert(static_cast<int>(Map::specular) == static_cast<int>(image::Content::specular));

std::vector<std::uint32_t> frames_shown(const packs::Playback& playback) {
    std::vector<std::uint32_t> frames;
    for (const auto& step : playback.steps) frames.push_back(step.frame);
    std::sort(frames.begin(), frames.end());
    frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
    return frames;
}

/// The frame of a map to show with each of its texture's steps: the one that its own timing shows as the step begins.
std::vector<std::uint32_t> frames_beside(const packs::Playback& color, const Picture& map) {
    std::vector<std::uint64_t> ends;
    for (const auto& step : map.playback.steps)
        ends.push_back((ends.empty() ? 0 : ends.back()) + std::max(step.ticks, 1U));
    std::vector<std::uint32_t> frames;
    std::uint64_t time = 0;
    for (const auto& step : color.steps) {
        const auto own_step =
            static_cast<std::size_t>(std::upper_bound(ends.begin(), ends.end(), time % ends.back()) - ends.begin());
        frames.push_back(map.follows_color ? step.frame % map.playback.frames : map.playback.steps[own_step].frame);
        time += step.ticks;
    }
    return frames;
}

/// One worker's decoder and memory.
class Cutter {
public:
    Cutter(const packs::Stack& stack, Size tile, FramePool& pool) : stack_(stack), tile_(tile), pool_(pool) {}

    base::Diagnostics diagnostics;
    Rejected rejected;

    /// `blank` has the neutral maps and the layout's edge rule.
    std::optional<DecodedTexture> cut(const Recipe& recipe, TileContent blank) {
        const Picture& color = *recipe.color();
        if (!load(color)) return std::nullopt;
        DecodedTexture texture = cut_color(color, recipe.treatment, blank);
        for (const Map map : {Map::normal, Map::specular}) {
            const auto& picture = recipe.pictures[static_cast<std::size_t>(map)];
            if (picture && load(*picture)) cut_map(*picture, map, frames_beside(color.playback, *picture), texture);
        }
        return texture;
    }

private:
    void report(Code code, const Picture& picture, std::string message) {
        diagnostics.emplace_back(code, stack_.place(picture.file), std::move(message), stack_.file(picture.file).name);
    }

    /// Leaves the picture in whole_.
    bool load(const Picture& picture) {
        std::vector<image::Flaw> flaws;
        base::Diagnostics failures;
        base::attempt(failures, [&] {
            if (picture.bytes.empty()) stack_.read(picture.file, file_, Code::bad_image);
            try {
                decoder_.decode(picture.bytes.empty() ? file_ : picture.bytes, whole_, flaws);
                if (whole_.size() != picture.size)
                    throw image::BadImage("this file changed while it was read; bake again");
            } catch (const image::BadImage& error) {
                base::fail(Code::bad_image, stack_.place(picture.file), error.what());
            }
        });
        if (!failures.empty()) {
            failures[0].subject = stack_.file(picture.file).name;
            rejected.emplace(picture.file, failures[0]);
            return false;
        }

        for (image::Flaw& flaw : flaws) report(flaw.code, picture, std::move(flaw.message));
        const Size frame = picture.frame_size();
        if (std::uint64_t{frame.width} * tile_.height != std::uint64_t{frame.height} * tile_.width) {
            const std::string size = base::dimensions(frame.width, frame.height);
            report(Code::stretched_frame, picture,
                   cat("this ", size, " frame is stretched to the ", base::dimensions(tile_.width, tile_.height),
                       " tile; crop it, exclude it, or bake with --tile-size ", size));
        }
        return true;
    }

    /// A still is worked on where it was decoded.
    Image& frame_of(const Picture& picture, std::uint32_t index) {
        const packs::Playback& cut = picture.playback;
        if (cut.frames == 1) return whole_;
        image::crop(whole_, index % cut.columns * cut.frame_width, index / cut.columns * cut.frame_height,
                    picture.frame_size(), frame_);
        return frame_;
    }

    DecodedTexture cut_color(const Picture& picture, const Treatment& treatment, const TileContent& blank) {
        if (treatment.color_key) image::apply_color_key(whole_, *treatment.color_key);
        if (treatment.tint) image::apply_tint(whole_, *treatment.tint);
        if (treatment.alpha == Alpha::opaque) image::make_opaque(whole_);

        const std::vector<std::uint32_t> shown = frames_shown(picture.playback);
        std::vector<bool> has_alpha(picture.playback.frames);
        image::AlphaCounts total;
        for (const std::uint32_t index : shown) {
            const image::AlphaCounts counts =
                image::kernels().count_alpha(frame_of(picture, index).data(), picture.frame_size().area());
            has_alpha[index] = counts.opaque != counts.texels;
            total += counts;
        }
        DecodedTexture texture{
            treatment.alpha.value_or(static_cast<Alpha>(image::classify(total))), {}, base::u32(shown.size())};

        std::vector<TileContent> contents(picture.playback.frames, blank);
        for (const std::uint32_t index : shown) {
            // Rules that cannot touch an opaque frame are left out, so that they do not keep it from being shared.
            TileContent& content = contents[index];
            content.cutoff = has_alpha[index] && texture.alpha == Alpha::cutout ? treatment.alpha_cutoff : 0;
            content.coverage = content.cutoff != 0 && treatment.coverage;
            content.fill = !has_alpha[index] || treatment.fill;
            Image& frame = frame_of(picture, index);
            mips_.fit(frame, tile_, content.rules(Map::color));
            if (has_alpha[index] && content.fill) image::kernels().clear_hidden(frame.data(), tile_.area());
            content.frames[0] = pool_.intern(frame);
        }
        for (const auto& step : picture.playback.steps) texture.steps.push_back({contents[step.frame], step.ticks});
        return texture;
    }

    void cut_map(const Picture& picture, Map map, const std::vector<std::uint32_t>& frames, DecodedTexture& texture) {
        std::vector<const StoredFrame*> stored(picture.playback.frames);
        for (std::size_t step = 0; step < frames.size(); ++step) {
            TileContent& content = texture.steps[step].content;
            if (stored[frames[step]] == nullptr) {
                Image& frame = frame_of(picture, frames[step]);
                mips_.fit(frame, tile_, content.rules(map));
                stored[frames[step]] = pool_.intern(frame);
            }
            content.frames[static_cast<std::size_t>(map)] = stored[frames[step]];
        }
    }

    const packs::Stack& stack_;
    Size tile_;
    FramePool& pool_;
    image::Decoder decoder_;
    image::MipMaker mips_;
    base::ByteBuffer file_;
    Image whole_, frame_;
};

TileContent placeholder_content(Size tile, const Options& options, FramePool& pool) {
    Image picture = image::placeholder(tile);
    const auto flat = [&](image::Texel value) {
        std::fill_n(picture.data(), tile.area(), value);
        return pool.intern(picture);
    };
    TileContent content;
    content.frames[0] = pool.intern(picture);
    if (options.maps) content.frames = {content.frames[0], flat(image::neutral_normal), flat(image::neutral_specular)};
    return content;
}

}  // namespace

std::uint64_t TileContent::hash() const {
    const auto of = [&](std::size_t map) { return frames[map] != nullptr ? frames[map]->hash : 0; };
    return base::Digest().add(of(0), of(1), of(2), cutoff, coverage, fill, wrap).value();
}

image::PixelRules TileContent::rules(Map map) const {
    if (map != Map::color) return {static_cast<image::Content>(map)};
    return {image::Content::color, coverage ? std::optional(image::Cutoff(cutoff)) : std::nullopt, fill};
}

std::uint64_t count_frames(const std::vector<Recipe>& recipes) {
    std::uint64_t frames = 1;
    for (const Recipe& recipe : recipes) {
        for (const auto& picture : recipe.pictures)
            frames +=
                picture ? std::min<std::uint64_t>(picture->playback.frames, recipe.color()->playback.steps.size()) : 0;
    }
    return frames;
}

Decoded decode(const packs::Stack& stack, const std::vector<Recipe>& recipes, Size tile, const Options& options,
               const base::Workers& workers, base::Diagnostics& diagnostics) {
    Decoded decoded{
        std::make_unique<FramePool>(tile, count_frames(recipes) + 2), std::vector<DecodedTexture>(recipes.size()), {}};
    const TileContent placeholder = placeholder_content(tile, options, *decoded.pool);
    std::vector<Cutter> cutters;
    for (std::size_t worker = 0; worker < workers.count(); ++worker) cutters.emplace_back(stack, tile, *decoded.pool);
    workers.for_each("decoding", recipes.size(), [&](std::size_t id, std::size_t worker) {
        TileContent blank = placeholder;
        blank.wrap = options.layout == LayoutKind::grid && recipes[id].treatment.edge == Edge::wrap;
        auto texture = recipes[id].color() ? cutters[worker].cut(recipes[id], blank) : std::nullopt;
        decoded.textures[id] = texture ? std::move(*texture) : DecodedTexture{Alpha::opaque, {{blank, 0}}, 0};
    });
    for (Cutter& cutter : cutters) {
        base::append(diagnostics, std::move(cutter.diagnostics));
        decoded.rejected.merge(cutter.rejected);
    }
    return decoded;
}

}  // namespace atlasbake::bake
