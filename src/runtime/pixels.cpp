#include "atlasbake/pixels.hpp"

#include "containers.hpp"
#include "image_readers.hpp"

namespace atlasbake {
namespace {

/// Returns the image to load. It prefers KTX2, which needs no copy, and takes PNG last, since that needs a decoder.
std::optional<std::uint32_t> choose_image(const Atlas& atlas, const PixelOptions& options) {
    const Encoding last_usable = options.require_rgba8 ? Encoding::rgba8 : Encoding::astc;
    for (const Container container : {Container::ktx2, Container::dds, Container::png}) {
        for (std::uint32_t index = 0; index < atlas.image_count(); ++index) {
            const Image image = atlas.image(index);
            if (image.map == options.map && image.container == container && image.encoding <= last_usable) return index;
        }
    }
    return std::nullopt;
}

}  // namespace

Result<Pixels> Pixels::open(const Atlas& atlas, const Source& source, const PixelOptions& options) {
    if (!atlas.has_map(options.map)) {
        return detail::make_error(ErrorCode::bad_argument, "the atlas has no such map; bake with --maps");
    }
    const auto index = choose_image(atlas, options);
    if (!index) {
        return detail::make_error(ErrorCode::unsupported_encoding,
                                  "%s: the bake has no image in a usable encoding; add --image png to it",
                                  atlas.image_file(0).data());
    }

    const Image image = atlas.image(*index);
    const std::string stamp = detail::stamp_of(atlas.content_id(), image.map);
    const auto levels = detail::share(new detail::Levels());
    levels->owner.emplace(atlas);
    levels->layout = atlas.layout();
    levels->encoding = image.encoding;
    const std::uint32_t files = image.container == Container::png ? atlas.layout().levels : 1;
    for (std::uint32_t number = 0; number < files; ++number) {
        const auto file = detail::open_image_file(source, atlas.image_file(*index, number), options.mapped);
        if (!file) return file.error();
        const detail::ImageRequest request{*file, stamp, options.decoders};
        const auto fault = image.container == Container::ktx2  ? detail::read_ktx2(request, *levels)
                           : image.container == Container::dds ? detail::read_dds(request, *levels)
                                                               : detail::read_png(request, number, *levels);
        if (fault != detail::ImageFault::none) return detail::image_error(fault, image.container, file->label.c_str());
    }
    return Pixels(levels);
}

Encoding Pixels::encoding() const {
    return levels_->encoding;
}

Bytes Pixels::level(std::uint32_t level) const {
    return level < levels_->layout.levels ? levels_->bytes[level] : Bytes{};
}

bool Pixels::copy_tile(std::uint32_t tile, std::uint32_t level, void* out, std::size_t capacity) const {
    const Layout& layout = levels_->layout;
    if (encoding() != Encoding::rgba8 || tile >= layout.tiles || level >= layout.levels) return false;
    const TexelRect rect = layout.tile_rect(tile, level);
    const std::size_t row_bytes = std::size_t{rect.width} * 4;
    if (capacity / row_bytes < rect.height) return false;
    for (std::uint32_t y = 0; y < rect.height; ++y) {
        const std::uint64_t row = std::uint64_t{rect.page} * layout.page_height(level) + rect.y +
                                  (layout.origin == Origin::top_left ? y : rect.height - 1 - y);
        std::memcpy(static_cast<std::uint8_t*>(out) + y * row_bytes,
                    detail::byte_at(levels_->bytes[level], (row * layout.page_width(level) + rect.x) * 4), row_bytes);
    }
    return true;
}

}  // namespace atlasbake
