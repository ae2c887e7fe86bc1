// A PNG per level: always upright, with the pages stacked from the top.
#include "formats/image_writer.hpp"
#include "image/png_encoder.hpp"

namespace atlasbake::formats {
namespace {

class PngWriter final : public ImageWriter {
public:
    explicit PngWriter(ImageTarget target) : target_(std::move(target)) {
        for (std::uint32_t level = 0; level < target_.spec.layout.levels; ++level) {
            levels_.emplace_back(size_of(level));
        }
    }

    void put(std::uint32_t level, std::uint64_t offset, base::ByteView bytes) override {
        const Layout& layout = target_.spec.layout;
        const std::size_t line_bytes = layout.page_width(level) * sizeof(image::Texel);
        const std::size_t height = layout.page_height(level);
        for (std::size_t line = offset / line_bytes; !bytes.empty(); ++line, bytes = bytes.subspan(line_bytes)) {
            const std::size_t upright =
                layout.origin == Origin::top_left ? line : line / height * height + height - 1 - line % height;
            std::memcpy(levels_[level].row(upright), bytes.data(), line_bytes);
        }
    }

    void finish(const base::Workers& workers) override {
        workers.for_each("compressing", levels_.size(), [&](std::size_t level, std::size_t) {
            const image::Image picture = std::move(levels_[level]);
            image::write_png(picture.size(), picture.data(), target_.stamp, target_.files[level]->appender());
        });
    }

private:
    image::Size size_of(std::uint32_t level) const {
        const Layout& layout = target_.spec.layout;
        return {layout.page_width(level), layout.page_height(level) * layout.pages};
    }

    ImageTarget target_;
    std::vector<image::Image> levels_;
};

}  // namespace

std::unique_ptr<ImageWriter> make_png_writer(const ImageTarget& target) {
    return std::make_unique<PngWriter>(target);
}

}  // namespace atlasbake::formats
