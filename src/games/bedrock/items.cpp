// Reads the items of an add-on, and finds their icons.
#include <optional>
#include <set>
#include <utility>

#include "base/strings.hpp"
#include "content/flat_item.hpp"
#include "content/names.hpp"
#include "games/bedrock/references.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Document;
using base::Json;

const Json& icon_key(const Document& file, const Json& icon) {
    if (!icon.is(Json::Kind::object)) return icon;
    if (const Json* texture = icon.get("texture")) return *texture;
    const Json& textures = file.need(icon, "textures");
    return textures.is(Json::Kind::object) ? file.need(textures, "default") : textures;
}

class ItemReader {
public:
    ItemReader(const packs::Reading& reading, Icons blocks)
        : reading_(reading), table_(reading.stack.data<Tables>()), blocks_(std::move(blocks)) {}

    void read() {
        reading_.diagnostics.append(table_.item_mistakes);
        for (const FileRef ref : definitions(reading_.stack, item_prefix))
            with_document(reading_, ref, [&](const Document& file) { read_file(ref, file); });
        for (const auto& named : entries_) used_.insert(named.second.icon.name);
        Icons icons = blocks_;
        for (const auto& [key, entry] : entries_) {
            if (entry.icon.position.text) check_key(entry.icon, key);
            if (!reading_.wants_items) continue;
            icons[key] = item_of(key, entry);
            icons[key].key = key;
        }
        for (auto& named : icons) reading_.content.items.push_back(std::move(named.second));
    }

private:
    struct Entry {
        KeyUse icon{};
        std::string block{};  ///< the block that it places
        std::optional<FileRef> file{};
    };

    /// Merges a file into its item's entry, since an item of the oldest format has its icon in a second file, in the
    /// resource pack.
    void read_file(FileRef ref, const Document& file) {
        const Json& item = file.need(file.root, "minecraft:item");
        const Json& identifier = file.need(file.need(item, "description"), "identifier");
        Entry& entry = entries_[content::with_namespace(file.string(identifier))];
        if (reading_.thorough && entry.file)
            report_duplicate(reading_, *entry.file, ref, identifier.text, file.position(identifier));
        entry.file = ref;
        for (const Json& component : file.members(item.get("components"))) {
            if (component.key == "minecraft:icon") {
                const Json& key = icon_key(file, component);
                entry.icon = {file.string(key), file.position(key)};
            } else if (component.key == "minecraft:block_placer" && component.get("block") != nullptr) {
                const Json& block = *component.get("block");
                entry.block = content::with_namespace((block.get("name") != nullptr ? *block.get("name") : block).text);
            }
        }
    }

    void check_key(const KeyUse& key, const std::string& item) {
        const std::string texture = item_texture(key.name);
        if (table_.item_keys.contains(texture) || reading_.is_configured(texture) ||
            !reading_.content.reported.insert(texture).second)
            return;
        // If the key may be the game's, it counts as misspelt only when it is near a key that no item uses.
        const bool may_be_the_games = !has_game(reading_.stack) && key.name.find(':') == std::string::npos;
        base::Speller speller(key.name);
        if (reading_.content.reported.size() < max_suggestions) {
            for (const auto& [name, written] : table_.item_keys)
                speller.offer(may_be_the_games && used_.contains(written) ? "" : written);
        }
        if (may_be_the_games && (speller.best().empty() || item.starts_with("minecraft:")))
            return reading_.diagnostics.add(key_of_the_game(key.name, key.position));
        reading_.diagnostics.add(base::Code::missing_texture, key.position.place(),
                                 base::format("no pack defines the icon {} (item {}); {}", base::quote(key.name), item,
                                              speller.advice("add it to item_texture.json")),
                                 texture);
    }

    content::Item item_of(const std::string& key, const Entry& entry) {
        content::Meshes& meshes = reading_.content.meshes;
        if (entry.icon.position.text) {
            const std::string texture = item_texture(entry.icon.name);
            const std::uint32_t shape = meshes.add_shape(content::flat_layer(reading_.outline_of(texture), 0, -1));
            return {.key = key,
                    .mesh = meshes.add_mesh(shape, {reading_.content.refer(texture, entry.icon.position)}),
                    .front_lit = true};
        }
        for (const std::string& block : {entry.block, key}) {
            if (blocks_.contains(block)) return blocks_.at(block);
        }
        return {.key = key,
                .mesh = meshes.add_mesh(meshes.add_shape({}), {}),
                .kind = content::StateKind::code,
                .why_code = "no file in a behaviour or resource pack gives it a minecraft:icon or a block to place"};
    }

    const packs::Reading& reading_;
    const Tables& table_;
    const Icons blocks_;
    std::map<std::string, Entry> entries_;
    std::set<std::string> used_;  ///< the keys that items name
};

}  // namespace

void read_items(const packs::Reading& reading, Icons icons) {
    ItemReader(reading, std::move(icons)).read();
}

}  // namespace atlasbake::games::bedrock
