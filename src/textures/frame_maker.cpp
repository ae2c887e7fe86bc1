#include "textures/frame_maker.hpp"

#include "image/cells.hpp"
#include "textures/operations.hpp"

namespace atlasbake::textures {

image::Image FrameMaker::make(const Picture& picture, std::uint32_t step) {
    std::erase_if(strips_,
                  [&](const auto& strip) { return std::ranges::count(picture.parts, strip.first, &Part::file) == 0; });
    return run(picture.recipe, picture, step);
}

image::Image FrameMaker::run(const base::Recipe& recipe, const Picture& picture, std::uint32_t step) {
    if (recipe.operation == "file") return frame_of(*std::ranges::find(picture.parts, recipe.text, &Part::name), step);
    std::vector<image::Image> images;
    for (const base::Recipe& input : recipe.inputs) images.push_back(run(input, picture, step));
    find_operation(recipe.operation)->apply(recipe.numbers, images);
    return std::move(images[0]);
}

image::Image FrameMaker::frame_of(const Part& part, std::uint32_t step) {
    const base::Playback& cut = part.playback;
    if (cut.frames == 1) return decode(part);
    if (!strips_.contains(part.file)) strips_.emplace(part.file, decode(part));
    const std::uint32_t index = part.frames[step];
    image::Image frame;
    image::crop(strips_.at(part.file), index % cut.columns * cut.frame_width, index / cut.columns * cut.frame_height,
                part.frame_size(), frame);
    return frame;
}

image::Image FrameMaker::decode(const Part& part) {
    image::Image whole;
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
    return whole;
}

}  // namespace atlasbake::textures
