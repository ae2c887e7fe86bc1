#include "atlasbake/gl.hpp"

#include <algorithm>
#include <climits>

#include "atlasbake/pixels.hpp"
#include "containers.hpp"
#include "file.hpp"
#include "gl_device.hpp"
#include "manifest_layout.hpp"
#include "shader_tables.hpp"

namespace atlasbake::gl {
namespace {

using detail::Device;
using detail::Enum;
using detail::gl_texture_2d;
using detail::gl_texture_2d_array;
using detail::make_error;

constexpr Enum gl_max_texture_size = 0x0D33;
constexpr Enum gl_max_layers = 0x88FF;
constexpr Enum gl_mag_filter = 0x2800;
constexpr Enum gl_min_filter = 0x2801;
constexpr Enum gl_wrap_s = 0x2802;
constexpr Enum gl_wrap_t = 0x2803;
constexpr Enum gl_max_level = 0x813D;
constexpr Enum gl_anisotropy = 0x84FE;
constexpr Enum gl_rgba = 0x1908;
constexpr Enum gl_rgba_integer = 0x8D99;
constexpr Enum gl_unsigned_byte = 0x1401;
constexpr Enum gl_unsigned_int = 0x1405;
constexpr int gl_rgba8 = 0x8058;
constexpr int gl_srgb8_alpha8 = 0x8C43;
constexpr int gl_rgba32ui = 0x8D70;
constexpr Enum gl_out_of_memory = 0x0505;

// The three maps come first, in the order of Map.
using Names = std::array<std::uint32_t, 5>;
constexpr std::size_t map_count = 3;
constexpr std::size_t lookup_slot = 3;
constexpr std::size_t animation_slot = 4;

/// Holds the images of a load, once all that can fail without GL has been done.
struct Upload {
    const Device& device;
    const Atlas& atlas;
    const Options& options;
    const char* label;  ///< The name of the manifest, for messages.
    std::uint32_t first_level = 0;
    std::array<std::optional<Pixels>, map_count> maps{};
    bool replaces = false;        ///< the textures may hold the settings of an earlier load
    const Atlas* kept = nullptr;  ///< if the textures hold this atlas, in the same layout

