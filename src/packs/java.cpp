// Minecraft Java's resource packs and mods: namespaces, overlays and filters.
#include <set>
#include <tuple>
#include <utility>

#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "base/unicode.hpp"
#include "packs/java.hpp"
#include "packs/java_metadata.hpp"

namespace atlasbake::packs {
namespace {

using base::join_path;

/// A mod's source tree is one pack with several roots.
constexpr std::array source_roots{"src/main/resources", "src/generated/resources", "src/main/generatedResources",
                                  "src/main/generated"};
constexpr std::array document_folders{"blockstates", "models", "items"};
constexpr int deepest_jar = 4;

std::vector<std::string> namespaces(Folders& folders, const std::string& root) {
    std::vector<std::string> found;
    if (!folders.has_folder(root, "assets")) return found;
    for (const base::FolderEntry& entry : folders.list(join_path(root, "assets"))) {
        const auto has = [&](const char* name) {
            return folders.has_folder(join_path(root, "assets/" + entry.name), name);
        };
        if (entry.is_folder &&
            (has("textures") || has("blockstates") || has("atlases") || has("models/block") || has("models/item")))
            found.push_back(entry.name);
    }
    return found;
}

std::vector<std::string> roots_of_source_tree(Folders& folders, const std::string& folder) {
    std::vector<std::string> roots;
    for (const std::string root : source_roots) {
        if (folders.has_folder(folder, root)) roots.push_back(root);
    }
    return roots;
}

bool has_assets(Folders& folders, const std::string& source_tree) {
    return std::ranges::any_of(roots_of_source_tree(folders, source_tree), [&](const std::string& root) {
        return !namespaces(folders, join_path(source_tree, root)).empty();
    });
}

/// The folders of a mod that is built for several loaders. One game has all that are shared, and one loader's.
struct Modules {
    std::vector<std::string> taken, left_out;
};

Modules modules_of(Folders& folders, const std::string& folder) {
    std::vector<std::string> shared, loaders;
    for (const base::FolderEntry& entry : folders.list(folder)) {
        const std::string& name = entry.name;
        if (!entry.is_folder || !folders.has_folder(folder, name + "/src")) continue;
        const bool is_loader =
            name.starts_with("fabric") || name.starts_with("quilt") || name.find("forge") != std::string::npos;
        if (is_loader ? !roots_of_source_tree(folders, join_path(folder, name)).empty()
                      : has_assets(folders, join_path(folder, name)))
            (is_loader ? loaders : shared).push_back(name);
    }
    const auto others = std::ranges::stable_partition(
        loaders, [&](const std::string& name) { return has_assets(folders, join_path(folder, name)); });
    if (shared.empty() && others.size() == loaders.size()) return {};
    if (loaders.empty()) return {shared, {}};
    shared.insert(shared.begin(), loaders[0]);  // even without assets, it names the game's version
    return {shared, {loaders.begin() + 1, std::max(others.begin(), loaders.begin() + 1)}};
}

Evidence recognise_java(Folders& folders, const std::string& folder) {
    if (folders.has_file(folder, "pack.mcmeta")) return Evidence::marker_file;
    const std::vector<std::string> spaces = namespaces(folders, folder);
    if (folders.has_folder(folder, "assets/textures") && std::ranges::count(spaces, "minecraft") == 0)
        return Evidence::none;
    const bool is_mod = folders.has_file(folder, "fabric.mod.json") || folders.has_folder(folder, "META-INF/jarjar");
    // A folder that holds only one source tree is a wrapper around it.
    const bool has_modules = std::ranges::count_if(folders.list(folder), &base::FolderEntry::is_folder) > 1 &&
                             !modules_of(folders, folder).taken.empty();
    return !spaces.empty() || is_mod || has_assets(folders, folder) || has_modules ? Evidence::folders : Evidence::none;
}

/// `prefix` leads from the pack's root to a folder that holds `assets`.
void scan_assets(Scan& scan, const std::string& prefix, std::uint32_t rank) {
    const std::string root = join_path(scan.pack.root, prefix);
    const std::size_t first = scan.pack.files.size();
    for (const std::string& space : namespaces(scan.folders, root)) {
        const std::string assets = join_path(root, "assets/" + space);
        const auto walk = [&](const char* folder,
                              const std::function<void(const std::string&, std::string_view)>& visit) {
            if (scan.folders.has_folder(assets, folder)) scan.folders.walk(join_path(assets, folder), visit);
        };
        walk("textures", [&](const std::string& stored, std::string_view path) {
            PackFile* const file = scan.add(stored, base::minecraft_name(space, path), rank);
            if (file == nullptr) return;
            file->is_block = path.starts_with("block/") || path.starts_with("blocks/");
            file->rank += path.starts_with("block/") ? 0 : file->is_block ? 1 : 2;
        });
        if (space == "minecraft" && scan.folders.has_file(assets, "atlases/blocks.json"))
            scan.add_document(join_path(assets, "atlases/blocks.json"), std::string(java_atlas), rank);
        for (const char* folder :
             std::span(document_folders).first(scan.reading.documents ? document_folders.size() : 0)) {
            walk(folder, [&](const std::string& stored, std::string_view path) {
                if (base::extension_of(path) == ".json")
                    scan.add_document(stored, base::format("{}/{}:{}", folder, space, path.substr(0, path.rfind('.'))),
                                      rank);
            });
        }
    }
    for (PackFile& file : std::span(scan.pack.files).subspan(first))
        file.overlay = prefix.empty() ? 0 : base::u32(base::to_utf8(prefix).size() + 1);
}

/// A mod lists the jars in it, which are mods with assets of their own.
void scan_nested_jars(Scan& scan, const std::string& prefix, std::uint32_t& rank, int depth) {
    const std::string root = join_path(scan.pack.root, prefix);
    for (const auto& [list, key] : {std::pair("fabric.mod.json", "file"), {"META-INF/jarjar/metadata.json", "path"}}) {
        const auto text =
            depth < deepest_jar && scan.folders.has_folder(root, "META-INF") && scan.folders.has_file(root, list)
                ? scan.read_settings(join_path(root, list))
                : nullptr;
        base::Json mod;
        if (text)
            base::attempt(scan.diagnostics, [&] { mod = base::parse_json(*text, base::Code::bad_pack_metadata).root; });
        std::set<std::string> seen;
        for (const base::Json& jar : mod.get("jars") != nullptr ? mod.get("jars")->items : std::vector<base::Json>()) {
            const std::string path = jar.get(key) != nullptr ? jar.get(key)->text : "";
            if (!stays_inside(path) || !seen.insert(path).second || !scan.folders.has_file(root, path) ||
                !scan.mount(join_path(root, path)))
                continue;
            scan_assets(scan, join_path(prefix, path), rank++);
            scan_nested_jars(scan, join_path(prefix, path), rank, depth + 1);
        }
    }
}

/// A mod needs none, since its loader lists it.
void check_pack_format(Scan& scan, const base::Place& metadata) {
    const Pack& pack = scan.pack;
    const std::string real = base::with_forward_slashes(base::real_path(pack.tree->disk_path(pack.root)));
    const bool is_mod =
        scan.folders.has_folder(pack.root, "META-INF") || scan.folders.has_folder(pack.root, "src") ||
        !resource_roots(scan.folders, pack.root)[0].empty() || scan.folders.has_file(pack.root, "fabric.mod.json") ||
        scan.folders.has_file(pack.root, "quilt.mod.json") || base::extension_of(pack.location) == ".jar" ||
        std::ranges::any_of(source_roots, [&](const char* root) { return real.ends_with(root); });
    const bool told = std::ranges::any_of(scan.diagnostics, [&](const base::Diagnostic& one) {
        return one.code == base::Code::bad_pack_metadata && one.place.file == metadata.file;
    });
    if (is_mod || told || holds_java_game(scan.folders, pack.root)) return;
    scan.diagnostics.emplace_back(base::Code::no_pack_format, metadata.file.empty() ? pack.place() : metadata,
                                  base::format("the game does not list a pack {}; write {{\"pack\": {{\"pack_format\": "
                                               "N, \"description\": \"\"}}}} there, with your version's format",
                                               metadata.file.empty() ? "that has no pack.mcmeta beside assets"
                                                                     : "whose pack.mcmeta has no format"));
}

/// Icons, and the images of OptiFine and of other mods, which no name stands for.
void scan_other_images(Scan& scan, const std::string& root) {
    const auto add = [&](const std::string& stored, std::string_view path) {
        const std::string_view below_space = path.substr(path.find('/') + 1);
        if (below_space.starts_with("textures/") || !base::image_extension_of(path)) return;
        scan.add_document(stored, stored, 0);
        scan.pack.files.back().role = PackFile::Role::other_image;
    };
    if (scan.folders.has_file(root, "pack.png")) add(join_path(root, "pack.png"), "pack.png");
    if (scan.folders.has_folder(root, "assets")) scan.folders.walk(join_path(root, "assets"), add);
}

void note_left_out_loaders(Scan& scan) {
    const Modules modules = modules_of(scan.folders, scan.pack.root);
    if (modules.left_out.empty()) return;
    scan.diagnostics.emplace_back(base::Code::many_loaders, scan.pack.place(),
                                  base::format("a game runs one loader, so {} is read and {} left out; for another "
                                               "loader, give the shared modules and its folder, each with -p",
                                               modules.taken[0], base::join(modules.left_out, " and ")));
}

void scan_java(Scan& scan) {
    const std::vector<std::string> roots = resource_roots(scan.folders, scan.pack.root);
    if (!roots[0].empty() && !roots[0].starts_with("src/")) note_left_out_loaders(scan);
    const bool everything = scan.reading.everything && !scan.pack.is_fallback;
    PackMetadata metadata;
    base::Place metadata_place;
    std::string home;  // of pack.mcmeta
    for (const std::string& root : roots) {
        if (!scan.folders.has_file(scan.pack.root, join_path(root, "pack.mcmeta"))) continue;
        if (const auto text = scan.read_settings(join_path(scan.pack.root, join_path(home = root, "pack.mcmeta")))) {
            metadata = parse_pack_metadata(*text, scan.stack.format, scan.diagnostics);
            metadata_place = text->place(0);
        }
        break;
    }
    if (everything && !metadata.format) check_pack_format(scan, metadata_place);

    std::uint32_t rank = 0;
    for (auto overlay = metadata.overlays.rbegin(); overlay != metadata.overlays.rend(); ++overlay) {
        const bool repeated = std::find(metadata.overlays.rbegin(), overlay, *overlay) != overlay;
        if (repeated) continue;
        if (scan.folders.has_folder(scan.pack.root, join_path(home, *overlay))) {
            scan_assets(scan, join_path(home, *overlay), rank++);
        } else {
            scan.diagnostics.emplace_back(
                base::Code::missing_overlay, metadata_place,
                base::format("there is no folder {} for that overlay; spell both alike, or delete the entry",
                             base::quote(*overlay)));
        }
    }
    for (const std::string& root : roots) scan_assets(scan, root, rank++);
    scan_nested_jars(scan, "", rank, 0);
    for (const std::string& root : std::span(roots).first(everything ? roots.size() : 0))
        scan_other_images(scan, join_path(scan.pack.root, root));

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

std::pair<std::string, std::string> game_location(const Pack& pack, const PackFile& file) {
    if (pack.kind != &java_kind || file.role == PackFile::Role::other_image) {
        const bool is_image = file.role == PackFile::Role::image;
        return {"minecraft", base::format("textures/block/{}.png{}", file.name, is_image ? "" : ".mcmeta")};
    }
    const std::size_t space = file.overlay + std::string_view("assets/").size();
    const std::size_t slash = file.path.find('/', space);
    return {file.path.substr(space, slash - space), file.path.substr(slash + 1)};
}

bool is_java_game(const Pack& pack) {
    return pack.kind == &java_kind && (pack.is_fallback || (pack.documents.contains("models/minecraft:block/air") &&
                                                            pack.documents.contains("models/minecraft:block/block")));
}

bool has_java_game(const Stack& stack) {
    return std::ranges::any_of(stack.packs, is_java_game);
}

bool holds_java_game(Folders& folders, const std::string& root) {
    const auto has = [&](const char* path) { return folders.has_file(root, join_path("assets/minecraft", path)); };
    // Versions before 1.13 have no model for air.
    return has("models/block/air.json")
               ? has("models/block/block.json")
               : has("models/block/cube.json") && has("texts/splashes.txt") && !folders.has_file(root, "pack.mcmeta");
}

std::vector<std::string> resource_roots(Folders& folders, const std::string& root) {
    if (folders.has_file(root, "pack.mcmeta") || !namespaces(folders, root).empty()) return {""};
    std::vector<std::string> roots;
    for (const std::string& module :
         has_assets(folders, root) ? std::vector<std::string>{""} : modules_of(folders, root).taken) {
        for (const std::string& inner : roots_of_source_tree(folders, join_path(root, module)))
            roots.push_back(join_path(module, inner));
    }
    return roots.empty() ? std::vector<std::string>{""} : roots;
}

const Kind java_kind{.name = "minecraft",
                     .recognise = recognise_java,
                     .survey = choose_java_version,
                     .scan = scan_java,
                     .link = link_atlas_sources,
                     .conventions = {.suffixes = Conventions::Suffixes::always},
                     .zipped_beside_previews = true};

}  // namespace atlasbake::packs
