#include "textures/frame_maker.hpp"

#include "base/hash.hpp"
#include "image/cells.hpp"
#include "image/material.hpp"
#include "textures/operations.hpp"

namespace atlasbake::textures {
namespace {

using image::Image;
using image::Texel;

void cut_frame(const Image& strip, const content::Playback& cut, std::uint32_t index, Image& out) {
    image::crop(strip, index % cut.columns * cut.frame_width, index / cut.columns * cut.frame_height,
                {cut.frame_width, cut.frame_height}, out);
}

Image run_operation(const content::Recipe& node, Inputs inputs) {
    std::vector<base::Size> sizes;
    for (const Image* input : inputs) sizes.push_back(input->size());
    const Operation& operation = operation_of(node);
    Image out(operation.measure(node, sizes));
    operation.apply(node, inputs, out);
    return out;
}

/// A map's alpha is data and cannot be blended. So each texel of a map is taken whole, from the highest layer that is
/// at least half opaque there. The operation itself finds that layer, once for three channels and once for the fourth.
Image cover_map(const content::Recipe& node, Inputs colors, Inputs maps, Texel neutral) {
    std::array<Image, 2> halves;
    for (const std::uint32_t shift : {0U, 24U}) {
        std::vector<Image> stencils;
        std::vector<const Image*> inputs;
        stencils.reserve(colors.size());
        for (std::size_t index = 0; index < colors.size(); ++index) {
            inputs.push_back(&stencils.emplace_back(colors[index]->size()));
            std::ranges::transform(maps[index]->texels(), colors[index]->texels(), stencils[index].data(),
                                   [&](Texel data, Texel color) {
                                       return image::with_alpha((data ^ neutral) >> shift,
                                                                index == 0 || image::alpha_of(color) >= 128 ? 255 : 0);
                                   });
        }
        halves[shift / 24] = run_operation(node, inputs);
    }
    std::ranges::transform(halves[0].texels(), halves[1].texels(), halves[0].data(), [&](Texel three, Texel fourth) {
        return image::with_alpha(three, image::channel(fourth, 0)) ^ neutral;
    });
    return std::move(halves[0]);
}

Image follow_geometry(const content::Recipe& node, Inputs colors, Inputs maps, Map map, base::Size size) {
    const Texel neutral = map == Map::normal ? image::neutral_normal : image::neutral_specular;
    const Geometry geometry = node.is_file() ? Geometry::keeps : operation_of(node).geometry;
    if (geometry == Geometry::covers) return cover_map(node, colors, maps, neutral);
    Image out = geometry == Geometry::keeps ? Image(size) : run_operation(node, maps);
    if (geometry == Geometry::keeps) {
        std::ranges::fill(out.texels(), neutral);
        if (!maps.empty()) image::scale(*maps[0], out);
    }
    if (node.operation == "transform" && map == Map::normal) {
        for (Texel& normal : out.texels()) normal = image::turn_normal(normal, turn_of(node));
    }
    return out;
}

}  // namespace

/// Holds the result of one node of a recipe.
struct FrameMaker::Layer {
    const Image* borrowed = nullptr;
    Image own{}, map{};

