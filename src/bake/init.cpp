

#include "bake/bake.hpp"
#include "bake/games.hpp"
#include "bake/sources.hpp"
#include "base/json_writer.hpp"
#include "base/strings.hpp"
#include "checks/severity.hpp"
#include "content/names.hpp"
#include "formats/overwrites.hpp"
#include "games/plain/base_pack.hpp"
#include "packs/game.hpp"
#include "packs/stack.hpp"

namespace atlasbake::bake {
namespace {

using base::Code;
using base::join_path;
using Paths = std::vector<std::string>;

constexpr int deepest_definition = 3;

std::vector<base::FolderEntry> visible_entries(const std::string& folder) {
    try {
        auto entries = base::list_folder(folder);
        std::erase_if(entries, [](const base::FolderEntry& entry) {
            return entry.name.starts_with('.') || entry.name.starts_with("build") || entry.name == "out" ||
                   entry.name == "node_modules" || entry.name == "__MACOSX";
        });
        return entries;
    } catch (const std::system_error&) {
        return {};
    }
}

/// Returns the definition files of the shallowest folder that has any. It prefers .mccpp to .mcpy, since a game that
/// ships both has the same blocks in each.
Paths find_definitions(const std::string& root) {
    Paths folders{""};
    for (int depth = 0; depth <= deepest_definition; ++depth) {
        Paths deeper;
        for (const std::string& folder : folders) {
            std::map<std::string, Paths> by_extension;
            for (const base::FolderEntry& entry : visible_entries(join_path(root, folder))) {
                (entry.is_folder ? deeper : by_extension[base::extension_of(entry.name)])
                    .push_back(join_path(folder, entry.name));
            }
            for (const char* extension : {".mccpp", ".mcpy"}) {
                if (by_extension.contains(extension)) return by_extension[extension];
            }
        }
        folders = std::move(deeper);
    }
    return {};
}

std::optional<packs::Pack> try_pack(const std::string& location) {
    base::Diagnostics ignored;
    std::optional<packs::Pack> pack;
    base::attempt(ignored, [&] {
        std::vector<packs::Pack> opened;
        opened.push_back(packs::open_pack(location, false, ignored));
        pack = std::move(packs::scan_stack(std::move(opened), all_games(), {.documents = true}, ignored).packs[0]);
    });
    if (pack && pack->files.empty()) pack.reset();
    return pack;
}

/// Returns the folder itself if it is a pack, and otherwise the packs in it.
Paths find_packs(const std::string& root, const std::string& folder = "") {
    const auto entries = visible_entries(join_path(root, folder));
    if (folder.empty()) {
        const auto whole = try_pack(root.empty() ? "." : root);

        const bool has_images = std::any_of(entries.begin(), entries.end(), [](const auto& entry) {
            return content::image_extension_of(entry.name).has_value();
        });
        const bool has_assets = std::ranges::count(entries, "assets", &base::FolderEntry::name) != 0;
        if (whole && (has_images || has_assets || whole->evidence != packs::Evidence::none)) return {"."};
    }
    Paths found;
    for (const base::FolderEntry& entry : entries) {
        const std::string path = join_path(folder, entry.name);
        if (entry.is_folder && folder.empty() && entry.name.ends_with("packs")) {
            for (std::string& inner : find_packs(root, path)) found.push_back(std::move(inner));
        } else if ((entry.is_folder || packs::is_archive(entry.name)) && try_pack(join_path(root, path))) {
            found.push_back(path);
        }
    }
    return found;
}

}  // namespace

Initialized initialize(const std::string& folder) {
    Initialized result{join_path(folder, config::default_config), {}, {}};
    if (!base::is_folder(folder))
        base::fail(Code::bad_usage, base::place_of_file(folder), "this is not a folder; give the game's or the pack's");
    formats::refuse_overwrites({{result.path, formats::OutputKind::config}}, {});

    const Paths definitions = find_definitions(folder);
    const bool has_own_textures =
        !definitions.empty() && games::plain::find_base_pack(join_path(folder, definitions[0]));
    const Paths pack_paths = has_own_textures ? Paths() : find_packs(folder);
    if (!has_own_textures && pack_paths.empty()) {
        base::fail(Code::empty_atlas, base::place_of_file(folder.empty() ? "." : folder),
                   "there are no textures here; put a pack's folder or zip in it, then run init again");
    }

    // A trial shows what else the config needs for a bare `atlasbake bake` to work.
    config::Options options;
    options.images = {Container::ktx2};

    for (const std::string& path : definitions) options.definitions.push_back(join_path(folder, path));
    for (const std::string& path : pack_paths) options.packs.push_back(join_path(folder, path));
    base::Diagnostics told_by_the_trial;
    const Sources sources = read_sources(options, true, told_by_the_trial);
    for (const packs::Game* game : sources.complete ? all_games() : std::span<const packs::Game* const>()) {
        if (const auto assets = game->find_assets != nullptr ? game->find_assets(sources.stack) : std::nullopt)
            options.fallback.push_back(*assets);
    }
    result.versions = sources.stack.versions;
    Outcome trial = run(options, Goal::check_atlas);
    if (std::ranges::count(trial.diagnostics, Code::too_many_layers, &base::Diagnostic::code) != 0) {
        options.layout = LayoutKind::packed;
        trial = run(options, Goal::check_atlas);
    }
    for (const base::Diagnostic& found : trial.diagnostics) {
        // These two tell what the config leaves out.
        if (found.severity == base::Severity::error || found.code == Code::many_loaders ||
            found.code == Code::needs_game)
            result.diagnostics.add(found);
    }

    base::JsonValue json;
    if (!definitions.empty()) json["definitions"] = definitions;
    json["packs"] = pack_paths;
    if (!options.fallback.empty()) json["fallback"] = options.fallback;
    json["output"] = "out/blocks";
    for (const auto& [sheet, keyed] : trial.likely_sheets) {
        json["sheets"][sheet.name] = base::dimensions(sheet.grid);
        if (keyed) json["colorKey"] = "ff00ff";
    }
    if (options.layout) json["layout"] = detail::word_of(*options.layout);
    result.config = base::json_document(json);
    base::write_file(result.path, result.config);
    return result;
}

}  // namespace atlasbake::bake
