#include <bit>
#include <map>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/inspect.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using base::byte_size;
using base::counted;
using base::dimensions;
using detail::word_of;
using Lines = std::vector<std::string>;

/// Collects labelled lines. It escapes them all, so that no name can move the cursor or start a line of its own.
class Sheet {
public:
    void title(std::string_view text) {
        text_ += base::format("{}{}\n", text_.empty() ? "" : "\n", base::printable(text));
    }

    void row(std::string_view label, std::string_view text) {
        constexpr std::size_t label_width = 10;
        const std::string padding(label_width - std::min(label.size(), label_width - 1), ' ');
        text_ += base::printable(base::format("  {}{}{}", label, padding, text)) + '\n';
    }

    void rows(std::string_view label, const Lines& lines) {
        constexpr std::size_t most_shown = 20;
        for (const std::string& line : std::span(lines).first(std::min(lines.size(), most_shown))) row(label, line);
        if (lines.size() > most_shown)
            row(label, base::format("and {} more, which --json lists", lines.size() - most_shown));
    }

    std::string finish() { return std::move(text_); }

private:
    std::string text_;
};

std::string describe(const Message& message) {
    const std::string place =
        message.line != 0 ? base::format("{}:{}", message.file, message.line) : std::string(message.file);
    return base::format("{}{}{} [{}]", place, place.empty() ? "" : ": ", message.text, message.code);
}

std::string describe(const Layout& layout) {
    if (layout.kind == LayoutKind::layers) return describe_pages(layout);
    const std::string cells =
        layout.kind == LayoutKind::packed ? "packed" : dimensions(layout.columns, layout.rows) + " cells";
    return base::format("{}, {}, gutter {} ({})", describe_pages(layout), cells, layout.gutter, word_of(layout.edge));
}

std::string describe_image(const Atlas& atlas, std::uint32_t index) {
    const Image image = atlas.image(index);
    return base::format(
        "{}{} ({}, {}{}", atlas.image_file(index),
        image.file_count > 1 ? base::format(" to {}", atlas.image_file(index, image.file_count - 1)) : "",
        word_of(image.map), word_of(image.encoding), image.zstd ? ", zstd)" : ")");
}

std::string describe_tile(const Layout& layout, std::uint32_t tile) {
    if (layout.kind == LayoutKind::layers) return base::format("{}, which is also its layer", tile);
    if (const TexelRect rect = layout.tile_rect(tile); layout.kind == LayoutKind::packed)
        return base::format("{}, {} on page {} at {}, {}", tile, dimensions(rect.width, rect.height), rect.page, rect.x,
                            rect.y);
    const std::uint32_t cells = layout.columns * layout.rows;
    return base::format("{}, on page {} at column {}, row {}", tile, tile / cells, tile % cells % layout.columns,
                        tile % cells / layout.columns);
}

std::string describe_animation(const Atlas& atlas, const Texture& texture) {
    std::uint64_t ticks = 0;
    for (std::uint32_t step = 0; step < texture.step_count; ++step) ticks += atlas.step(texture.id, step).ticks;
    return base::format("{} in {} ({:.2f} s){}", counted(texture.step_count, "step"), counted(ticks, "tick"),
                        static_cast<double>(ticks) / ticks_per_second, texture.interpolate ? ", interpolated" : "");
}

std::string origin_of(const Atlas& atlas, const Texture& texture) {
    if (texture.pack != no_pack) return base::format("{} in {}", texture.path, atlas.pack(texture.pack).name);
    if (!is_missing(atlas, texture)) return "its recipe alone";
    if (!detail::is_reserved(texture.name)) return "no pack, so it shows the placeholder";
    return texture.id == 0 ? "the built-in placeholder" : "nothing; the lock file keeps this id vacant";
}

std::string title_of(const Block& block) {
    return base::format("{} {}", block.id, base::quote(block.name));
}

