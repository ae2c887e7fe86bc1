#include "report/baked.hpp"

#include "atlasbake/extras.hpp"
#include "base/diagnostics.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "formats/generated.hpp"
#include "image/cells.hpp"

namespace atlasbake::report {
namespace {

template <class T>
T or_fail(Result<T> result, const std::string& path) {
    if (result) return std::move(*result);
    std::string_view message = result.error().message;
    if (message.starts_with(path + ": ")) message.remove_prefix(path.size() + 2);
    const bool no_memory = result.error().code == ErrorCode::out_of_memory;
    base::fail(no_memory ? base::Code::out_of_memory : base::Code::bad_manifest, base::place_of_file(path),
               std::string(message));
}

std::string manifest_path(const std::string& path) {
    const bool is_stem = (!base::exists(path) || base::is_folder(path)) && base::exists(path + ".atlas");
    return is_stem ? path + ".atlas" : path;
}

}  // namespace

Baked::Baked(const std::string& path)
    : path_(manifest_path(path)), source_(path_), atlas_(or_fail(Atlas::open(path_, extras::decoders()), path_)) {}

const Pixels& Baked::pixels(Map map) {
    auto& slot = pixels_.at(static_cast<std::size_t>(map));
    if (!slot) slot = or_fail(Pixels::open(atlas_, source_, {map, false, extras::decoders(), true}), path_);
    return *slot;
}

image::Image Baked::cell(Map map, std::uint32_t tile, std::uint32_t level) {
    const Layout& layout = atlas_.layout();
    const Pixels& source = pixels(map);
    const TexelRect rect = layout.cell_rect(tile, level);
    const auto* const page = static_cast<const std::uint8_t*>(source.level(level).data) +
                             rect.page * layout.page_bytes(source.encoding(), level);
    image::Image stored({rect.width, rect.height});
    if (source.encoding() == Encoding::rgba8) {
        for (std::size_t y = 0; y < rect.height; ++y) {
            std::memcpy(stored.row(y), page + ((rect.y + y) * layout.page_width(level) + rect.x) * sizeof(image::Texel),
                        rect.width * sizeof(image::Texel));
        }
    } else {
        if (!codec_) codec_.emplace(static_cast<image::BlockFormat>(base::u32(source.encoding()) - 1));
        const std::size_t stride = base::divide_up(layout.page_width(level), 4U) * sizeof(image::BlockBytes);
        codec_->decode(page + rect.y / 4 * stride + rect.x / 4 * sizeof(image::BlockBytes), stride, stored);
    }
    image::Image upright(stored.size());
    image::draw_cell(stored, {0, false, layout.origin == Origin::bottom_left}, upright.data(), rect.width);
    return upright;
}

image::Image Baked::tile(Map map, std::uint32_t tile, std::uint32_t level) {
    const std::uint32_t gutter = atlas_.layout().gutter >> level;
    const TexelRect rect = atlas_.layout().tile_rect(tile, level);
    const image::Image whole = cell(map, tile, level);
    image::Image inner;
    image::crop(whole, gutter, gutter, {rect.width, rect.height}, inner);
    return inner;
}

std::vector<std::string> Baked::files() const {
    const std::string stem = path_.substr(0, path_.size() - base::extension_of(path_).size());
    std::vector<std::string> paths{path_, stem + ".atlas", stem + ".json"};
    for (const std::string& name : formats::image_names(atlas_))
        paths.push_back(base::join_path(base::parent_of(path_), name));
    return paths;
}

}  // namespace atlasbake::report
