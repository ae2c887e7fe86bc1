#include "report/extract_config.hpp"

#include <map>

#include "base/globs.hpp"
#include "base/strings.hpp"
#include "content/names.hpp"
#include "formats/json_manifest.hpp"
#include "image/alpha.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using base::JsonValue;
using detail::word_of;

// The defaults of --max-layers and --max-extent. A bake that went past one needs it raised again.
constexpr std::uint32_t usual_layers = 2048;
constexpr std::uint32_t usual_extent = 8192;

/// Returns a name as a config must write it. A config drops one image extension, so a name that ends in one gets
/// another.
std::string spelt(std::string_view name) {
    return base::format("{}{}", name, content::image_extension_of(name) ? ".png" : "");
}

Alpha class_of_pixels(Baked& baked, const PackEntry& entry, std::uint32_t level) {
    image::AlphaCounts counts;
    for (const std::uint32_t tile : entry.tiles) {
        const image::Image frame = baked.tile(Map::color, tile, level);
        counts += image::kernels().count_alpha(frame.data(), frame.size().area());
    }
    return static_cast<Alpha>(image::classify(counts));
}

/// Recovers fill, coverage and edge from a manifest of release 1.0, which has them only in words, as in "rule 2: fill
/// false, edge wrap".
void migrate_rule_wording(const JsonValue& texture, JsonValue& settings) {
    for (const JsonValue& fact : texture.value("details", JsonValue::array())) {
        const std::string text = fact["kind"] == "rule" ? fact["text"] : "";
        for (const std::string_view part : base::split(std::string_view(text).substr(text.find(':') + 1), ',')) {
            const auto words = base::split(base::trim(part), ' ');
            if (words[0] == "fill" || words[0] == "coverage") settings[std::string(words[0])] = words.back() != "false";
            if (words[0] == "edge") settings["edge"] = words.back();
        }
    }
}

/// Returns the members of the rule that a texture needs, or null if it needs none.
JsonValue settings_for(Baked& baked, const PackEntry& entry, std::uint32_t level) {
    const JsonValue texture = formats::project_texture(baked.atlas(), entry.texture.id);
    JsonValue settings;
    for (const char* key : {"coverage", "fill", "edge"}) {
        if (texture.contains(key)) settings[key] = texture[key];
    }
    if (settings.empty()) migrate_rule_wording(texture, settings);
    for (const char* key : {"alphaCutoff", "binaryCutouts"}) {
        if (texture.contains(key)) settings[key] = texture[key];
    }
    if (entry.texture.alpha != Alpha::opaque && class_of_pixels(baked, entry, level) != entry.texture.alpha)
        settings["alpha"] = texture["alpha"];
    return settings;
}

void add_layout(JsonValue& config, const Atlas& atlas, std::uint32_t level) {
    const Layout& layout = atlas.layout();
    const base::Size tile = base::Size{layout.tile_width, layout.tile_height}.at_level(level);
    config.update({{"tileSize", base::dimensions(tile.width, tile.height)},
                   {"levels", layout.levels - level},
                   {"layout", word_of(layout.kind)},
                   {"origin", word_of(layout.origin)},
                   {"alphaCutoff", layout.alpha_cutoff},
                   {"filter", word_of(atlas.filter())}});
    if (layout.kind != LayoutKind::layers)
        config.update({{"gutter", layout.gutter >> level}, {"edge", word_of(layout.edge)}});
    if (atlas.has_map(Map::normal)) config["maps"] = true;
    if (!atlas.animation_map_file().empty()) config["animationMap"] = true;
    if (layout.pages > usual_layers) config["maxLayers"] = layout.tiles;
    if (const std::uint32_t side = std::max(layout.page_width(), layout.page_height()); side > usual_extent)
        config["maxExtent"] = side;
}

/// Adds an alias for each texture whose file has another name, and excludes that file from being baked under its own.
void add_aliases(JsonValue& config, std::span<const PackEntry> entries) {
    JsonValue::object_t aliases;
    aliases.reserve(entries.size());
    for (const PackEntry& entry : entries) {
        if (entry.stem == entry.texture.name || !alias_can_restore(entry.texture.name)) continue;
        config["include"].push_back(base::glob_for(entry.texture.name));
        config["exclude"].push_back(base::glob_for(entry.stem));
        aliases.emplace_back(spelt(entry.texture.name), spelt(entry.stem));  // [] would search them all
    }
    if (!aliases.empty()) config["aliases"] = std::move(aliases);
}

void add_variants(JsonValue& config, const Atlas& atlas, std::span<const PackEntry> entries) {
    std::map<std::uint32_t, std::string> names;
    for (const PackEntry& entry : entries)
        names[entry.texture.id] = alias_can_restore(entry.texture.name) ? entry.texture.name : entry.stem;
    // A config takes an expression as it is written.
    const auto written = [&](std::uint32_t id) {
        return content::is_expression(names[id]) ? names[id] : spelt(names[id]);
    };
    for (const PackEntry& entry : entries) {
        for (std::uint32_t index = 0; index < entry.texture.variant_count; ++index) {
            const Variant variant = atlas.variant_at(entry.texture.id, index);
            if (variant.texture == 0) continue;
            config["variants"][written(entry.texture.id)].push_back(
                {{"texture", written(variant.texture)}, {"weight", variant.weight}});
        }
    }
}

void add_rules(JsonValue& config, Baked& baked, std::span<const PackEntry> entries, std::uint32_t level) {
    std::map<std::string, JsonValue> by_settings;
    for (const PackEntry& entry : entries) {
        const JsonValue settings = settings_for(baked, entry, level);
        if (settings.empty()) continue;
        JsonValue& rule = by_settings.try_emplace(base::json_line(settings), settings).first->second;
        rule["match"].push_back(base::glob_for(entry.stem));
    }
    for (auto& [settings, rule] : by_settings) config["rules"].push_back(std::move(rule));
}

}  // namespace

bool alias_can_restore(std::string_view name) {
    const bool reads_as_comment =
        name == "$schema" || name == "$comment" || name.starts_with("//") || name.starts_with("__comment");
    return !reads_as_comment && name.find('\0') == std::string_view::npos &&
           content::canonical_name(spelt(name)) == name;
}

std::string pack_config(Baked& baked, std::span<const PackEntry> entries, std::uint32_t level) {
    JsonValue config{{"packs", JsonValue::array({"."})}, {"output", "out/blocks"}};
    add_layout(config, baked.atlas(), level);
    add_aliases(config, entries);
    add_variants(config, baked.atlas(), entries);
    add_rules(config, baked, entries, level);
    return base::json_document(config);
}

}  // namespace atlasbake::report
