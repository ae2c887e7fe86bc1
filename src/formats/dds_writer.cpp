// DDS with the DX10 header: a 2D array that keeps each page's levels together.
#include "formats/image_writer.hpp"
#include "runtime/containers.hpp"

namespace atlasbake::formats {
namespace {

detail::DdsHeader make_header(const ImageSpec& spec, const std::string& stamp) {
    constexpr std::uint32_t required_flags = 0x21007;  // caps, height, width, pixel format, mip count
    constexpr std::uint32_t has_pitch = 0x8;
    constexpr std::uint32_t has_linear_size = 0x80000;
    constexpr std::uint32_t has_four_cc = 4;
    constexpr std::uint32_t is_texture = 0x1000;
    constexpr std::uint32_t has_mips = 0x400008;
    constexpr std::uint32_t two_dimensional = 3;

    const Layout& layout = spec.layout;
    const bool blocks = spec.encoding != Encoding::rgba8;
    detail::DdsHeader header{};
    detail::dds_magic.copy(header.magic.data(), header.magic.size());
    header.size = 124;
    header.flags = required_flags | (blocks ? has_linear_size : has_pitch);
    header.height = layout.page_height();
    header.width = layout.page_width();
    header.pitch = blocks ? base::u32(layout.page_bytes(spec.encoding, 0)) : 4 * layout.page_width();
    header.depth = 1;
    header.levels = layout.levels;
    stamp.copy(header.reserved.data(), header.reserved.size());
    header.format_size = 32;
    header.format_flags = has_four_cc;
    header.four_cc = {'D', 'X', '1', '0'};
    header.caps[0] = is_texture | (layout.levels > 1 ? has_mips : 0);
    // UNORM: shaders then see the stored values, as with gl::load, and an engine may still view it as sRGB.
    header.format = detail::codes_of(spec.encoding).dxgi[0];
    header.dimension = two_dimensional;
    header.layers = layout.pages;
    return header;
}

class DdsWriter final : public ImageWriter {
public:
    explicit DdsWriter(const ImageTarget& target) : spec_(target.spec), file_(*target.files[0]) {
        const detail::DdsHeader header = make_header(spec_, target.stamp);
        file_.resize(sizeof header + spec_.layout.bytes(spec_.encoding));
        file_.write_at(0, base::bytes_of(&header));
    }

    void put(std::uint32_t level, std::uint64_t offset, base::ByteView bytes) override {
        const Layout& layout = spec_.layout;
        const std::uint64_t page_stride = layout.bytes(spec_.encoding) / layout.pages;
        const std::uint64_t page_bytes = layout.page_bytes(spec_.encoding, level);
        std::uint64_t start = sizeof(detail::DdsHeader);
        for (std::uint32_t larger = 0; larger < level; ++larger) start += layout.page_bytes(spec_.encoding, larger);
        for (std::size_t size = 0; !bytes.empty(); offset += size, bytes = bytes.subspan(size)) {
            size = std::min<std::uint64_t>(bytes.size(), page_bytes - offset % page_bytes);
            file_.write_at(start + offset / page_bytes * page_stride + offset % page_bytes, bytes.first(size));
        }
    }

private:
    ImageSpec spec_;
    base::StagedFile& file_;
};

}  // namespace

std::unique_ptr<ImageWriter> make_dds_writer(const ImageTarget& target) {
    return std::make_unique<DdsWriter>(target);
}

}  // namespace atlasbake::formats
