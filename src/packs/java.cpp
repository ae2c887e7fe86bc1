// Minecraft Java's resource packs and mods: namespaces, overlays and filters.
#include <tuple>
#include <utility>

#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "packs/java_metadata.hpp"
#include "packs/kind.hpp"

namespace atlasbake::packs {
namespace {

using base::join_path;

std::vector<std::string> namespaces(Folders& folders, const std::string& root) {
    std::vector<std::string> found;
    if (!folders.has_folder(root, "assets")) return found;
    for (const base::FolderEntry& entry : folders.list(join_path(root, "assets"))) {
        if (entry.is_folder && folders.has_folder(join_path(root, "assets/" + entry.name), "textures"))
            found.push_back(entry.name);
    }
    return found;
}

Evidence recognise_java(Folders& folders, const std::string& folder) {
    if (folders.has_file(folder, "pack.mcmeta")) return Evidence::marker_file;
    const std::vector<std::string> spaces = namespaces(folders, folder);
    const bool is_game = folders.has_folder(folder, "assets/textures") && std::ranges::count(spaces, "minecraft") == 0;
    return spaces.empty() || is_game ? Evidence::none : Evidence::folders;
}

void scan_assets(Scan& scan, const std::string& overlay, std::uint32_t rank) {
    const std::string root = join_path(scan.pack.root, overlay);
    for (const std::string& space : namespaces(scan.folders, root)) {
        const std::string textures = join_path(root, base::format("assets/{}/textures", space));
        scan.folders.walk(textures, [&](const std::string& stored, std::string_view path) {
            PackFile* const file = scan.add(stored, base::minecraft_name(space, path), rank);
            if (file == nullptr) return;
            file->is_block = path.starts_with("block/") || path.starts_with("blocks/");
            file->rank += path.starts_with("block/") ? 0 : file->is_block ? 1 : 2;
            file->overlay = overlay.empty() ? 0 : base::u32(overlay.size() + 1);
        });
    }
}

/// The namespace and path that a filter sees. Other kinds of pack stand in for the game's own block textures.
std::pair<std::string, std::string> game_location(const Pack& pack, const PackFile& file) {
    if (pack.kind != &java_kind) {
        const bool is_image = file.role == PackFile::Role::image;
        return {"minecraft", base::format("textures/block/{}.png{}", file.name, is_image ? "" : ".mcmeta")};
    }
    const std::size_t space = file.overlay + std::string_view("assets/").size();
    const std::size_t slash = file.path.find('/', space);
    return {file.path.substr(space, slash - space), file.path.substr(slash + 1)};
}

void scan_java(Scan& scan) {
    PackMetadata metadata;
    base::Place metadata_place;
    base::attempt(scan.diagnostics, [&] {
        if (!scan.folders.has_file(scan.pack.root, "pack.mcmeta")) return;
        const base::Text text = scan.pack.read_text("pack.mcmeta", base::Code::bad_pack_metadata);
        metadata = parse_pack_metadata(text, scan.format, scan.diagnostics);
        metadata_place = text.place(0);
    });
    std::uint32_t rank = 0;
    for (auto overlay = metadata.overlays.rbegin(); overlay != metadata.overlays.rend(); ++overlay) {
        const bool repeated = std::find(metadata.overlays.rbegin(), overlay, *overlay) != overlay;
        if (repeated) continue;
        if (scan.folders.has_folder(scan.pack.root, *overlay)) {
            scan_assets(scan, *overlay, rank++);
        } else {
            scan.diagnostics.emplace_back(
                base::Code::missing_overlay, metadata_place,
                base::format("there is no folder {} for that overlay; spell both alike, or delete the entry",
                             base::quote(*overlay)));
        }
    }
    scan_assets(scan, "", rank);

    if (metadata.filters.empty()) return;
    scan.pack.hides = [filters = std::move(metadata.filters)](const Pack& lower, base::Diagnostics& diagnostics) {
        std::vector<std::string> spaces(lower.files.size());
        std::vector<std::string> paths(lower.files.size());
        for (std::size_t index = 0; index < paths.size(); ++index)
            std::tie(spaces[index], paths[index]) = game_location(lower, lower.files[index]);
        return hidden_by(filters, spaces, paths, diagnostics);
    };
}

}  // namespace

const Kind java_kind{.name = "minecraft",
                     .recognise = recognise_java,
                     .scan = scan_java,
                     .tall_images_play = false,
                     .suffixes_mean_maps = true,
                     .zipped_beside_previews = true};

}  // namespace atlasbake::packs
