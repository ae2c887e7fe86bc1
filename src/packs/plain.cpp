// A folder of images named by their paths, or a game that keeps one in assets/textures.

#include "packs/luanti_overrides.hpp"

namespace atlasbake::packs {
namespace {

Evidence recognise_plain(Folders& folders, const std::string& folder) {
    return folders.has_folder(folder, "assets/textures") ? Evidence::folders : Evidence::none;
}

void scan_plain(Scan& scan) {
    const std::string& root = scan.pack.root;
    const bool is_game = recognise_plain(scan.folders, root) != Evidence::none;

    scan.folders.walk(is_game ? base::join_path(root, "assets/textures") : root,
                      [&](const std::string& stored, std::string_view path) {
                          if (base::file_name(path) == "override.txt") read_overrides(scan, stored);
                          scan.add(stored, path);
                      });
}

}  // namespace

const Kind plain_kind{
    .name = "plain",
    .recognise = recognise_plain,
    .scan = scan_plain,
    .conventions = {.names_a_strip = [](std::string_view) { return true; }, .owner = base::Owner::user}};

}  // namespace atlasbake::packs
