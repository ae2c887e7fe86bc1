#include "formats/image_writer.hpp"

#include "base/strings.hpp"
#include "formats/generated.hpp"
#include "runtime/containers.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::formats {

std::vector<std::string> ImageSpec::files(const std::string& stem) const {
    const std::string prefix = map == Map::color ? stem : base::format("{}.{}", stem, detail::word_of(map));
    if (container != Container::png) return {base::format("{}.{}", prefix, detail::word_of(container))};
    std::vector<std::string> names;
    for (std::uint32_t level = 0; level < layout.levels; ++level)
        names.push_back(base::format("{}.mip{}.png", prefix, level));
    return names;
}

std::unique_ptr<ImageWriter> open_image(const ImageSpec& spec, const std::string& stem, std::uint64_t content_id,
                                        base::Staging& staging) {
    ImageTarget target{spec, detail::stamp_of(content_id, spec.map), {}};
    for (const std::string& path : spec.files(stem)) target.files.push_back(&staging.at(path));
    const auto make = spec.container == Container::ktx2  ? make_ktx2_writer
                      : spec.container == Container::dds ? make_dds_writer
                                                         : make_png_writer;
    return make(target);
}

std::vector<std::string> image_names(const Atlas& atlas) {
    std::vector<std::string> names;
    for (std::uint32_t image = 0; image < atlas.image_count(); ++image) {
        for (std::uint32_t file = 0; file < atlas.image(image).file_count; ++file)
            names.emplace_back(atlas.image_file(image, file));
    }
    if (!atlas.animation_map_file().empty()) names.emplace_back(atlas.animation_map_file());
    return names;
}

bool named_like_png_output(std::string_view path) {
    return path.ends_with(".animation.png") || (path.find(".mip") != std::string_view::npos && path.ends_with(".png"));
}

bool is_png_output(base::ByteView start) {
    return base::as_text(start).substr(0, 96).find(detail::stamp_prefix) != std::string_view::npos;
}

}  // namespace atlasbake::formats
