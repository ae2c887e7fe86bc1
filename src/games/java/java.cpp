// Finds the files of a pack or mod: its namespaces, its overlays and the jars inside it.
#include <set>
#include <tuple>
#include <utility>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "content/names.hpp"
#include "games/java/java.hpp"
#include "games/java/pack_metadata.hpp"
#include "games/java/source_tree.hpp"

namespace atlasbake::games::java {
namespace {

using base::join_path;

constexpr std::array document_folders{"blockstates", "models", "items"};
constexpr int deepest_jar = 4;

Evidence recognise_java(const Folders& folders, const std::string& folder) {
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

/// Lists the files of one pack or mod.
struct Scanner {
    Pack& pack;
    Stack& stack;
    base::Diagnostics& diagnostics;

    /// Lists the textures and documents in one `assets` folder. `prefix` leads from the pack's root to its parent.
    void scan_assets(const std::string& prefix, std::uint32_t rank) {
        const std::string root = join_path(pack.root, prefix);
        const std::size_t first = pack.files.size();
        for (const std::string& space : namespaces(pack.folders, root)) {
            const std::string assets = join_path(root, "assets/" + space);
            const auto walk = [&](const char* folder,
                                  const std::function<void(const std::string&, std::string_view)>& visit) {
                if (pack.folders.has_folder(assets, folder)) pack.folders.walk(join_path(assets, folder), visit);
            };
            walk("textures", [&](const std::string& stored, std::string_view path) {
                PackFile* const file = pack.add(stored, content::minecraft_name(space, path), rank);
                if (file == nullptr) return;
                file->is_block = path.starts_with("block/") || path.starts_with("blocks/");
                file->rank += path.starts_with("block/") ? 0 : file->is_block ? 1 : 2;
            });
            for (const std::string_view atlas : atlas_names) {
                const std::string path = base::format("atlases/{}.json", atlas);
                if (space == "minecraft" && pack.folders.has_file(assets, path))
                    pack.add_document(join_path(assets, path), base::format("atlases/minecraft:{}", atlas), rank);
            }
            if (!stack.options.documents) continue;
            for (const char* folder : document_folders) {
                walk(folder, [&](const std::string& stored, std::string_view path) {
                    if (path.ends_with(".obj") || path.ends_with(".mtl"))
                        pack.add_document(stored, base::format("meshes/{}:{}/{}", space, folder, path), rank);
                    if (base::extension_of(path) == ".json")
                        pack.add_document(
                            stored, base::format("{}/{}:{}", folder, space, path.substr(0, path.rfind('.'))), rank);
                });
            }
        }
        for (PackFile& file : std::span(pack.files).subspan(first))
            file.prefix = prefix.empty() ? 0 : base::u32(base::to_utf8(prefix).size() + 1);
    }

    /// Scans the jars that a mod lists as lying inside it, which are mods with assets of their own.
    void scan_nested_jars(const std::string& prefix, std::uint32_t& rank, int depth) {
        const std::string root = join_path(pack.root, prefix);
        if (depth == deepest_jar || !pack.folders.has_folder(root, "META-INF")) return;
        for (const auto& [list, key] :
             {std::pair("fabric.mod.json", "file"), {"META-INF/jarjar/metadata.json", "path"}}) {
            if (!pack.folders.has_file(root, list)) continue;
            base::Json mod;
            if (const auto text = pack.read_settings(join_path(root, list), diagnostics))
                base::attempt(diagnostics, [&] { mod = base::parse_json(*text, base::Code::bad_pack_metadata).root; });
            std::set<std::string> seen;
            for (const base::Json& jar : member_of(mod, "jars").items) {
                const std::string& path = member_of(jar, key).text;
                if (!packs::stays_inside(path) || !seen.insert(path).second || !pack.folders.has_file(root, path) ||
                    !pack.mount(join_path(root, path), diagnostics))
                    continue;
                scan_assets(join_path(prefix, path), rank++);
                scan_nested_jars(join_path(prefix, path), rank, depth + 1);
            }
        }
    }

    /// False for a mod and for the game's own assets, which the game loads whatever their pack.mcmeta says.
    bool is_resource_pack() const {
        const std::string real = base::with_forward_slashes(base::real_path(pack.folders.tree->disk_path(pack.root)));
        const auto has_file = [&](const char* name) { return pack.folders.has_file(pack.root, name); };
        return !pack.folders.has_folder(pack.root, "META-INF") && !pack.folders.has_folder(pack.root, "src") &&
               resource_roots(pack.folders, pack.root)[0].empty() && !has_file("fabric.mod.json") &&
               !has_file("quilt.mod.json") && base::extension_of(pack.location) != ".jar" &&
               !is_resource_folder(real) && !holds_game(pack.folders, pack.root);
    }

    /// Lists icons, the images of OptiFine and of other mods, and the JSON files that only `check` opens.
    void scan_other_files(const std::string& root) {
        const auto add = [&](const std::string& stored, std::string_view path) {
            const std::string_view below_space = path.substr(path.find('/') + 1);
            const auto holds_it = [&](std::string_view folder) {
                return below_space.starts_with(base::format("{}/", folder));
            };
            const bool is_listed = std::ranges::any_of(document_folders, holds_it) ||
                                   path == "minecraft/atlases/blocks.json" || path == "minecraft/atlases/items.json";
            if (path.ends_with(".json") && !is_listed) pack.add_document(stored, base::format("other/{}", path));
            if (below_space.starts_with("textures/") || !content::image_extension_of(path)) return;
            pack.add_document(stored, stored, 0);
            pack.files.back().role = PackFile::Role::other_image;
        };
        if (pack.folders.has_file(root, "pack.png")) add(join_path(root, "pack.png"), "pack.png");
        if (pack.folders.has_folder(root, "assets")) pack.folders.walk(join_path(root, "assets"), add);
    }

    void note_left_out_loaders() {
        const Modules modules = modules_of(pack.folders, pack.root);
        if (modules.left_out.empty()) return;
        diagnostics.add(base::Code::many_loaders, pack.place(),
                        base::format("a game runs one loader, so {} is read and {} left out; for another "
                                     "loader, give the shared modules and its folder, each with -p",
                                     modules.taken[0], base::join(modules.left_out, " and ")));
    }

    void scan() {
        const std::vector<std::string> roots = resource_roots(pack.folders, pack.root);
        if (!roots[0].empty() && !roots[0].starts_with("src/")) note_left_out_loaders();
        const bool everything = stack.options.everything && !pack.is_fallback;
        const bool checks_formats = everything && is_resource_pack();
        PackMetadata metadata;
        base::Place metadata_place;
        std::string home;  // the root that holds pack.mcmeta
        for (const std::string& root : roots) {
            if (!pack.folders.has_file(pack.root, join_path(root, "pack.mcmeta"))) continue;
            home = root;
            if (const auto text =
                    pack.read_settings(join_path(pack.root, join_path(home, "pack.mcmeta")), diagnostics)) {
                metadata = parse_pack_metadata(text, settle_version(stack, diagnostics), diagnostics, checks_formats);
                metadata_place = text->place(0);
            }
            break;
        }
        if (metadata.oldest) stack.data<Data>().oldest_formats[&pack] = *metadata.oldest;
        if (checks_formats && metadata_place.file.empty())
            diagnostics.add(
                base::Code::no_pack_format, pack.place(),
                base::format("the game does not list a pack that has no pack.mcmeta beside assets; write {} there",
                             example_metadata(settle_version(stack, diagnostics))));
        if (everything && lacks_generated_resources(pack.folders, pack.root))
            stack.data<Data>().lacking_generated.insert(&pack);

        std::uint32_t rank = 0;
        for (auto overlay = metadata.overlays.rbegin(); overlay != metadata.overlays.rend(); ++overlay) {
            const bool repeated = std::find(metadata.overlays.rbegin(), overlay, *overlay) != overlay;
            if (repeated) continue;
            if (pack.folders.has_folder(pack.root, join_path(home, *overlay))) {
                scan_assets(join_path(home, *overlay), rank++);
            } else {
                diagnostics.add(
                    base::Code::missing_overlay, metadata_place,
                    base::format("there is no folder {} for that overlay; spell both alike, or delete the entry",
                                 base::quote(*overlay)));
            }
        }
        for (const std::string& root : roots) scan_assets(root, rank++);
        scan_nested_jars("", rank, 0);
        if (everything) {
            for (const std::string& root : roots) scan_other_files(join_path(pack.root, root));
        }

        settle_version(stack, diagnostics);
        if (!metadata.filters.empty()) stack.data<Data>().filters[&pack] = std::move(metadata.filters);
    }
};

void scan_java(Pack& pack, Stack& stack, base::Diagnostics& diagnostics) {
    Scanner{pack, stack, diagnostics}.scan();
}

/// As in the game, a file is hidden if any filter matches its namespace, and any filter matches its path.
void hide_filtered_files(const std::vector<Filter>& filters, Pack& lower, base::Diagnostics& diagnostics) {
    std::vector<std::string> spaces(lower.files.size()), paths(lower.files.size());
    for (std::size_t index = 0; index < paths.size(); ++index)
        std::tie(spaces[index], paths[index]) = game_location(lower, lower.files[index]);
    std::vector<bool> by_space(paths.size()), by_path(paths.size());
    for (const Filter& filter : filters) {
        base::attempt(diagnostics, [&] {
            const std::vector<bool> space = filter.space.matches(spaces), path = filter.path.matches(paths);
            for (std::size_t index = 0; index < paths.size(); ++index) {
                by_space[index] = by_space[index] || space[index];
                by_path[index] = by_path[index] || path[index];
            }
        });
    }
    for (auto* winners : {&lower.images, &lower.metadata, &lower.documents})
        std::erase_if(*winners, [&](const auto& named) { return by_space[named.second] && by_path[named.second]; });
}

void link_packs(Stack& stack, base::Diagnostics& diagnostics) {
    if (!stack.options.game_version.empty()) settle_version(stack, diagnostics);  // this refuses a wrong one
    for (const auto& [pack, filters] : stack.data<Data>().filters) {
        for (Pack* lower = stack.packs.data(); lower != pack; ++lower)
            hide_filtered_files(filters, *lower, diagnostics);
    }
    const bool has_game = std::ranges::any_of(stack.packs, is_game);
    for (Pack& pack : stack.packs) {
        if (pack.game != &game) continue;
        pack.lacks_game = !has_game;
        pack.has_blocks |=
            std::ranges::any_of(pack.documents, [](const auto& one) { return one.first.starts_with("models/"); });
    }
    link_atlas_sources(stack, diagnostics);
}

}  // namespace

std::pair<std::string, std::string> game_location(const Pack& pack, const PackFile& file) {
    if (pack.game != &game || file.role == PackFile::Role::other_image) {
        const bool is_image = file.role == PackFile::Role::image;
        return {"minecraft", base::format("textures/block/{}.png{}", file.name, is_image ? "" : ".mcmeta")};
    }
    const std::size_t space = file.path.find("assets/", file.prefix) + std::string_view("assets/").size();
    const std::size_t slash = file.path.find('/', space);
    return {file.path.substr(space, slash - space), file.path.substr(slash + 1)};
}

bool is_game(const Pack& pack) {
    return pack.game == &game && (pack.is_fallback || (pack.documents.contains("models/minecraft:block/air") &&
                                                       pack.documents.contains("models/minecraft:block/block")));
}

bool holds_game(const Folders& folders, const std::string& root) {
    const auto has = [&](const char* path) { return folders.has_file(root, join_path("assets/minecraft", path)); };
    // Versions before 1.13 have no model for air.
    return has("models/block/air.json")
               ? has("models/block/block.json")
               : has("models/block/cube.json") && has("texts/splashes.txt") && !folders.has_file(root, "pack.mcmeta");
}

bool is_game_location(std::string_view location) {
    const auto is_allowed = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '-' && c <= ':') || c == '_'; };
    return std::ranges::all_of(location, is_allowed) && location.find(':') == location.rfind(':');
}

const packs::Game game{.name = "minecraft",
                       .conventions = {.suffixes = packs::Conventions::Suffixes::always,
                                       .omits_block_folder = true,
                                       .zipped_beside_previews = true},
                       .recognise = recognise_java,
                       .scan = scan_java,
                       .link = link_packs,
                       .read = read_blocks,
                       .check = check,
                       .find_assets = find_game_jar};

}  // namespace atlasbake::games::java