    bool fills(std::size_t slot) const {
        return slot < map_count ? maps[slot].has_value() : slot == lookup_slot || !atlas.animation_map_file().empty();
    }
};

template <class T>
int as_int(T value) {
    return static_cast<int>(value);
}

Result<void> check_device(const Upload& upload) {
    const Layout& layout = upload.atlas.layout();
    const auto max_layers = static_cast<std::uint32_t>(upload.device.integer(gl_max_layers));
    const auto max_side = static_cast<std::uint32_t>(upload.device.integer(gl_max_texture_size));
    const std::uint32_t side = std::max(layout.page_width(upload.first_level), layout.page_height(upload.first_level));
    if (layout.pages > max_layers) {
        return make_error(ErrorCode::device_limit,
                          "%s: has %u layers and this device allows %u; bake with --layout grid", upload.label,
                          layout.pages, max_layers);
    }
    if (side > max_side) {
        return make_error(ErrorCode::device_limit,
                          "%s: has pages of %u texels and this device allows %u; bake with --max-extent %u",
                          upload.label, side, max_side, max_side);
    }
    const Encoding encoding = upload.maps[0]->encoding();
    if (const char* extension = upload.device.missing_extension(encoding, upload.options.srgb)) {
        return make_error(ErrorCode::unsupported_encoding,
                          "%s: is encoded as %s and this device lacks %s; bake with another --encoding", upload.label,
                          detail::codes_of(encoding).name, extension);
    }
    const bool whole_blocks = (layout.page_width(upload.first_level) | layout.page_height(upload.first_level)) % 4 == 0;
    if (upload.device.webgl && (encoding == Encoding::bc7 || encoding == Encoding::bc3) && !whole_blocks) {
        return make_error(ErrorCode::device_limit,
                          "%s: WebGL takes BC pages only in multiples of 4 texels; bake with such a --tile-size, and "
                          "load with a max_tile_size that keeps it one",
                          upload.label);
    }
    if (encoding != Encoding::rgba8 && upload.maps[0]->level(upload.first_level).size > INT_MAX) {
        return make_error(ErrorCode::device_limit,
                          "%s: a compressed level of 2 GiB is more than GL takes; bake with --memory-budget",
                          upload.label);
    }
    return {};
}

/// Opens the images. A copy would slow a game's start, so they are mapped for the length of a first load. A reload
/// reads them, since it comes just when other programs write them.
Result<void> prepare(Upload& upload, const Source& source) {
    upload.first_level = upload.atlas.layout().level_for_tile_size(upload.options.max_tile_size);

    for (const Map map : {Map::color, Map::normal, Map::specular}) {
        if (map != Map::color && !upload.atlas.has_map(map)) continue;
        const auto pixels = Pixels::open(upload.atlas, source, {map, false, upload.options.decoders, !upload.replaces});
        if (!pixels) return pixels.error();
        upload.maps[static_cast<std::size_t>(map)].emplace(*pixels);
    }
    return check_device(upload);
}

void set_sampling(const Device& device, Enum target, Filter min_filter, Filter mag_filter, Wrap wrap,
                  std::uint32_t levels) {
    device.tex_parameter(target, gl_min_filter, as_int(min_filter));
    device.tex_parameter(target, gl_mag_filter, as_int(mag_filter));
    device.tex_parameter(target, gl_wrap_s, as_int(wrap));
    device.tex_parameter(target, gl_wrap_t, as_int(wrap));
    device.tex_parameter(target, gl_max_level, as_int(levels - 1));  // or a short chain samples as black
}

/// Uploads a region. An update goes into the existing level. Otherwise the region is a whole level, which is made anew.
void copy_region(const Upload& upload, const CopyRegion& region, Enum format, bool with_pixels) {
    const Device& device = upload.device;
    const int level = as_int(region.level - upload.first_level), size = as_int(region.bytes.size);
    const int x = as_int(region.x), y = as_int(region.y), page = as_int(region.page);
    const int width = as_int(region.width), height = as_int(region.height), pages = as_int(region.pages);
    const void* const data = with_pixels ? region.bytes.data : nullptr;
    const Enum target = gl_texture_2d_array;
    const bool is_plain = format == gl_rgba8 || format == gl_srgb8_alpha8;
    if (upload.kept != nullptr && is_plain) {
        device.tex_sub_image_3d(target, level, x, y, page, width, height, pages, gl_rgba, gl_unsigned_byte, data);
    } else if (upload.kept != nullptr) {
        device.compressed_tex_sub_image_3d(target, level, x, y, page, width, height, pages, format, size, data);
    } else if (is_plain) {
        device.tex_image_3d(target, level, as_int(format), width, height, pages, 0, gl_rgba, gl_unsigned_byte, data);
    } else {
        device.compressed_tex_image_3d(target, level, format, width, height, pages, 0, size, data);
    }
}

void fill_map(const Upload& upload, Map map, bool with_pixels) {
    const Device& device = upload.device;
    const Layout& layout = upload.atlas.layout();
    const Pixels& pixels = *upload.maps[static_cast<std::size_t>(map)];
    const Options& options = upload.options;
    const std::uint32_t levels = layout.levels - upload.first_level;
    if (map == Map::specular) {  // its channels hold classes, which must not be mixed
        set_sampling(device, gl_texture_2d_array, Filter::nearest_mipmap_nearest, Filter::nearest, options.wrap,
                     levels);
    } else {
        set_sampling(device, gl_texture_2d_array, options.min_filter, options.mag_filter, options.wrap, levels);
        // Searching the extensions takes longer than uploading a small atlas.
        if (const float most = options.anisotropy > 1 || upload.replaces ? device.max_anisotropy() : 1; most > 1) {
            device.tex_parameter_float(gl_texture_2d_array, gl_anisotropy, std::clamp(options.anisotropy, 1.0F, most));
        }
    }

    if (upload.kept != nullptr && !with_pixels) return;
    const Enum format = pixels.format(options.srgb && map == Map::color).gl;
    for (const CopyRegion& region : pixels.regions(upload.kept)) {
        if (region.level >= upload.first_level) copy_region(upload, region, format, with_pixels);
    }
}

void fill_lookup(const Upload& upload) {
    const auto texels = upload.atlas.lookup_table();
    set_sampling(upload.device, gl_texture_2d, Filter::nearest, Filter::nearest, Wrap::clamp_to_edge, 1);
    upload.device.tex_image_2d(gl_texture_2d, 0, gl_rgba32ui, detail::lookup_width,
                               as_int(texels.size() / detail::lookup_width), 0, gl_rgba_integer, gl_unsigned_int,
                               texels.data());
}

void fill_animation_map(const Upload& upload) {
    const Layout& layout = upload.atlas.layout();
    const auto texels = detail::animation_map_texels(upload.atlas, layout.origin);
    set_sampling(upload.device, gl_texture_2d_array, Filter::nearest, Filter::nearest, Wrap::clamp_to_edge, 1);
    upload.device.tex_image_3d(gl_texture_2d_array, 0, gl_rgba8, as_int(layout.columns), as_int(layout.rows),
                               as_int(layout.pages), 0, gl_rgba, gl_unsigned_byte, texels.data());
}

/// Makes the names that are still 0. Without pixels it only finds out whether GL accepts the textures.
Result<void> fill_textures(const Upload& upload, Names& names, bool with_pixels) {
    const Device& device = upload.device;
    device.take_error();
    const detail::UploadScope scope(device);
    for (std::size_t slot = 0; slot < names.size(); ++slot) {
        if (!upload.fills(slot)) continue;
        if (names[slot] == 0) device.gen_textures(1, &names[slot]);
        device.bind_texture(slot == lookup_slot ? gl_texture_2d : gl_texture_2d_array, names[slot]);
        if (slot < map_count) fill_map(upload, static_cast<Map>(slot), with_pixels);
        if (slot == lookup_slot) fill_lookup(upload);
        if (slot == animation_slot) fill_animation_map(upload);
    }
    const Enum error = device.take_error();
    if (error == gl_out_of_memory) {
        return make_error(
            ErrorCode::out_of_memory,
            "%s: the device has no memory for it; set Options::max_tile_size, or bake with --memory-budget",
            upload.label);
    }
    if (error != 0) {
        return make_error(ErrorCode::gl_failure,
                          "%s: the driver refused the upload with GL error %u; check the filters and wrap in Options",
                          upload.label, error);
    }
    return {};
}

}  // namespace

Result<LoadedAtlas> load(const Source& source, ProcLoader loader, const Options& options) {
    LoadedAtlas loaded(detail::AtlasAccess::none(), loader, options);
    if (const auto filled = loaded.reload(source, options); !filled) return filled.error();
    return loaded;
}

Result<void> LoadedAtlas::reload(const Source& source, const Options& options) {
    const std::uint64_t mark = detail::file_version(source.path());  // first, so that a bake in between is not missed
    if (source.path() == path_) mark_ = mark;  // a bake that fails to load is not tried on every frame
    const auto device = Device::current(loader_);
    if (!device) return device.error();
    const auto atlas = Atlas::open(source, options.decoders);
    if (!atlas) return atlas.error();
    const std::string label = detail::string_of(source.files().empty() ? source.path() : source.files()[0].name);
    Upload upload{*device, *atlas, options, label.c_str()};
    upload.replaces = names_[0] != 0;
    if (const auto ready = prepare(upload, source); !ready) return ready.error();

    if (upload.replaces) {
        // With equal content all is uploaded, for an engine that reloads to undo its own changes.
        if (upload.first_level == first_level() && options.srgb == options_.srgb &&
            atlas_.content_id() != atlas->content_id() && upload.maps[0]->can_update(atlas_))
            upload.kept = &atlas_;
        // Respecifying a texture cannot be undone, so let the driver object to empty stand-ins first.
        Names trial{};
        const auto tried = fill_textures(upload, trial, false);
        device->delete_textures(as_int(trial.size()), trial.data());
        if (!tried) return tried.error();
    }
    if (const auto filled = fill_textures(upload, names_, true); !filled) return filled.error();

    for (std::size_t slot = 0; slot < names_.size(); ++slot) {
        if (upload.fills(slot) || names_[slot] == 0) continue;
        device->delete_textures(1, &names_[slot]);
        names_[slot] = 0;
    }
    atlas_ = *atlas;
    options_ = options;
    path_ = source.path();
    mark_ = mark;
    return {};
}

LoadedAtlas::LoadedAtlas(LoadedAtlas&& other) noexcept : LoadedAtlas(other.atlas_, other.loader_, other.options_) {
    *this = std::move(other);
}

LoadedAtlas& LoadedAtlas::operator=(LoadedAtlas&& other) noexcept {
    if (this == &other) return *this;
    reset();
    atlas_ = other.atlas_;
    loader_ = other.loader_;
    options_ = other.options_;
    path_ = other.path_;
    mark_ = other.mark_;
    names_.swap(other.names_);
    return *this;
}

bool LoadedAtlas::is_outdated() const {
    const std::uint64_t mark = detail::file_version(path_);
    return mark != 0 && mark != mark_;
}

void LoadedAtlas::reset() {
    if (names_[0] == 0) return;
    if (const auto device = Device::current(loader_)) device->delete_textures(as_int(names_.size()), names_.data());
    names_ = {};
}

}  // namespace atlasbake::gl