void tell_texture(Sheet& sheet, const Atlas& atlas, const Texture& texture) {
    sheet.title(base::format("Texture {} {}", texture.id, base::quote(texture.name)));
    sheet.row("source", origin_of(atlas, texture));
    for (std::uint32_t index = 0; index < texture.detail_count; ++index) {
        const Detail fact = atlas.detail(texture.id, index);
        sheet.row(fact.kind, fact.pack != no_pack ? base::format("{} in {}", fact.text, atlas.pack(fact.pack).name)
                                                  : std::string(fact.text));
    }
    sheet.row("tile", describe_tile(atlas.layout(), texture.tile));
    sheet.row(
        "alpha",
        base::format("{}{}", word_of(texture.alpha),
                     texture.alpha == Alpha::cutout ? " at " + base::format("{:.2f}", texture.alpha_cutoff) : ""));
    const Color mean = texture.mean_color;
    sheet.row("mean", base::format("#{:02x}{:02x}{:02x}, alpha {}", mean.r, mean.g, mean.b, mean.a));
    if (texture.step_count != 0) sheet.row("animation", describe_animation(atlas, texture));
    for (std::uint32_t index = 0; index < texture.variant_count; ++index) {
        const Variant variant = atlas.variant_at(texture.id, index);
        sheet.row("variant", base::format("{}, weight {}", atlas.texture(variant.texture).name, variant.weight));
    }

    const std::vector<std::string_view> sharing = textures_sharing_tile(atlas, texture);
    sheet.rows("same tile", Lines(sharing.begin(), sharing.end()));
    Lines uses;
    for (const TextureUse& use : uses_of(atlas, texture)) {
        uses.push_back(base::format("block {}: {}", title_of(use.block),
                                    use.faces.size() == use.block.faces.size() ? "every face" : base::join(use.faces)));
    }
    for (const std::string_view key : items_showing(atlas, texture)) uses.push_back("item " + base::quote(key));
    sheet.rows("used by", uses);
    for (const Message& problem : problems_of(atlas, texture)) sheet.row("warning", describe(problem));
}

void tell_block(Sheet& sheet, const Atlas& atlas, const Block& block) {
    const auto show_face = [&](std::string_view label, const Texture& texture) {
        sheet.row(label, base::format("{} (id {}, tile {}) from {}", texture.name, texture.id, texture.tile,
                                      origin_of(atlas, texture)));
    };
    sheet.title("Block " + title_of(block));
    if (!block.key.empty()) sheet.row("key", block.key);
    sheet.row("model", block.model);
    for (std::size_t face = 0; face < block.faces.size(); ++face)
        show_face(word_of(static_cast<Face>(face)), atlas.texture(block.faces[face]));
    if (block.all != 0) show_face("all", atlas.texture(block.all));
    for (std::uint32_t index = 0; index < block.slot_count; ++index)
        show_face(atlas.slot_at(block, index).name, atlas.texture(atlas.slot_at(block, index).texture));
    for (std::uint32_t index = 0; index < block.property_count; ++index) {
        const Property property = atlas.property(block, index);
        sheet.row("property", base::format("{}{}{}", property.key, property.value.empty() ? "" : " ", property.value));
    }
    std::map<std::string_view, std::vector<std::string_view>> values;
    for (std::uint32_t index = 0; index < block.value_count; ++index)
        values[atlas.value(block, index).key].push_back(atlas.value(block, index).value);
    for (const auto& [key, list] : values) sheet.row("states", base::format("{}={}", key, base::join(list, "|")));
    const detail::BlockRecord record = detail::AtlasAccess::manifest(atlas).blocks[block.index];
    Lines defaults;
    for (const auto& [key, list] : values) defaults.push_back(base::format("{}={}", key, list[0]));
    if (record.defaults != detail::Flag::no) sheet.row("default", base::join(defaults, ","));
}

void tell_drawing(Sheet& sheet, const Atlas& atlas, const State& state, detail::Text why_code) {
    const std::string_view why = detail::AtlasAccess::manifest(atlas).text(why_code);
    sheet.row("kind", state.kind == StateKind::unknown ? "unknown; the block has no variant with these values"
                      : state.kind == StateKind::code && !why.empty()
                          ? base::format("code; it has no shape of its own because {}", why)
                          : std::string(word_of(state.kind)));
    sheet.row("passes", state.passes != 0 ? base::join(passes_needed(state)) : "none; nothing is drawn");
    Lines quads;
    for (const Quad& quad : quads_of(atlas, state)) {
        const auto corner = [&](std::size_t at) {
            return base::format("({}, {}, {})", quad.positions[at][0], quad.positions[at][1], quad.positions[at][2]);
        };
        const std::string tint = base::format(", {} tint #{:02x}{:02x}{:02x}", word_of(quad.tint_kind), quad.color.r,
                                              quad.color.g, quad.color.b);
        quads.push_back(base::format("{} facing {}, from {} to {}{}{}", atlas.texture(quad.texture).name,
                                     word_of(static_cast<detail::Side>(quad.facing)), corner(0), corner(2),
                                     quad.tint_kind != TintKind::none ? tint : "",
                                     quad.two_sided ? ", two-sided" : ""));
    }
    sheet.rows("quad", quads);
}

