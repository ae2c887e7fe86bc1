// The manifest's own members, with packs and textures by name instead of by index, and with no default left out.
#include <type_traits>

#include "base/strings.hpp"
#include "formats/json_manifest.hpp"
#include "report/inspect.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using base::JsonValue;

/// Returns the messages about one texture, or all of them.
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
    json["usedByItems"] = items_showing(atlas, texture);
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

/// Converts floats by way of their shortest text, since 0.05 would otherwise print as 0.05000000074505806.
template <class Item, std::size_t count>
JsonValue numbers(const std::array<Item, count>& items) {
    JsonValue list;
    for (const Item& item : items) {
        if constexpr (std::is_same_v<Item, float>) {
            list.push_back(base::parse_real(base::format("{}", item)).value_or(0));
        } else {
            list.push_back(numbers(item));
        }
    }
    return list;
}

JsonValue quad_json(const Atlas& atlas, const Quad& quad) {
    const auto side = [](Face face) {
        return face != no_face ? JsonValue(detail::word_of(static_cast<detail::Side>(face))) : JsonValue();
    };
    JsonValue json{{"texture", atlas.texture(quad.texture).name},
                   {"positions", numbers(quad.positions)},
                   {"uvs", numbers(quad.uvs)},
                   {"cull", side(quad.cull)},
                   {"tint", quad.tint},
                   {"shade", quad.shade},
                   {"facing", side(quad.facing)},
                   {"ambientOcclusion", quad.ambient_occlusion},
                   {"light", quad.light},
                   {"twoSided", quad.two_sided}};
    if (quad.tint < 0) return json;
    json["tintKind"] = detail::word_of(quad.tint_kind);
    json["color"] = {quad.color.r, quad.color.g, quad.color.b, quad.color.a};
    return json;
}

/// Gives what a block's state and an item have in common.
JsonValue drawing_json(const Atlas& atlas, const State& state, detail::Text why_code) {
    JsonValue json{
        {"kind", detail::word_of(state.kind)}, {"quads", JsonValue::array()}, {"passes", passes_needed(state)}};
    if (state.kind == StateKind::code) json["whyCode"] = detail::AtlasAccess::manifest(atlas).text(why_code);
    for (const Quad& quad : quads_of(atlas, state)) json["quads"].push_back(quad_json(atlas, quad));
    return json;
}

JsonValue state_json(const Atlas& atlas, const State& state) {
    JsonValue json = drawing_json(atlas, state, detail::AtlasAccess::manifest(atlas).blocks[state.block].why_code);
    json["covers"] = sides_covered(state);
    json["waterlogged"] = state.waterlogged;
    json["fluid"] = detail::word_of(state.fluid);
    json["fluidHeight"] = numbers(std::array{state.fluid_height})[0];
    return json;
}

}  // namespace

std::string overview_json(const Atlas& atlas) {
    const TextureCounts counts = count_textures(atlas);
    JsonValue json = formats::project_summary(atlas);
    for (const char* key : {"format", "version"}) json.erase(key);  // this is no manifest
    json["bytes"] = atlas.bytes();
    json["counts"] = {
        {"textures", counts.textures},  {"blocks", atlas.block_count()},     {"opaque", counts.by_alpha[0]},
        {"cutout", counts.by_alpha[1]}, {"translucent", counts.by_alpha[2]}, {"animated", counts.animated},
        {"missing", counts.missing},    {"vacant", counts.vacant},           {"items", atlas.item_count()}};
    for (JsonValue& image : json["images"]) image.emplace("zstd", false);
    for (std::uint32_t index = 0; index < atlas.pack_count(); ++index)
        json["packs"][index]["bytes"] = bytes_of_pack(atlas, index);
    for (const char* key : {"notices", "problems"}) json[key] = messages(json[key]);
    return base::json_document(json);
}

std::string item_json(const Atlas& atlas, std::uint32_t index) {
    const Item item = atlas.item_at(index);
    JsonValue json{{"key", item.key}, {"frontLit", item.front_lit}};
    json.update(drawing_json(atlas, item.state, detail::AtlasAccess::manifest(atlas).items[index].why_code));
    for (std::size_t context = 0; context < item.displays.size(); ++context) {
        const Display& display = item.displays[context];
        json["display"][std::string(detail::word_of(static_cast<DisplayContext>(context)))] = {
            {"rotation", numbers(display.rotation)},
            {"translation", numbers(display.translation)},
            {"scale", numbers(display.scale)}};
    }
    return base::json_document({{"item", json}});
}

std::string subject_json(const Atlas& atlas, const Subject& subject) {
    JsonValue json;
    if (subject.texture) json["texture"] = texture_json(atlas, *subject.texture);
    if (subject.block) json["block"] = block_json(atlas, *subject.block);
    if (subject.block) json["state"] = state_json(atlas, state_of(atlas, subject));
    return base::json_document(json);
}

}  // namespace atlasbake::report
