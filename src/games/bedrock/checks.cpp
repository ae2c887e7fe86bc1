// Reports the mistakes in manifests and texture sets that change no bake.
#include <map>
#include <string>

#include "base/strings.hpp"
#include "games/bedrock/bedrock.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Code;
using base::Json;

bool is_uuid(std::string text) {
    for (char& letter : text)
        letter = (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'f') ? '0' : letter;
    return text == "00000000-0000-0000-0000-000000000000";
}

void check_uuids(const std::vector<base::Document>& manifests, base::Diagnostics& diagnostics) {
    std::map<std::string, base::TextPosition> known;
    std::set<std::string_view> texts;
    for (const base::Document& manifest : manifests) {
        // A project often keeps a zip of a pack beside its folder.
        if (!texts.insert(manifest.text->content()).second) continue;
        const auto check = [&](const Json* owner) {
            const Json* const uuid = owner != nullptr ? owner->get("uuid") : nullptr;
            if (uuid == nullptr) return;
            const std::string text = base::ascii_lower(uuid->text);
            const auto [earlier, added] = known.try_emplace(text, manifest.position(*uuid));
            if (!is_uuid(text)) {
                diagnostics.add(
                    Code::bad_pack_metadata, manifest.position(*uuid).place(),
                    base::format("{} is no UUID; write a new one, as uuidgen prints it", base::quote(uuid->text)));
            } else if (!added) {
                const base::Place other = earlier->second.place();
                diagnostics.add(
                    Code::repeated_uuid, manifest.position(*uuid).place(),
                    base::format("line {} of {} has this UUID too; give this a new one, as uuidgen prints it",
                                 other.line, other.label),
                    text);
            }
        };
        check(manifest.root.get("header"));
        base::attempt(diagnostics, [&] {
            for (const Json& module : manifest.list(manifest.root.get("modules"))) check(&module);
        });
    }
}

void check_layer(const SetLayer& layer, const packs::Checking& checking) {
    const bool is_height = layer.name == "heightmap";
    const auto file = checking.stack.image(layer.pack, layer.image);
    const std::uint32_t found = file ? checking.channels_of(*file) : layer.values;
    const std::uint32_t wanted = is_height ? 1 : layer.name == "color" || layer.name.ends_with("subsurface") ? 4 : 3;
    if (found == 0 || found == wanted || (file && !is_height && found >= 3)) return;
    checking.diagnostics.add(
        Code::bad_texture_set, layer.position.place(),
        base::format("{} has {}, which makes this set invalid by the game's documentation; {}", base::quote(layer.name),
                     base::counted(found, "channel"),
                     !file       ? base::format("write a list of {} from 0 to 255", base::counted(wanted, "number"))
                     : is_height ? "save the image as greyscale without alpha"
                                 : "save the image as RGB or RGBA"));
}

}  // namespace

void check_bedrock(const packs::Checking& checking) {
    if (!checking.thorough) return;
    const Tables& tables = checking.stack.data<Tables>();
    check_uuids(tables.manifests, checking.diagnostics);
    for (const SetLayer& layer : tables.set_layers) check_layer(layer, checking);
}

}  // namespace atlasbake::games::bedrock
