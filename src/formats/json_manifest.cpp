// schemas/manifest.schema.json describes what this writes.
#include "base/bytes.hpp"
#include "base/json_writer.hpp"
#include "base/strings.hpp"
#include "formats/generated.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::formats {
namespace {

using base::JsonWriter;
using detail::word_of;

std::array<int, 4> channels(Color color) {
    return {color.r, color.g, color.b, color.a};
}

void write_layout(JsonWriter& json, const Atlas& atlas) {
    const Layout& layout = atlas.layout();
    json.field("kind", word_of(layout.kind))
        .field("tileWidth", layout.tile_width)
        .field("tileHeight", layout.tile_height);
    json.field("requestedTileWidth", layout.requested_tile_width)
        .field("requestedTileHeight", layout.requested_tile_height);
    json.field("gutter", layout.gutter).field("edge", word_of(layout.edge));
    json.field("columns", layout.columns).field("rows", layout.rows).field("pages", layout.pages);
    json.field("pageWidth", layout.page_width()).field("pageHeight", layout.page_height());
    json.field("tiles", layout.tiles).field("levels", layout.levels).field("origin", word_of(layout.origin));
    json.field("alphaCutoff", layout.alpha_cutoff)
        .field("cycleTicks", atlas.cycle_ticks())
        .field("bytes", atlas.bytes());
    json.field("hash", base::hex(layout.hash, 16));
}

void write_image(JsonWriter& json, const Atlas& atlas, std::uint32_t index) {
    const Image image = atlas.image(index);
    json.field("map", word_of(image.map))
        .field("container", word_of(image.container))
        .field("encoding", word_of(image.encoding));
    if (image.zstd) json.field("zstd", true);
    json.key("files").array([&] {
        for (std::uint32_t file = 0; file < image.file_count; ++file) json.value(atlas.image_file(index, file));
    });
}

void write_place(JsonWriter& json, const Layout& layout, std::uint32_t tile) {
    const UvRect uv = layout.uv(tile);
    json.field("page", uv.page).key("uv").values(std::array{uv.u0, uv.v0, uv.u1, uv.v1});
}

void write_animation(JsonWriter& json, const Atlas& atlas, const Texture& texture) {
    json.field("interpolate", texture.interpolate);
    if (texture.animation_map_texel.r != 0) json.key("mapTexel").values(channels(texture.animation_map_texel));
    json.key("steps").objects(texture.step_count, [&](std::uint32_t index) {
        const Step step = atlas.step(texture.id, index);
        json.field("tile", step.tile).field("ticks", step.ticks);
    });
}

void write_texture(JsonWriter& json, const Atlas& atlas, const Texture& texture) {
    json.field("name", texture.name).field("tile", texture.tile);
    write_place(json, atlas.layout(), texture.tile);
    json.field("alpha", word_of(texture.alpha));
    if (texture.alpha_cutoff != atlas.layout().alpha_cutoff) json.field("alphaCutoff", texture.alpha_cutoff);
    json.key("meanColor").values(channels(texture.mean_color));
    json.field("uses", texture.uses).field("pixelHash", base::hex(texture.pixel_hash, 16));
    if (texture.pack != no_pack)
        json.key("source").object([&] { json.field("pack", texture.pack).field("path", texture.path); });
    if (texture.step_count != 0) json.key("animation").object([&] { write_animation(json, atlas, texture); });
    if (texture.detail_count == 0) return;
    json.key("details").objects(texture.detail_count, [&](std::uint32_t index) {
        const Detail detail = atlas.detail(texture.id, index);
        json.field("kind", detail.kind);
        if (detail.pack != no_pack) json.field("pack", detail.pack);
        json.field("text", detail.text);
    });
}

void write_block(JsonWriter& json, const Atlas& atlas, const Block& block) {
    json.field("id", block.id);
    if (!block.key.empty()) json.field("key", block.key);
    json.field("name", block.name).field("model", block.model);
    json.key("faces").object([&] {
        for (std::size_t face = 0; face < block.faces.size(); ++face)
            json.field(word_of(static_cast<Face>(face)), block.faces[face]);
    });
    if (block.all != 0) json.field("all", block.all);
    if (block.property_count == 0) return;
    json.key("properties").objects(block.property_count, [&](std::uint32_t index) {
        const Property property = atlas.property(block, index);
        json.field("key", property.key).field("value", property.value);
    });
}

void write_message(JsonWriter& json, const Message& message) {
    json.field("code", message.code).field("message", message.text).field("file", message.file);
    if (message.line != 0) json.field("line", message.line);
    if (message.texture != 0) json.field("texture", message.texture);
}

}  // namespace

void write_json_manifest(const Atlas& atlas, const base::Workers& workers, const JsonWriter::Drain& out) {
    JsonWriter json;
    json.object([&] {
        json.field("format", "atlasbake")
            .field("version", detail::manifest_version)
            .field("contentId", base::hex(atlas.content_id(), 16));
        json.key("layout").object([&] { write_layout(json, atlas); });
        json.key("images").objects(atlas.image_count(), [&](std::uint32_t index) { write_image(json, atlas, index); });
        if (!atlas.animation_map_file().empty()) json.field("animationMap", atlas.animation_map_file());
        json.key("packs").objects(atlas.pack_count(), [&](std::uint32_t index) {
            const Pack pack = atlas.pack(index);
            json.field("name", pack.name).field("kind", pack.kind).field("resolution", pack.resolution);
            json.field("textures", pack.textures).field("tiles", pack.tiles);
        });
        json.key("textures").objects(atlas.texture_count(), workers, out, [&](JsonWriter& part, std::size_t id) {
            write_texture(part, atlas, atlas.texture(base::u32(id)));
        });
        json.key("blocks").objects(atlas.block_count(), workers, out, [&](JsonWriter& part, std::size_t index) {
            write_block(part, atlas, atlas.block_at(base::u32(index)));
        });
        json.key("notices").objects(atlas.notice_count(),
                                    [&](std::uint32_t index) { write_message(json, atlas.notice(index)); });
        json.key("problems").objects(atlas.problem_count(), [&](std::uint32_t index) {
            write_message(json, atlas.problem(index));
        });
    });
    out(json.finish());
}

std::string json_manifest(const Atlas& atlas) {
    std::string text;
    write_json_manifest(atlas, base::Workers(1), [&](std::string_view some) { text += some; });
    return text;
}

}  // namespace atlasbake::formats
