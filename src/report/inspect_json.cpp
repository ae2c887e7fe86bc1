// The keys are the manifest's where it has the same fact, but packs and textures go by name instead of by index.
#include "base/json_writer.hpp"
#include "report/inspect.hpp"
#include "report/inspect_facts.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using base::JsonWriter;
using detail::word_of;

void write_message(JsonWriter& json, const Message& message) {
    json.field("code", message.code)
        .field("message", message.text)
        .field("file", message.file)
        .field("line", message.line);
}

void write_layout(JsonWriter& json, const Layout& layout) {
    json.field("kind", word_of(layout.kind))
        .field("tileWidth", layout.tile_width)
        .field("tileHeight", layout.tile_height);
    json.field("gutter", layout.gutter).field("edge", word_of(layout.edge));
    json.field("columns", layout.columns).field("rows", layout.rows).field("pages", layout.pages);
    json.field("tiles", layout.tiles).field("levels", layout.levels).field("origin", word_of(layout.origin));
}

void write_image(JsonWriter& json, const Atlas& atlas, std::uint32_t index) {
    const Image image = atlas.image(index);
    json.field("map", word_of(image.map))
        .field("container", word_of(image.container))
        .field("encoding", word_of(image.encoding));
    json.field("zstd", image.zstd).key("files").array([&] {
        for (std::uint32_t file = 0; file < image.file_count; ++file) json.value(atlas.image_file(index, file));
    });
}

void write_texture(JsonWriter& json, const Atlas& atlas, const Texture& texture) {
    const UvRect uv = atlas.uv(texture.id);
    const Color mean = texture.mean_color;
    json.field("id", texture.id).field("name", texture.name).field("tile", texture.tile);
    json.field("page", uv.page).key("uv").values(std::array{uv.u0, uv.v0, uv.u1, uv.v1});
    json.field("alpha", word_of(texture.alpha)).field("alphaCutoff", texture.alpha_cutoff);
    json.key("meanColor").values(std::array<int, 4>{mean.r, mean.g, mean.b, mean.a});
    if (texture.pack != no_pack)
        json.key("source").object(
            [&] { json.field("pack", atlas.pack(texture.pack).name).field("path", texture.path); });
    if (texture.step_count != 0) {
        json.key("animation").object([&] {
            json.field("interpolate", texture.interpolate)
                .key("steps")
                .objects(texture.step_count, [&](std::uint32_t index) {
                    const Step step = atlas.step(texture.id, index);
                    json.field("tile", step.tile).field("ticks", step.ticks);
                });
        });
    }
    json.key("details").objects(texture.detail_count, [&](std::uint32_t index) {
        const Detail fact = atlas.detail(texture.id, index);
        json.field("kind", fact.kind);
        if (fact.pack != no_pack) json.field("pack", atlas.pack(fact.pack).name);
        json.field("text", fact.text);
    });

    const std::vector<User> users = users_of(atlas, texture);
    const std::vector<Message> problems = problems_of(atlas, texture);
    json.key("sameTile").values(twins_of(atlas, texture));
    json.key("usedBy").objects(users.size(), [&](std::size_t index) {
        json.field("id", users[index].block.id)
            .field("name", users[index].block.name)
            .key("faces")
            .values(users[index].faces);
    });
    json.key("problems").objects(problems.size(), [&](std::size_t index) { write_message(json, problems[index]); });
}

void write_block(JsonWriter& json, const Atlas& atlas, const Block& block) {
    json.field("id", block.id);
    if (!block.key.empty()) json.field("key", block.key);
    json.field("name", block.name).field("model", block.model).key("faces").object([&] {
        for (std::size_t face = 0; face < block.faces.size(); ++face)
            json.field(word_of(static_cast<Face>(face)), atlas.texture(block.faces[face]).name);
    });
    if (block.all != 0) json.field("all", atlas.texture(block.all).name);
    json.key("properties").objects(block.property_count, [&](std::uint32_t index) {
        const Property property = atlas.property(block, index);
        json.field("key", property.key).field("value", property.value);
    });
}

}  // namespace

std::string overview_json(const Atlas& atlas) {
    const Census census = take_census(atlas);
    JsonWriter json;
    json.object([&] {
        json.key("counts").object([&] {
            json.field("textures", census.textures).field("blocks", atlas.block_count());
            for (const Alpha alpha : {Alpha::opaque, Alpha::cutout, Alpha::translucent})
                json.field(word_of(alpha), census.by_alpha.at(static_cast<std::size_t>(alpha)));
            json.field("animated", census.animated).field("missing", census.missing).field("vacant", census.vacant);
        });
        json.key("layout").object([&] { write_layout(json, atlas.layout()); });
        json.field("bytes", atlas.bytes());
        json.key("images").objects(atlas.image_count(), [&](std::uint32_t index) { write_image(json, atlas, index); });
        json.key("packs").objects(atlas.pack_count(), [&](std::uint32_t index) {
            const Pack pack = atlas.pack(index);
            json.field("name", pack.name).field("kind", pack.kind).field("resolution", pack.resolution);
            json.field("textures", pack.textures).field("tiles", pack.tiles).field("bytes", bytes_of(atlas, pack));
        });
        json.key("notices").objects(atlas.notice_count(),
                                    [&](std::uint32_t index) { write_message(json, atlas.notice(index)); });
        json.key("problems").objects(atlas.problem_count(), [&](std::uint32_t index) {
            write_message(json, atlas.problem(index));
        });
    });
    return json.finish();
}

std::string story_json(const Atlas& atlas, const Subject& subject) {
    JsonWriter json;
    json.object([&] {
        if (subject.texture) json.key("texture").object([&] { write_texture(json, atlas, *subject.texture); });
        if (subject.block) json.key("block").object([&] { write_block(json, atlas, *subject.block); });
    });
    return json.finish();
}

}  // namespace atlasbake::report
