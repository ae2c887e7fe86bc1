// A plain pack is a folder of images named by their paths, or a game that keeps such a folder in assets/textures.

#include "base/files.hpp"
#include "packs/game.hpp"

namespace atlasbake::games::plain {
namespace {

packs::Evidence recognise(const packs::Folders& folders, const std::string& folder) {
    return folders.has_folder(folder, "assets/textures") ? packs::Evidence::folders : packs::Evidence::none;
}

void scan(packs::Pack& pack, packs::Stack&, base::Diagnostics&) {
    const std::string top =
        pack.evidence != packs::Evidence::none ? base::join_path(pack.root, "assets/textures") : pack.root;
    pack.folders.walk(top, [&](const std::string& stored, std::string_view path) { pack.add(stored, path); });
}

}  // namespace

extern const packs::Game game{
    .name = "plain",
    .conventions = {.names_a_strip = [](std::string_view) { return true; }, .owner = base::Owner::user},
    .recognise = recognise,
    .scan = scan};

}  // namespace atlasbake::games::plain
