#include "bake/requests.hpp"

namespace atlasbake::bake {

blocks::Selection selection(const Options& options) {
    return {options.definitions.empty(), options.include, options.exclude, options.aliases};
}

textures::Lookup lookup(const Options& options, const blocks::Catalog& catalog) {
    const config::Treatment treatment{
        .alpha_cutoff = options.alpha_cutoff, .edge = options.edge, .color_key = options.color_key};
    textures::Lookup result{treatment,         options.rules,   options.aliases,
                            options.tile_size, options.lenient, options.maps};
    if (options.maps) result.never_maps.insert(catalog.definitions.names.begin(), catalog.definitions.names.end());
    return result;
}

std::uint64_t most_frame_bytes(const Options& options) {
    if (!options.memory_budget) return textures::Evaluation().most_bytes_held;
    // These hold the whole atlas while they compress it, which takes the frames' share of the budget.
    const bool buffered = options.zstd > 0U || options.writes(Container::png);
    return (24 << 20) + (buffered ? 0 : *options.memory_budget);
}

textures::Sharing sharing(const Options& options, const blocks::Catalog& catalog) {
    textures::Sharing result{options.maps, options.animation_map};
    for (const blocks::CatalogTexture& texture : catalog.textures) {
        if (options.dedupe == "names") result.first_tiles.push_back(texture.id);
    }
    return result;
}

layout::Request layout_request(const Options& options) {
    return {options.layout,   options.levels, options.gutter,     options.origin,        options.edge,
            options.encoding, options.maps,   options.max_extent, options.max_tile_size, options.memory_budget};
}

std::vector<formats::ImageSpec> image_specs(const Options& options, const Layout& layout) {
    std::vector<formats::ImageSpec> specs;
    for (const Map map : {Map::color, Map::normal, Map::specular}) {
        if (map != Map::color && !options.maps) break;
        for (const Container container : options.images) {
            const bool encoded = map == Map::color && container != Container::png;
            specs.push_back({layout, map, container, encoded ? options.encoding : Encoding::rgba8,
                             container == Container::ktx2 ? static_cast<int>(options.zstd.value_or(0)) : 0});
        }
    }
    return specs;
}

checks::SeverityPolicy severity_policy(const Options& options, base::Diagnostics& diagnostics) {
    checks::SeverityPolicy policy{
        options.lenient, options.strict, options.severities, {}, !options.write_baseline.empty()};
    if (options.baseline.empty() || policy.excuse_all) return policy;
    base::attempt(diagnostics, [&] {
        policy.baseline = formats::parse_baseline(base::read_text(options.baseline, base::Code::bad_config));
    });
    return policy;
}

}  // namespace atlasbake::bake
