// Reads Minecraft Bedrock's blocks: those of blocks.json, and over them those of behaviour packs.
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "content/names.hpp"
#include "games/bedrock/bedrock.hpp"
#include "games/bedrock/looks.hpp"
#include "games/bedrock/permutations.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Document;
using base::Json;
using content::TintKind;

class BlockReader {
public:
    explicit BlockReader(const packs::Reading& reading) : reading_(reading), stack_(reading.stack), library_(reading) {}

    /// Returns the blocks' icons, if items are wanted.
    Icons read() {
        for (const FileRef ref : stack_.documents(blocks_table)) {
            with_document(reading_, ref, [&](const Document& file) {
                for (const Json& entry : file.members(&file.root))
                    base::attempt(reading_.diagnostics,
                                  [&] { read_entry(file, entry, stack_.packs[ref.pack].is_fallback); });
            });
        }
        for (const FileRef ref : definitions(stack_, behaviour_prefix))
            with_document(reading_, ref, [&](const Document& file) { add_behaviour(ref, file); });
        for (const auto& named : entries_) {
            if (named.second.is_wanted)
                base::attempt(reading_.diagnostics, [&] { add_block(named.first, named.second); });
        }
        if (reading_.thorough) library_.check_unused_files();
        return std::move(icons_);
    }

private:
    struct Entry {
        Materials textures{}, carried{};
        std::optional<FileRef> behaviour{};
        bool is_wanted = false;  ///< a pack other than the fallback has it
    };

    void read_entry(const Document& file, const Json& json, bool is_fallback) {
        if (!json.is(Json::Kind::object)) return;  // format_version is no block
        Entry& entry = entries_[content::with_namespace(json.key)];
        entry.is_wanted |= !is_fallback;
        if (const Json* textures = json.get("textures")) entry.textures = read_face_keys(file, *textures);
        const Json* const carried = json.get("carried_textures");
        if (carried != nullptr && (reading_.wants_items || reading_.thorough))
            entry.carried = read_face_keys(file, *carried);
    }

    /// Notes which block a file defines. The file is read again later, since keeping them all takes much memory.
    void add_behaviour(FileRef ref, const Document& file) {
        const Json& identifier =
            file.need(file.need(file.need(file.root, "minecraft:block"), "description"), "identifier");
        Entry& entry = entries_[content::with_namespace(file.string(identifier))];
        if (reading_.thorough && entry.behaviour)
            report_duplicate(reading_, *entry.behaviour, ref, identifier.text, file.position(identifier));
        entry.behaviour = ref;
        entry.is_wanted = true;
    }

    void add_cube(const Entry& entry, content::Block& block) {
        for (std::uint32_t side = 0; side < block.faces.size(); ++side)
            block.faces[side] = use_key(reading_, entry.textures.for_face("", side)->texture, block.key);
        for (const auto& named : entry.carried.by_name) use_key(reading_, named.second.texture, block.key);
        if (!reading_.wants_items) return;
        const Look look{&cube_shaping_, entry.carried.by_name.empty() ? &entry.textures : &entry.carried, &upright_};
        icons_[block.key] = {
            .key = block.key, .mesh = MeshMaker(reading_, block.key).make(look, {true}), .display = default_poses};
    }

    void add_block(const std::string& key, const Entry& entry) {
        content::Block block;
        block.key = key;
        block.name = key.starts_with("minecraft:") ? key.substr(key.find(':') + 1) : key;
        if (entry.behaviour) {
            const Document file = read_document(stack_, *entry.behaviour, base::Code::bad_model);
            if (auto icon = read_behaviour(reading_, library_, file, entry.textures, block))
                icons_[key] = std::move(*icon);
        } else {
            if (entry.textures.by_name.empty()) return;
            add_cube(entry, block);
        }
        reading_.content.blocks.push_back(std::move(block));
    }

    const packs::Reading& reading_;
    const Stack& stack_;
    ModelLibrary library_;
    const Geometry cube_ = full_block(false);
    const Shaping cube_shaping_ = showing_all(&cube_);
    const Pose upright_{};
    std::map<std::string, Entry> entries_;
    Icons icons_;
};

void add_color_maps(const packs::Reading& reading) {
    for (const auto& [kind, name] : {std::pair(TintKind::grass, "textures/colormap/grass"),
                                     {TintKind::foliage, "textures/colormap/foliage"},
                                     {TintKind::dry_foliage, "textures/colormap/dry_foliage"}}) {
        const auto file = reading.stack.image(name);
        if (!file || reading.stack.packs[file->pack].game != &game) continue;
        reading.content.color_maps[kind] = name;
        reading.consulted.push_back(*file);
    }
}

}  // namespace

void read_blocks_and_items(const packs::Reading& reading) {
    if (!reading.wants_blocks) return;
    add_color_maps(reading);
    Icons icons = BlockReader(reading).read();
    if (reading.wants_items || reading.thorough) read_items(reading, std::move(icons));
}

}  // namespace atlasbake::games::bedrock
