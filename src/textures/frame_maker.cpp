#include "textures/frame_maker.hpp"

#include "image/cells.hpp"
#include "textures/operations.hpp"

namespace atlasbake::textures {

image::Image& FrameMaker::make(const Picture& picture, std::uint32_t step) {
    std::erase_if(strips_,
                  [&](const auto& strip) { return std::ranges::count(picture.parts, strip.first, &Part::file) == 0; });
    run(picture.recipe, picture, step, frame_);
    return frame_;
}

void FrameMaker::run(const base::Recipe& recipe, const Picture& picture, std::uint32_t step, image::Image& out) {
    if (recipe.operation == "file")
        return cut_frame(*std::ranges::find(picture.parts, recipe.text, &Part::name), step, out);
    std::vector<image::Image> images(recipe.inputs.size());
    std::swap(images[0], out);  // for its memory
    for (std::size_t index = 0; index < images.size(); ++index) run(recipe.inputs[index], picture, step, images[index]);
    find_operation(recipe.operation)->apply(recipe.numbers, images);
    std::swap(images[0], out);
}

void FrameMaker::cut_frame(const Part& part, std::uint32_t step, image::Image& out) {
    const base::Playback& cut = part.playback;
    if (cut.frames == 1) return decode(part, out);
    if (!strips_.contains(part.file)) {
        decode(part, out);
        std::swap(strips_[part.file], out);
    }
    const std::uint32_t index = part.frames[step];
    image::crop(strips_[part.file], index % cut.columns * cut.frame_width, index / cut.columns * cut.frame_height,
                part.frame_size(), out);
}

void FrameMaker::decode(const Part& part, image::Image& whole) {
    std::vector<image::Flaw> found;
    try {
        if (part.bytes.empty()) stack_.read(part.file, file_, base::Code::bad_image);
        decoder_.decode(part.bytes.empty() ? file_ : part.bytes, whole, found);
        if (whole.size() != part.size) throw image::BadImage("this file changed while it was read; bake again");
    } catch (const image::BadImage& error) {
        throw BrokenFile(part.file, {base::Code::bad_image, stack_.place(part.file), error.what()});
    } catch (const base::Failure& failure) {
        throw BrokenFile(part.file, failure.diagnostic);
    }
    for (image::Flaw& flaw : found)
        flaws.emplace_back(flaw.code, stack_.place(part.file), std::move(flaw.message), stack_.file(part.file).name);
}

}  // namespace atlasbake::textures
