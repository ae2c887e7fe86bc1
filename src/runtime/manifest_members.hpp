// Names each stored field. The JSON writer, the JSON reader and the generator of the packages' record tables all walk
// these functions, each with its own `Io`:
//
//     io.required(key, field)           a reader refuses a record without it
//     io.always(key, field)             a reader keeps the field's default if it is absent
//     io.unless(key, field, absent)     left out when the field has that value
//     io.object(key, present, members)
//     io.list(key, run, table)          left out when empty; `table` picks it from a manifest's
#pragma once

#include "manifest_layout.hpp"
#include "vocabulary.hpp"

namespace atlasbake::detail {

template <class Field>
inline constexpr bool is_array = false;
template <class Item, std::size_t count>
inline constexpr bool is_array<std::array<Item, count>> = true;

template <class Io>
void members(Io& io, LayoutRecord& layout) {
    io.required("kind", layout.kind);
    io.required("tileWidth", layout.tile_width);
    io.required("tileHeight", layout.tile_height);
    io.always("requestedTileWidth", layout.requested_tile_width);
    io.always("requestedTileHeight", layout.requested_tile_height);
    io.required("gutter", layout.gutter);
    io.required("edge", layout.edge);
    io.required("columns", layout.columns);
    io.required("rows", layout.rows);
    io.required("pages", layout.pages);
    io.required("tiles", layout.tiles);
    io.required("levels", layout.levels);
    io.required("origin", layout.origin);
    io.always("alphaCutoff", layout.alpha_cutoff);
    io.always("filter", layout.filter);
    io.always("hash", layout.hash);
    io.unless("methodId", layout.method_id, std::uint64_t{0});
    if (layout.kind != LayoutKind::packed) return;
    io.required("pageWidth", layout.page_width);
    io.required("pageHeight", layout.page_height);
    io.required("alignment", layout.alignment);
}

/// These are stored in the layout's record, but stand at the top of the JSON.
template <class Io>
void bake_members(Io& io, LayoutRecord& layout) {
    io.always("contentId", layout.content_id);
    io.unless("animationMap", layout.animation_map_file, Text{});
}

/// The JSON leaves this table out, since it follows from the textures.
template <class Io>
void members(Io& io, TileSource& source) {
    io.required("texture", source.texture);
    io.required("step", source.step);
}

template <class Io>
void members(Io& io, TexelRect& rect) {
    io.required("page", rect.page);
    io.required("x", rect.x);
    io.required("y", rect.y);
    io.required("width", rect.width);
    io.required("height", rect.height);
}

template <class Io>
void members(Io& io, ImageRecord& image) {
    io.required("map", image.map);
    io.required("container", image.container);
    io.required("encoding", image.encoding);
    io.unless("zstd", image.zstd, Flag::no);
    io.list("files", image.files, [](auto& m) { return &m.files; });
}

template <class Io>
void members(Io& io, PackRecord& pack) {
    io.always("name", pack.name);
    io.always("kind", pack.kind);
    io.always("resolution", pack.resolution);
    io.always("textures", pack.textures);
    io.always("tiles", pack.tiles);
}

template <class Io>
void members(Io& io, Step& step) {
    io.required("tile", step.tile);
    io.required("ticks", step.ticks);
}

template <class Io>
void members(Io& io, DetailRecord& detail) {
    io.always("kind", detail.kind);
    io.unless("pack", detail.pack, no_pack);
    io.always("text", detail.text);
}

template <class Io>
void members(Io& io, Variant& variant) {
    io.required("texture", variant.texture);
    io.required("weight", variant.weight);
}

template <class Io>
void members(Io& io, TextureRecord& texture) {
    io.always("name", texture.name);
    io.required("tile", texture.tile);
    io.required("alpha", texture.alpha);
    io.unless("alphaCutoff", texture.alpha_cutoff, io.manifest.layout[0].alpha_cutoff);
    io.unless("coverage", texture.coverage, Flag::yes);
    io.unless("binaryCutouts", texture.binary_cutouts, Flag::no);
    io.unless("fill", texture.fill, Flag::yes);
    io.unless("edge", texture.edge, edge_of_layout);
    io.always("meanColor", texture.mean_color);
    io.always("uses", texture.uses);
    io.always("pixelHash", texture.pixel_hash);
    io.object("source", texture.pack != no_pack, [&](Io& source) {
        source.always("pack", texture.pack);
        source.always("path", texture.path);
    });
    io.object("animation", texture.steps.count != 0, [&](Io& animation) {
        animation.always("interpolate", texture.interpolate);
        animation.unless("mapTexel", texture.animation_map_texel, Color{});
        animation.list("steps", texture.steps, [](auto& m) { return &m.steps; });
    });
    io.list("variants", texture.variants, [](auto& m) { return &m.variants; });
    io.list("details", texture.details, [](auto& m) { return &m.details; });
}

template <class Io>
void members(Io& io, PropertyRecord& property) {
    io.always("key", property.key);
    io.always("value", property.value);
}

template <class Io>
void members(Io& io, SlotRecord& slot) {
    io.required("name", slot.name);
    io.required("texture", slot.texture);
}

template <class Io>
void members(Io& io, TestRecord& test) {
    io.required("value", test.value);
    io.unless("negated", test.negated, Flag::no);
    io.required("pass", test.pass);
    io.required("fail", test.fail);
}

template <class Io>
void members(Io& io, ChoiceRecord& choice) {
    io.required("mesh", choice.mesh);
    io.unless("weight", choice.weight, 1U);
}

template <class Io>
void members(Io& io, PartRecord& part) {
    io.list("when", part.when, [](auto& m) { return &m.tests; });
    io.list("choices", part.choices, [](auto& m) { return &m.choices; });
    io.unless("kind", part.kind, StateKind::model);
    io.unless("fluidHeight", part.fluid_height, 0.0F);
}

template <class Io>
void members(Io& io, TintRecord& tint) {
    io.unless("index", tint.index, 0);
    io.required("kind", tint.kind);
    io.required("color", tint.color);
}

template <class Io>
void members(Io& io, ColorMapRecord& map) {
    io.required("kind", map.kind);
    io.required("texels", map.texels);
}

template <class Io>
void members(Io& io, ItemRecord& item) {
    io.required("key", item.key);
    io.required("mesh", item.mesh);
    io.unless("kind", item.kind, StateKind::model);
    io.unless("display", item.display, 0U);
    io.unless("frontLit", item.front_lit, Flag::no);
    io.unless("whyCode", item.why_code, Text{});
}

template <class Io>
void members(Io& io, DisplayRecord& display) {
    for (std::size_t context = 0; context < display.poses.size(); ++context)
        io.unless(word_of(static_cast<DisplayContext>(context)).data(), display.poses[context], unposed);
}

template <class Io>
void members(Io& io, MeshRecord& mesh) {
    io.required("shape", mesh.shape);
    io.always("covers", mesh.covers);
    io.always("passes", mesh.passes);
    io.list("textures", mesh.textures, [](auto& m) { return &m.mesh_textures; });
    io.list("tints", mesh.tints, [](auto& m) { return &m.tints; });
}

template <class Io>
void members(Io& io, QuadRecord& quad) {
    io.required("positions", quad.positions);
    io.required("uvs", quad.uvs);
    io.required("slot", quad.slot);
    io.unless("cull", quad.cull, Side::none);
    io.required("facing", quad.facing);
    io.unless("tint", quad.tint, -1);
    io.unless("shade", quad.shade, Flag::yes);
    io.unless("ambientOcclusion", quad.occlusion, Flag::yes);
    io.unless("light", quad.light, 0U);
    io.unless("twoSided", quad.two_sided, Flag::no);
}

template <class Io>
void members(Io& io, ShapeRecord& shape) {
    io.list("quads", shape.quads, [](auto& m) { return &m.quads; });
}

template <class Io>
void members(Io& io, BlockRecord& block) {
    io.required("id", block.id);
    io.always("name", block.name);
    io.unless("key", block.key, Text{});
    io.always("model", block.model);
    io.object("faces", true, [&](Io& faces) {
        for (std::size_t face = 0; face < block.faces.size(); ++face)
            faces.required(word_of(static_cast<Face>(face)).data(), block.faces[face]);
    });
    io.unless("all", block.all, 0U);
    io.list("properties", block.properties, [](auto& m) { return &m.properties; });
    io.list("slots", block.slots, [](auto& m) { return &m.slots; });
    io.list("values", block.values, [](auto& m) { return &m.properties; });
    io.list("variants", block.variants, [](auto& m) { return &m.parts; });
    io.list("parts", block.parts, [](auto& m) { return &m.parts; });
    io.unless("tint", block.tint, Color{});
    io.unless("defaults", block.defaults, Flag::no);
    io.unless("waterlogged", block.waterlogged, Waterlogged::no);
    io.unless("fluid", block.fluid, Fluid::none);
    io.unless("joins", block.joins, Flag::no);
    io.unless("whyCode", block.why_code, Text{});
}

template <class Io>
void members(Io& io, MessageRecord& message) {
    io.always("code", message.code);
    io.always("message", message.text);
    io.always("file", message.file);
    io.unless("line", message.line, 0U);
    io.unless("texture", message.texture, 0U);
    io.unless("block", message.block, no_block);
}

/// The JSON leaves out an optional table that is empty, and a summary has only the small tables.
enum class Listing { small, large, optional };

/// Visits the tables that stand at the top of the JSON, in their order there.
template <class AllTables, class Visit>
void for_each_listed(AllTables& tables, Visit visit) {
    visit("images", tables.images, Listing::small);
    visit("packs", tables.packs, Listing::small);
    visit("textures", tables.textures, Listing::large);
    visit("blocks", tables.blocks, Listing::large);
    visit("items", tables.items, Listing::optional);
    visit("displays", tables.displays, Listing::optional);
    visit("meshes", tables.meshes, Listing::optional);
    visit("shapes", tables.shapes, Listing::optional);
    visit("rects", tables.rects, Listing::optional);
    visit("colorMaps", tables.color_maps, Listing::optional);
    visit("notices", tables.notices, Listing::small);
    visit("problems", tables.problems, Listing::small);
}

}  // namespace atlasbake::detail