    const Image& color() const { return borrowed != nullptr ? *borrowed : own; }
};

SharedImages share_images(const std::vector<Resolved>& textures, std::uint64_t most_bytes) {
    std::vector<std::pair<packs::FileRef, std::uint64_t>> uses;
    for (const Resolved& texture : textures) {
        for (const auto& picture : texture.pictures) {
            for (const SourceImage& part :
                 picture ? std::span<const SourceImage>(picture->parts) : std::span<const SourceImage>())
                uses.emplace_back(part.file, part.size.area() * sizeof(Texel));
        }
    }
    std::ranges::sort(uses);
    std::multimap<std::ptrdiff_t, decltype(uses)::value_type, std::greater<>> by_count;
    for (auto first = uses.begin(), end = first; first != uses.end(); first = end) {
        end = std::find_if(first, uses.end(), [&](const auto& use) { return use != *first; });
        if (end - first > 1) by_count.emplace(end - first, *first);
    }
    SharedImages shared;
    for (const auto& [count, use] : by_count) {
        if (use.second > most_bytes) continue;
        most_bytes -= use.second;
        shared[use.first];
    }
    return shared;
}

std::optional<std::uint64_t> FileHashes::known(packs::FileRef file) {
    const std::lock_guard lock(mutex_);
    return hashes_.contains(file) ? std::optional(hashes_.at(file)) : std::nullopt;
}

bool FileHashes::note(packs::FileRef file, base::ByteView bytes) {
    const std::uint64_t hash = base::hash_bytes(bytes);
    const std::lock_guard lock(mutex_);
    return hashes_.try_emplace(file, hash).first->second == hash;
}

std::optional<std::uint64_t> FrameMaker::key_of(const Picture& picture) {
    if (hashes_ == nullptr) return std::nullopt;
    base::Digest digest;
    digest.add(picture.recipe.hash(), picture.size.width, picture.size.height);
    for (const SourceImage& part : picture.parts) {
        base::Diagnostics later;  // decoding will tell
        if (!hashes_->known(part.file) && !base::attempt(later, [&] { hashes_->note(part.file, bytes_of(part)); }))
            return std::nullopt;
        digest.add(*hashes_->known(part.file), part.playback.frame_width, part.playback.frame_height,
                   base::as_text(base::bytes_of(part.frames.data(), part.frames.size())));
    }
    for (const content::Playback::Step& step :
         picture.cut ? picture.cut->steps : std::vector<content::Playback::Step>())
        digest.add(step.frame);
    return digest.value();
}

base::ByteView FrameMaker::bytes_of(const SourceImage& part) {
    if (!part.bytes.empty()) return part.bytes;
    if (std::exchange(file_in_hand_, std::nullopt) != part.file) stack_.read(part.file, file_, base::Code::bad_image);
    file_in_hand_ = part.file;
    return file_;
}

Image& FrameMaker::make(const Picture& picture, std::uint32_t step) {
    std::erase_if(recent_, [&](const auto& file) {
        return std::ranges::count(picture.parts, file.first, &SourceImage::file) == 0;
    });
    const Picture* const known = std::exchange(uncut_picture_, nullptr);
    const bool is_plain = picture.recipe.is_file() && picture.follows == Map::color && !picture.cut;
    if (is_plain && picture.parts[0].playback.frames > 1) {
        cut_frame(decoded(picture.parts[0]), picture.parts[0].playback, picture.parts[0].frames[step], frame_);
    } else if (is_plain && (shared_ == nullptr || !shared_->contains(picture.parts[0].file))) {
        decode(picture.parts[0], frame_);
    } else if (picture.cut) {
        if (known != &picture) uncut_ = whole_result(picture, step);
        uncut_picture_ = &picture;
        cut_frame(uncut_, *picture.cut, picture.cut->steps[step].frame, frame_);
    } else {
        frame_ = whole_result(picture, step);
    }
    return frame_;
}

Image FrameMaker::whole_result(const Picture& picture, std::uint32_t step) {
    Layer result = run(picture.recipe, picture, step, picture.follows);
    if (picture.follows != Map::color) return std::move(result.map);
    if (result.borrowed != nullptr) result.own.assign(result.borrowed->size(), result.borrowed->data());
    return std::move(result.own);
}

FrameMaker::Layer FrameMaker::run(const content::Recipe& node, const Picture& picture, std::uint32_t step, Map map) {
    std::vector<Layer> inputs;
    for (const content::Recipe& input : node.inputs)
        inputs.push_back(run(input, picture, step, node.is_file() ? Map::color : map));
    std::vector<const Image*> colors, maps;
    for (const Layer& input : inputs) {
        colors.push_back(&input.color());
        maps.push_back(node.is_file() ? &input.color() : &input.map);
    }

    Layer result;
    if (node.is_file()) {
        const SourceImage& part = picture.parts[node.numbers.empty() ? 0 : node.numbers[0]];
        result.borrowed = &decoded(part);
        if (part.playback.frames > 1)
            cut_frame(*std::exchange(result.borrowed, nullptr), part.playback, part.frames[step], result.own);
    } else {
        result.own = run_operation(node, colors);
    }
    if (map != Map::color) result.map = follow_geometry(node, colors, maps, map, result.color().size());
    return result;
}

const Image& FrameMaker::decoded(const SourceImage& part) {
    if (shared_ != nullptr && shared_->contains(part.file)) {
        SharedImage& shared = shared_->at(part.file);
        const std::lock_guard lock(shared.mutex);
        const std::size_t before = flaws.size();
        if (!shared.decoded) decode(part, shared.image);
        if (!std::exchange(shared.decoded, true)) shared.is_flawed = flaws.size() != before;
        met_flaws |= shared.is_flawed;
        return shared.image;
    }
    if (!recent_.contains(part.file)) {
        decode(part, frame_);
        std::swap(recent_[part.file], frame_);
    }
    return recent_[part.file];
}

void FrameMaker::decode(const SourceImage& part, image::Image& whole) {
    std::vector<image::Flaw> found;
    try {
        const base::ByteView bytes = bytes_of(part);
        decoder_.decode(bytes, whole, found);
        if (whole.size() != part.size || (hashes_ != nullptr && !hashes_->note(part.file, bytes)))
            throw image::BadImage("this file changed while it was read; bake again");
    } catch (const image::BadImage& error) {
        throw BrokenFile(part.file, {base::Code::bad_image, stack_.place(part.file), error.what()});
    } catch (const base::Failure& failure) {
        throw BrokenFile(part.file, failure.diagnostic);
    }
    met_flaws |= !found.empty();
    for (image::Flaw& flaw : found)
        flaws.add(flaw.code, stack_.place(part.file), std::move(flaw.message), stack_.file(part.file).name);
}

}  // namespace atlasbake::textures
