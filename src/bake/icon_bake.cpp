#include "bake/icon_bake.hpp"

#include <deque>

#include "base/strings.hpp"
#include "image/kernels.hpp"

namespace atlasbake::bake {
namespace {

constexpr std::uint64_t most_icon_bytes = 1ULL << 30;

textures::EvaluatedTexture icon_texture(const image::Image& icon, const textures::Resolved& texture,
                                        textures::FramePool& pool) {
    const auto alpha =
        static_cast<Alpha>(image::classify(image::kernels().count_alpha(icon.data(), icon.size().area())));
    const double cutoff = alpha == Alpha::cutout ? texture.settings.alpha_cutoff : 0;
    return {alpha, {{.frames = {pool.intern(icon, *texture.color(), 0)}, .cutoff = cutoff}}, 1};
}

}  // namespace

Options icon_bake_options(const Options& options) {
    Options own;
    own.output = options.output.empty() ? "" : options.output + ".icons";
    own.images = options.images;
    own.zstd = options.zstd;
    own.origin = options.origin;
    own.lookup = options.lookup;
    own.max_extent = options.max_extent;
    own.tile_size = base::Size{options.icons.value_or(1), options.icons.value_or(1)};
    // An interface shows icons at about their own size, and may filter them across their edges.
    own.layout = LayoutKind::grid;
    own.levels = 1;
    own.gutter = 1;
    return own;
}

IconBake make_icon_bake(const std::vector<Icon>& icons, const IconScene& scene, const Options& options,
                        const base::Workers& workers, base::Diagnostics& found) {
    IconBake bake{icon_bake_options(options)};
    const base::Size size = *bake.options.tile_size;
    const std::uint64_t icon_bytes = size.area() * sizeof(image::Texel), bytes = icons.size() * icon_bytes;
    if (bytes > most_icon_bytes) {
        base::fail(
            base::Code::limit_exceeded, {},
            base::format("{} of {} take {}, and a bake holds at most {}; lower --icons, or use the icons command",
                         base::counted(icons.size(), "icon"), base::dimensions(size), base::byte_size(bytes),
                         base::byte_size(most_icon_bytes)));
    }
    bake.catalog.textures.push_back({std::string(content::placeholder_texture)});
    bake.resolved.emplace_back();
    for (const Icon& icon : icons) {
        bake.catalog.textures.push_back({icon.key, base::u32(bake.catalog.textures.size())});
        bake.resolved.emplace_back().pictures[0] = std::make_unique<textures::Picture>(textures::Picture{{}, {}, size});
    }

    // No recipe could make an icon again, so the pool must have room for all.
    bake.evaluated = {
        std::make_unique<textures::FramePool>(UINT64_MAX, bytes),
        std::vector(bake.resolved.size(), textures::EvaluatedTexture{Alpha::opaque, {textures::TileContent{}}})};
    std::deque<IconPainter> painters;
    while (painters.size() < workers.count()) painters.emplace_back(scene, size.width);
    std::vector<std::optional<base::Diagnostic>> notes(icons.size());
    workers.for_each("drawing", icons.size(), [&](std::size_t index, std::size_t worker) {
        const image::Image& picture = painters[worker].paint(icons[index]);
        notes[index] = check_picture(icons[index], picture);
        bake.evaluated.textures[index + 1] = icon_texture(picture, bake.resolved[index + 1], *bake.evaluated.pool);
    });
    for (const auto& note : notes) {
        if (note) found.add(*note);
    }
    std::vector<packs::FileRef> consulted;
    bake.placed = place_step({bake.catalog, bake.no_packs, bake.resolved}, bake.evaluated, bake.options, workers,
                             consulted, found);
    return bake;
}

}  // namespace atlasbake::bake
