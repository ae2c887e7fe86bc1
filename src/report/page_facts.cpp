#include "base/files.hpp"
#include "base/strings.hpp"
#include "report/page_data.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using base::JsonWriter;
using detail::word_of;

std::int64_t pack_index(std::uint32_t pack) {
    return pack == no_pack ? -1 : std::int64_t{pack};
}

void write_layout(JsonWriter& json, const Atlas& atlas) {
    const Layout& layout = atlas.layout();
    json.field("kind", word_of(layout.kind)).field("width", layout.tile_width).field("height", layout.tile_height);
    json.field("gutter", layout.gutter).field("edge", word_of(layout.edge)).field("origin", word_of(layout.origin));
    json.field("columns", layout.columns).field("rows", layout.rows).field("pages", layout.pages);
    json.field("tiles", layout.tiles).field("levels", layout.levels).field("bytes", atlas.bytes());
}

void write_texture(JsonWriter& json, const Atlas& atlas, const Texture& texture) {
    json.field("id", texture.id).field("name", texture.name).field("hash", base::hex(texture.pixel_hash, 16));
    json.field("alpha", word_of(texture.alpha)).field("cutoff", texture.alpha_cutoff);
    json.field("pack", pack_index(texture.pack)).field("path", texture.path).field("interpolate", texture.interpolate);
    json.key("steps").objects(std::max(1U, texture.step_count), [&](std::uint32_t index) {
        const Step step = atlas.step(texture.id, index);
        json.field("tile", step.tile).field("ticks", step.ticks);
    });
    json.key("details").objects(texture.detail_count, [&](std::uint32_t index) {
        const Detail detail = atlas.detail(texture.id, index);
        json.field("kind", detail.kind).field("pack", pack_index(detail.pack)).field("text", detail.text);
    });
}

void write_block(JsonWriter& json, const Atlas& atlas, const Block& block) {
    json.field("id", block.id).field("name", block.name).field("key", block.key).field("model", block.model);
    json.field("all", block.all).key("faces").values(block.faces);
    json.key("properties").objects(block.property_count, [&](std::uint32_t index) {
        const Property property = atlas.property(block, index);
        json.field("key", property.key).field("value", property.value);
    });
}

}  // namespace

void write_facts(JsonWriter& json, const Baked& baked) {
    const Atlas& atlas = baked.atlas();
    // Only the stem: a page gets passed around, and is the same from either manifest.
    const std::string_view file = base::file_name(baked.path());
    json.field("name", file.substr(0, file.size() - base::extension_of(file).size()));
    json.key("layout").object([&] { write_layout(json, atlas); });
    json.key("images").objects(atlas.image_count(), [&](std::uint32_t index) {
        const Image image = atlas.image(index);
        json.field("map", word_of(image.map)).field("encoding", word_of(image.encoding));
        json.field("file", atlas.image_file(index));
    });
    json.key("packs").objects(atlas.pack_count(), [&](std::uint32_t index) {
        const Pack pack = atlas.pack(index);
        json.field("name", pack.name).field("kind", pack.kind).field("resolution", pack.resolution);
        json.field("textures", pack.textures).field("tiles", pack.tiles);
    });
    json.key("textures").objects(atlas.texture_count(), [&](std::uint32_t id) {
        write_texture(json, atlas, atlas.texture(id));
    });
    json.key("blocks").objects(atlas.block_count(),
                               [&](std::uint32_t index) { write_block(json, atlas, atlas.block_at(index)); });
    json.key("warnings").objects(atlas.notice_count() + atlas.problem_count(), [&](std::uint32_t index) {
        const Message message =
            index < atlas.notice_count() ? atlas.notice(index) : atlas.problem(index - atlas.notice_count());
        json.field("code", message.code).field("text", message.text).field("texture", message.texture);
        json.field("file", message.file).field("line", message.line);
    });
}

}  // namespace atlasbake::report
