// Luanti's packs, games and mods, in which a texture is known by its file name alone.
#include "base/strings.hpp"
#include "packs/kind.hpp"

namespace atlasbake::packs {
namespace {

bool is_luanti_clutter(std::string_view path) {
    const auto parts = base::split(path, '/');
    const auto has_folder = [&](std::string_view name) {
        return std::count(parts.begin(), parts.end() - 1, name) != 0;
    };
    if (std::any_of(parts.begin(), parts.end() - 1, [](std::string_view part) { return part.starts_with('_'); }))
        return true;
    const bool shows_off =
        has_folder("menu") || has_folder("screenshots") || base::ascii_lower(parts.back()).starts_with("screenshot");
    return shows_off && !has_folder("textures");
}

Evidence recognise_luanti(Folders& folders, const std::string& folder) {
    for (const char* marker : {"texture_pack.conf", "game.conf", "mod.conf", "modpack.conf"}) {
        if (folders.has_file(folder, marker)) return Evidence::marker_file;
    }
    return Evidence::none;
}

void scan_luanti(Scan& scan) {
    scan.folders.walk(scan.pack.root, [&](const std::string& stored, std::string_view path) {
        PackFile* const file = is_luanti_clutter(path) ? nullptr : scan.add(stored, base::file_name(path));
        if (file != nullptr) file->rank += base::u32(std::count(path.begin(), path.end(), '/'));
    });
}

}  // namespace

const Kind luanti_kind{
    .name = "luanti", .recognise = recognise_luanti, .scan = scan_luanti, .equal_names_are_unranked = true};

}  // namespace atlasbake::packs
