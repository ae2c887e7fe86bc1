#include "packs/game.hpp"

#include <algorithm>

#include "base/files.hpp"

namespace atlasbake::packs {
namespace {

using base::FolderEntry;
using base::join_path;
using Games = std::span<const Game* const>;

struct Recognised {
    const Game* game;
    Evidence evidence = Evidence::none;
};

Recognised recognise(const Folders& folders, const std::string& folder, Games games) {
    Recognised best{games.back()};
    for (const Game* game : games) {
        if (best.evidence == Evidence::marker_file) break;
        const Evidence evidence = game->recognise(folders, folder);
        if (evidence > best.evidence) best = {game, evidence};
    }
    return best;
}

/// True if a zip's only folder merely wraps the pack, and is not the start of its textures' names, as `block` would be.
bool is_wrapper(const std::string& folder, const Pack& pack) {
    constexpr std::array<std::string_view, 4> categories{"block", "blocks", "item", "items"};
    return folder == pack.name || std::ranges::count(categories, folder) == 0;
}

/// Returns the pack's root folder, which lies below any wrapper folders that zipping or unpacking has added.
std::string find_root(const Pack& pack, Games games) {
    const Folders& folders = pack.folders;
    std::string plain_root;
    std::string folder;
    for (std::size_t depth = 0; recognise(folders, folder, games).evidence == Evidence::none; ++depth) {
        const auto& entries = folders.list(folder);
        if (std::ranges::count_if(entries, &FolderEntry::is_folder) != 1) return plain_root;
        const std::string& only = std::ranges::find_if(entries, &FolderEntry::is_folder)->name;
        folder = join_path(folder, only);
        if (std::ranges::any_of(
                entries, [](const auto& entry) { return content::image_extension_of(entry.name).has_value(); })) {
            const auto [game, evidence] = recognise(folders, folder, games);
            const bool is_pack =
                folders.tree->is_zip() && evidence == Evidence::marker_file && game->conventions.zipped_beside_previews;
            return is_pack ? folder : plain_root;
        }
        if (depth == 0 && folders.tree->is_zip() && is_wrapper(only, pack)) plain_root = folder;
    }
    return folder;
}

}  // namespace

Stack scan_stack(std::vector<Pack> opened, Games games, ScanOptions options, base::Diagnostics& diagnostics) {
    Stack stack{std::move(opened), games, std::move(options)};
    for (Pack& pack : stack.packs) {
        pack.root = find_root(pack, games);
        const auto [game, evidence] = recognise(pack.folders, pack.root, games);
        pack.game = game;
        pack.evidence = evidence;
        pack.conventions = game->conventions;
    }
    for (Pack& pack : stack.packs) {
        pack.game->scan(pack, stack, diagnostics);
        pack.choose_winners();
    }
    return stack;
}

void link_stack(Stack& stack, base::Diagnostics& diagnostics) {
    for (const Game* game : stack.games) {
        if (game->link != nullptr) game->link(stack, diagnostics);
    }
}

}  // namespace atlasbake::packs
