#include "report/extract_config.hpp"

#include <algorithm>
#include <map>

#include "base/json_writer.hpp"
#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "image/alpha.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using base::cat;
using base::JsonWriter;
using detail::word_of;

// The defaults of --max-layers and --max-extent. A bake that went past one needs it raised again.
constexpr std::uint32_t usual_layers = 2048;
constexpr std::uint32_t usual_extent = 8192;

/// A rule's keys, each with its value as JSON.
using Settings = std::map<std::string, std::string>;

/// A config drops one image extension from a name.
std::string spelt(std::string_view name) {
    return cat(name, base::image_extension_of(name) ? ".png" : "");
}

Alpha class_of_pixels(Baked& baked, const PackEntry& entry, std::uint32_t level) {
    image::AlphaCounts counts;
    for (const std::uint32_t tile : entry.tiles) {
        const image::Image frame = baked.tile(Map::color, tile, level);
        counts += image::kernels().count_alpha(frame.data(), frame.size().area());
    }
    return static_cast<Alpha>(image::classify(counts));
}

/// These three show only in mips and gutters, and the manifest has them only as "rule 2: fill false, edge wrap".
void replay_rules(const Atlas& atlas, const Texture& texture, Settings& settings) {
    for (std::uint32_t index = 0; index < texture.detail_count; ++index) {
        const Detail fact = atlas.detail(texture.id, index);
        if (fact.kind != "rule") continue;
        for (const std::string_view part : base::split(fact.text.substr(fact.text.find(':') + 1), ',')) {
            const std::string_view setting = base::trim(part);
            const std::string key(setting.substr(0, setting.find(' ')));
            const std::string_view value = base::trim(setting.substr(key.size()));
            if (key == "fill" || key == "coverage") settings[key] = value == "false" ? "false" : "true";
            if (key == "edge") settings[key] = value == "wrap" ? R"("wrap")" : R"("clamp")";
        }
    }
}

Settings settings_for(Baked& baked, const PackEntry& entry, std::uint32_t level) {
    const Texture& texture = entry.texture;
    Settings settings;
    if (texture.alpha != Alpha::opaque && class_of_pixels(baked, entry, level) != texture.alpha)
        settings["alpha"] = cat('"', word_of(texture.alpha), '"');
    if (texture.alpha_cutoff != baked.atlas().layout().alpha_cutoff)
        settings["alphaCutoff"] = base::trim(JsonWriter().value(texture.alpha_cutoff).finish());
    replay_rules(baked.atlas(), texture, settings);
    return settings;
}

void write_layout(JsonWriter& json, const Atlas& atlas, std::uint32_t level) {
    const Layout& layout = atlas.layout();
    const TexelRect tile = layout.tile_rect(0, level);
    json.field("tileSize", base::dimensions(tile.width, tile.height)).field("levels", layout.levels - level);
    json.field("layout", word_of(layout.kind));
    if (layout.kind == LayoutKind::grid)
        json.field("gutter", layout.gutter >> level).field("edge", word_of(layout.edge));
    json.field("origin", word_of(layout.origin)).field("alphaCutoff", layout.alpha_cutoff);
    if (atlas.has_map(Map::normal)) json.field("maps", true);
    if (!atlas.animation_map_file().empty()) json.field("animationMap", true);
    if (layout.pages > usual_layers) json.field("maxLayers", layout.tiles);
    if (const std::uint32_t side = std::max(layout.page_width(), layout.page_height()); side > usual_extent)
        json.field("maxExtent", side);
}

/// Each name is included as an alias of its file, and the file is kept from coming in under its own.
void write_aliases(JsonWriter& json, std::span<const PackEntry> entries) {
    std::vector<const PackEntry*> renamed;
    std::vector<std::string> names;
    std::vector<std::string> stems;
    for (const PackEntry& entry : entries) {
        if (entry.stem == entry.texture.name || !alias_can_restore(entry.texture.name)) continue;
        renamed.push_back(&entry);
        names.push_back(base::glob_for(entry.texture.name));
        stems.push_back(base::glob_for(entry.stem));
    }
    if (renamed.empty()) return;
    json.key("include").values(names).key("exclude").values(stems).key("aliases").object([&] {
        for (const PackEntry* entry : renamed) json.field(spelt(entry->texture.name), spelt(entry->stem));
    });
}

void write_rules(JsonWriter& json, Baked& baked, std::span<const PackEntry> entries, std::uint32_t level) {
    std::map<Settings, std::vector<std::string>> rules;
    for (const PackEntry& entry : entries) {
        if (const Settings settings = settings_for(baked, entry, level); !settings.empty())
            rules[settings].push_back(base::glob_for(entry.stem));
    }
    if (rules.empty()) return;
    json.key("rules").array([&] {
        for (const auto& rule : rules) {
            json.object([&] {
                json.key("match").values(rule.second);
                for (const auto& [key, value] : rule.first) json.key(key).raw(value);
            });
        }
    });
}

}  // namespace

bool alias_can_restore(std::string_view name) {
    const bool reads_as_comment =
        name == "$schema" || name == "$comment" || name.starts_with("//") || name.starts_with("__comment");
    return !reads_as_comment && name.find('\0') == std::string_view::npos && base::canonical_name(spelt(name)) == name;
}

std::string pack_config(Baked& baked, std::span<const PackEntry> entries, std::uint32_t level) {
    JsonWriter json;
    json.object([&] {
        json.key("packs").raw(R"(["."])").field("output", "out/blocks");
        write_layout(json, baked.atlas(), level);
        write_aliases(json, entries);
        write_rules(json, baked, entries, level);
    });
    return json.finish();
}

}  // namespace atlasbake::report