void tell_state(Sheet& sheet, const Atlas& atlas, const Subject& subject) {
    const State state = state_of(atlas, subject);
    sheet.title(subject.properties ? base::format("State [{}]", *subject.properties) : "Default state");
    sheet.row("covers", state.covers != 0 ? base::join(sides_covered(state)) : "no side");
    if (state.fluid != Fluid::none)
        sheet.row("fluid", state.waterlogged
                               ? "waterlogged"
                               : base::format("{}, {:.3f} blocks high", word_of(state.fluid), state.fluid_height));
    tell_drawing(sheet, atlas, state, detail::AtlasAccess::manifest(atlas).blocks[state.block].why_code);
}

}  // namespace

std::string overview_text(const Atlas& atlas) {
    const Layout& layout = atlas.layout();
    const TextureCounts counts = count_textures(atlas);
    Sheet sheet;
    sheet.title(base::format("{}{} in {} of {}", counted(counts.textures, "texture"), blocks_and_items(atlas),
                             counted(layout.tiles, "tile"), tile_sizes(layout)));
    sheet.row("textures", base::format("{} opaque, {} cutout, {} translucent; {} animated{}", counts.by_alpha[0],
                                       counts.by_alpha[1], counts.by_alpha[2], counts.animated,
                                       counts.missing != 0 ? base::format("; {} in no pack", counts.missing) : ""));
    if (counts.vacant != 0) sheet.row("lock", base::format("keeps {} vacant", counted(counts.vacant, "id")));
    sheet.row("layout", base::format("{}, {}, origin {}", describe(layout), counted(layout.levels, "level"),
                                     word_of(layout.origin)));
    sheet.row("filter", std::string(word_of(atlas.filter())));
    sheet.row("GPU", byte_size(atlas.bytes()));
    for (std::uint32_t index = 0; index < atlas.image_count(); ++index)
        sheet.row("image", describe_image(atlas, index));
    if (!atlas.animation_map_file().empty())
        sheet.row("image", base::format("{} (animation map)", atlas.animation_map_file()));
    for (std::uint32_t index = 0; index < atlas.pack_count(); ++index) {
        const Pack pack = atlas.pack(index);
        sheet.row("pack", base::format("{} ({}{}): {}, {}, {}", pack.name, pack.kind,
                                       pack.resolution != 0 ? base::format(", {} px", pack.resolution) : "",
                                       counted(pack.textures, "texture"), counted(pack.tiles, "tile"),
                                       byte_size(bytes_of_pack(atlas, index))));
    }
    for (std::uint32_t index = 0; index < atlas.notice_count(); ++index)
        sheet.row("notice", describe(atlas.notice(index)));
    Lines problems;
    for (std::uint32_t index = 0; index < atlas.problem_count(); ++index)
        problems.push_back(describe(atlas.problem(index)));
    sheet.rows("warning", problems);
    return sheet.finish();
}

std::string item_text(const Atlas& atlas, std::uint32_t index) {
    const Item item = atlas.item_at(index);
    Sheet sheet;
    sheet.title("Item " + base::quote(item.key));
    sheet.row("light", item.front_lit ? "from the front" : "from above");
    for (std::size_t context = 0; context < item.displays.size(); ++context) {
        const auto three = [](const std::array<float, 3>& v) { return base::format("({}, {}, {})", v[0], v[1], v[2]); };
        const Display& pose = item.displays[context];
        if (std::bit_cast<detail::Pose>(pose) == detail::unposed) continue;
        sheet.row("display",
                  base::format("{}: turned {}, moved {}, scaled {}", word_of(static_cast<DisplayContext>(context)),
                               three(pose.rotation), three(pose.translation), three(pose.scale)));
    }
    tell_drawing(sheet, atlas, item.state, detail::AtlasAccess::manifest(atlas).items[index].why_code);
    return sheet.finish();
}

std::string subject_text(const Atlas& atlas, const Subject& subject) {
    Sheet sheet;
    if (subject.texture) tell_texture(sheet, atlas, *subject.texture);
    if (subject.block) tell_block(sheet, atlas, *subject.block);
    if (subject.block) tell_state(sheet, atlas, subject);
    return sheet.finish();
}

}  // namespace atlasbake::report
