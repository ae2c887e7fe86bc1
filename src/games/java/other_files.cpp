// Finds the mistakes in a pack's folders, and in the files that no block or item needs.
#include <algorithm>

#include "base/document.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "games/java/java.hpp"
#include "games/java/source_tree.hpp"

namespace atlasbake::games::java {
namespace {

using base::Code;
using base::join_path;

/// Reports a folder whose name is nearly one of `known`, if there is none of the right name beside it.
void check_folder_names(const Pack& pack, const std::string& parent, std::initializer_list<std::string_view> known,
                        base::Diagnostics& diagnostics) {
    for (const base::FolderEntry& entry : pack.folders.list(parent)) {
        const std::string meant = base::Speller(entry.name).among(known).best();
        if (!entry.is_folder || meant.empty() || pack.folders.has_folder(parent, meant)) continue;
        diagnostics.add(Code::ignored_name, pack.place(join_path(parent, entry.name)),
                        base::format("the game does not look in a folder called {}; rename it to {}",
                                     base::quote(entry.name), base::quote(meant)),
                        entry.name);
    }
}

void check_particle(const Stack& stack, const Pack& pack, const base::Document& file, base::Diagnostics& diagnostics) {
    for (const base::Json& texture : file.list(file.root.get("textures"))) {
        std::string location = content::with_namespace(file.string(texture));
        const std::string space = location.substr(0, location.find(':'));
        const std::string name = content::canonical_name(location.insert(space.size() + 1, "particle/"));
        const bool is_known_space = space == "minecraft"
                                        ? !pack.lacks_game
                                        : file.text->file().label.find("assets/" + space + '/') != std::string::npos;
        if (stack.has_image(name) || !is_known_space) continue;
        diagnostics.add(
            base::Severity::warning, Code::missing_texture, file.position(texture).place(),
            base::format("no pack has this particle's texture; add assets/{}/textures/{}.png, or correct the name",
                         space, location.substr(space.size() + 1)),
            name);
    }
}

void check_mip_strategy(const base::Document& file, base::Diagnostics& diagnostics) {
    constexpr std::array<std::string_view, 5> strategies{"auto", "mean", "cutout", "strict_cutout", "dark_cutout"};
    const base::Json* const strategy = member_of(file.root, "texture").get("mipmap_strategy");
    if (strategy == nullptr || std::ranges::count(strategies, strategy->text) != 0) return;
    diagnostics.add(
        base::Severity::warning, Code::bad_metadata, file.position(*strategy).place(),
        base::format("{} is no mipmap_strategy, so the game refuses this file; {}", base::quote(strategy->text),
                     base::Speller(strategy->text).among(strategies).advice("use one of " + base::join(strategies))));
}

}  // namespace

void check_other_files(const Stack& stack, std::uint32_t index, base::Diagnostics& diagnostics) {
    const Pack& pack = stack.packs[index];
    for (const std::string& resources : resource_roots(pack.folders, pack.root)) {
        const std::string root = join_path(pack.root, resources), assets = join_path(root, "assets");
        check_folder_names(pack, root, {"assets"}, diagnostics);
        if (!pack.folders.has_folder(root, "assets")) continue;
        for (const base::FolderEntry& space : pack.folders.list(assets)) {
            if (space.is_folder)
                check_folder_names(pack, join_path(assets, space.name),
                                   {"blockstates", "models", "textures", "items", "atlases", "particles", "lang"},
                                   diagnostics);
        }
    }
    // A pack that adds to the particles' atlas may take their textures from anywhere.
    const bool knows_particles = is_game(pack) || !pack.documents.contains("other/minecraft/atlases/particles.json");
    for (FileRef ref{index, 0}; ref.file < pack.files.size(); ++ref.file) {
        const PackFile& file = pack.files[ref.file];
        const bool is_metadata = file.role == PackFile::Role::metadata;
        if (!is_metadata && (file.role != PackFile::Role::document || !file.name.starts_with("other/"))) continue;
        base::Diagnostics told_elsewhere;
        base::attempt(is_metadata ? told_elsewhere : diagnostics, [&] {
            base::Document document{stack.read_text(ref, Code::broken_json), Code::broken_json};
            document.root = base::parse_json(*document.text, document.code).root;
            if (is_metadata) return check_mip_strategy(document, diagnostics);
            if (knows_particles && game_location(pack, file).second.starts_with("particles/"))
                check_particle(stack, pack, document, diagnostics);
        });
    }
}

}  // namespace atlasbake::games::java
