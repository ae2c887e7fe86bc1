// The manifest's own members, with packs and textures by name instead of by index, and with no default left out.
#include "base/strings.hpp"
#include "formats/json_manifest.hpp"
#include "report/inspect.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using base::JsonValue;

/// The messages about one texture, or all of them.
JsonValue messages(const JsonValue& list, std::optional<std::uint32_t> texture = {}) {
    JsonValue chosen = JsonValue::array();
    for (JsonValue message : list) {
        if (texture && (texture == 0U || message.value("texture", 0U) != texture)) continue;
        message.erase("texture");
        message.emplace("line", 0);
        chosen.push_back(std::move(message));
    }
    return chosen;
}

void name_textures(const Atlas& atlas, JsonValue& holder, const char* list) {
    if (!holder.contains(list)) return;
    for (JsonValue& item : holder[list]) item["texture"] = atlas.texture(item["texture"].get<std::uint32_t>()).name;
}

JsonValue texture_json(const Atlas& atlas, const Texture& texture) {
    const auto name_pack = [&](JsonValue& holder) {
        if (holder.contains("pack")) holder["pack"] = atlas.pack(holder["pack"]).name;
    };
    JsonValue json{{"id", texture.id}};
    json.update(formats::project_texture(atlas, texture.id));
    json.emplace("alphaCutoff", texture.alpha_cutoff);
    json.emplace("details", JsonValue::array());
    if (json.contains("source")) name_pack(json["source"]);
    for (JsonValue& fact : json["details"]) name_pack(fact);
    name_textures(atlas, json, "variants");
    json["sameTile"] = textures_sharing_tile(atlas, texture);
    json["usedBy"] = JsonValue::array();
    for (const TextureUse& use : uses_of(atlas, texture))
        json["usedBy"].push_back({{"id", use.block.id}, {"name", use.block.name}, {"faces", use.faces}});
    json["problems"] = messages(formats::project_summary(atlas)["problems"], texture.id);
    return json;
}

JsonValue block_json(const Atlas& atlas, const Block& block) {
    const auto name_texture = [&](JsonValue& id) { id = atlas.texture(id.get<std::uint32_t>()).name; };
    JsonValue json = formats::project_block(atlas, block.index);
    for (JsonValue& face : json["faces"]) name_texture(face);
    if (json.contains("all")) name_texture(json["all"]);
    name_textures(atlas, json, "slots");
    json.emplace("properties", JsonValue::array());
    // These are indices into tables that only the manifest has.
    for (const char* key : {"variants", "parts"}) json.erase(key);
    return json;
}

JsonValue state_json(const Atlas& atlas, const State& state) {
    // By way of its shortest text, or 0.05 would be 0.05000000074505806.
    const auto numbers = [](const auto& corners) {
        JsonValue list;
        for (const auto& corner : corners) {
            list.push_back(JsonValue::array());
            for (const float number : corner)
                list.back().push_back(base::parse_real(base::format("{}", number)).value_or(0));
        }
        return list;
    };
    JsonValue json{{"quads", JsonValue::array()}, {"covers", sides_covered(state)}, {"passes", passes_needed(state)}};
    for (const Quad& quad : quads_of(atlas, state)) {
        const auto side = [](Face face) {
            return face != no_face ? JsonValue(detail::word_of(static_cast<detail::Side>(face))) : JsonValue();
        };
        json["quads"].push_back({{"texture", atlas.texture(quad.texture).name},
                                 {"positions", numbers(quad.positions)},
                                 {"uvs", numbers(quad.uvs)},
                                 {"cull", side(quad.cull)},
                                 {"tint", quad.tint},
                                 {"shade", quad.shade},
                                 {"facing", side(quad.facing)},
                                 {"ambientOcclusion", quad.ambient_occlusion},
                                 {"light", quad.light}});
    }
    return json;
}

}  // namespace

std::string overview_json(const Atlas& atlas) {
    const TextureCounts counts = count_textures(atlas);
    JsonValue json = formats::project_summary(atlas);
    for (const char* key : {"format", "version"}) json.erase(key);  // this is no manifest
    json["bytes"] = atlas.bytes();
    json["counts"] = {{"textures", counts.textures},       {"blocks", atlas.block_count()},
                      {"opaque", counts.by_alpha[0]},      {"cutout", counts.by_alpha[1]},
                      {"translucent", counts.by_alpha[2]}, {"animated", counts.animated},
                      {"missing", counts.missing},         {"vacant", counts.vacant}};
    for (JsonValue& image : json["images"]) image.emplace("zstd", false);
    for (std::uint32_t index = 0; index < atlas.pack_count(); ++index)
        json["packs"][index]["bytes"] = bytes_of_pack(atlas, index);
    for (const char* key : {"notices", "problems"}) json[key] = messages(json[key]);
    return base::json_document(json);
}

std::string subject_json(const Atlas& atlas, const Subject& subject) {
    JsonValue json;
    if (subject.texture) json["texture"] = texture_json(atlas, *subject.texture);
    if (subject.block) json["block"] = block_json(atlas, *subject.block);
    if (subject.properties) json["state"] = state_json(atlas, atlas.state(*subject.block, *subject.properties));
    return base::json_document(json);
}

}  // namespace atlasbake::report
