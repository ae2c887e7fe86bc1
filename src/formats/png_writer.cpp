// A PNG per level: always upright, with the pages stacked from the top.
#include "formats/image_writer.hpp"
#include "image/png_encoder.hpp"

namespace atlasbake::formats {
namespace {

class PngWriter final : public ImageWriter {
public:
    explicit PngWriter(ImageTarget target) : target_(std::move(target)) {
        for (std::uint32_t level = 0; level < target_.spec.layout.levels; ++level) {
            levels_.push_back(base::allocate_pages(size_of(level).area() * sizeof(image::Texel)));
        }
    }

    void put_rows(std::uint32_t level, std::uint64_t first_row, base::ByteView bytes) override {
        const Layout& layout = target_.spec.layout;
        const std::size_t line_bytes = layout.page_width(level) * sizeof(image::Texel);
        const std::size_t height = layout.page_height(level);
        for (std::size_t line = first_row * (height / layout.rows); !bytes.empty();
             ++line, bytes = bytes.subspan(line_bytes)) {
            const std::size_t upright =
                layout.origin == Origin::top_left ? line : line / height * height + height - 1 - line % height;
            std::memcpy(static_cast<std::uint8_t*>(levels_[level].get()) + upright * line_bytes, bytes.data(),
                        line_bytes);
        }
    }

    void finish(const base::Workers& workers) override {
        workers.for_each("compressing", levels_.size(), [&](std::size_t level, std::size_t) {
            const auto* const texels = static_cast<const image::Texel*>(levels_[level].get());
            target_.files[level]->append(
                base::as_bytes(image::encode_png(size_of(base::u32(level)), texels, target_.stamp)));
        });
    }

private:
    image::Size size_of(std::uint32_t level) const {
        const Layout& layout = target_.spec.layout;
        return {layout.page_width(level), layout.page_height(level) * layout.pages};
    }

    ImageTarget target_;
    std::vector<std::shared_ptr<void>> levels_;
};

}  // namespace

std::unique_ptr<ImageWriter> make_png_writer(const ImageTarget& target) {
    return std::make_unique<PngWriter>(target);
}

}  // namespace atlasbake::formats
