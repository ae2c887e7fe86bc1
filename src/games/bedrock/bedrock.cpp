// Decides which folders of a pack or add-on count, and which file wins.
#include "games/bedrock/bedrock.hpp"

#include <iterator>

#include "base/strings.hpp"
#include "content/names.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::join_path;
using base::Json;

/// True if manifest.json is a pack's and not a web page's. It is not parsed, so that a broken one is still reported.
bool has_manifest(const Folders& folders, const std::string& folder) {
    if (!folders.has_file(folder, "manifest.json")) return false;
    const std::string text = folders.peek(join_path(folder, "manifest.json"));
    return text.find("modules") != std::string::npos && text.find("header") != std::string::npos;
}

bool holds_packs(std::string_view folder) {
    return folder.ends_with("packs") || folder == "resource_pack" || folder == "behavior_pack";
}

/// Returns an add-on's packs, which are folders or zips, and may lie within resource_packs and behavior_packs.
std::vector<std::string> inner_packs(const Folders& folders, const std::string& folder, bool descend = true) {
    std::vector<std::string> found;
    for (const base::FolderEntry& entry : folders.list(folder)) {
        const std::string path = join_path(folder, entry.name);
        if (entry.is_folder ? has_manifest(folders, path) : base::extension_of(entry.name) == ".mcpack") {
            found.push_back(path);
        } else if (entry.is_folder && descend && holds_packs(entry.name)) {
            std::ranges::copy(inner_packs(folders, path, false), std::back_inserter(found));
        }
    }
    return found;
}

Evidence recognise_bedrock(const Folders& folders, const std::string& folder) {
    if (has_manifest(folders, folder)) return Evidence::marker_file;
    const auto is_image = [](const base::FolderEntry& entry) {
        return content::image_extension_of(entry.name) && !entry.name.starts_with("pack_icon");
    };
    const bool is_plain =
        folders.has_folder(folder, "assets") || std::ranges::count_if(folders.list(folder), is_image) > 1;
    // Beside pictures or an assets folder, one manifest may be a stray, but two are an add-on.
    return inner_packs(folders, folder).size() > (is_plain ? 1U : 0U) ? Evidence::folders : Evidence::none;
}

/// Lists the files of one pack or add-on.
struct Scanner {
    Pack& pack;
    Stack& stack;
    base::Diagnostics& diagnostics;

    /// Returns the folder name of the subpack that --subpack names, or else of the last one with the highest tier, as
    /// the game does on the best device. Returns null if there are none.
    const Json* choose_subpack(const base::Document& manifest) {
        const Json* best = nullptr;
        const auto tier = [](const Json& subpack) {
            const Json* found = subpack.get("memory_performance_tier");
            if (found == nullptr) found = subpack.get("memory_tier");
            return found != nullptr ? found->number().value_or(0) : 0;
        };
        std::vector<std::string> names;
        for (const Json& subpack : manifest.list(manifest.root.get("subpacks"))) {
            names.push_back(manifest.string(manifest.need(subpack, "folder_name")));
            const bool named = subpack.get("name") != nullptr && subpack.get("name")->text == stack.options.subpack;
            if (!stack.options.subpack.empty() && (named || names.back() == stack.options.subpack))
                return subpack.get("folder_name");
            if (best == nullptr || tier(subpack) >= tier(*best)) best = &subpack;
        }
        if (best != nullptr && !stack.options.subpack.empty()) {
            diagnostics.add(base::Code::idle_setting, manifest.position(*best).place(),
                            base::format("this pack has no subpack {}, so this one is taken; choose among {}",
                                         base::quote(stack.options.subpack), base::join(names)));
        }
        return best != nullptr ? best->get("folder_name") : nullptr;
    }

    void check_table_names(const std::string& root, const std::string& stored, std::string_view path) {
        for (const std::string table : {keys_table, flipbooks_table, items_table}) {
            if (pack.folders.has_file(root, table) ||
                base::Speller(base::file_name(path)).among(std::array{base::file_name(table)}).best().empty())
                continue;
            diagnostics.add(
                base::Code::ignored_name,
                base::Place{pack.folders.tree->disk_path(stored), join_path(pack.name, stored)},
                base::format("the game skips this file; if it is meant as {}, move it there", base::quote(table)));
        }
    }

    void scan_resources(const std::string& root, std::uint32_t rank) {
        constexpr std::array<std::string_view, 4> order{".tga", ".png", ".jpg", ".jpeg"};
        pack.folders.walk(root, [&](const std::string& stored, std::string_view path) {
            if (path.starts_with("subpacks/")) return;
            const bool is_model = stack.options.documents && base::extension_of(path) == ".json" &&
                                  (path.starts_with(models_folder) || path.starts_with(culling_folder));
            if (is_model) return pack.add_document(stored, model_prefix + std::string(path), 8 * rank);
            if (path == keys_table || path == items_table || path == flipbooks_table || path == blocks_table ||
                path.ends_with(".texture_set.json"))
                return pack.add_document(stored, std::string(path), 8 * rank);
            if (stack.options.everything && !pack.is_fallback && path.ends_with(".json"))
                check_table_names(root, stored, path);
            const auto place = base::u32(std::ranges::find(order, base::extension_of(path)) - order.begin());
            if (content::image_extension_of(path)) pack.add(stored, path, 8 * rank + place)->is_block = false;
        });
    }

    void scan_definitions(const std::string& root, const char* folder, const char* prefix, std::uint32_t rank) {
        if (!pack.folders.has_folder(root, folder)) return;
        pack.folders.walk(join_path(root, folder), [&](const std::string& stored, std::string_view) {
            if (base::extension_of(stored) != ".json") return;
            pack.add_document(stored, prefix + stored, 8 * rank);
            pack.has_blocks = true;
        });
    }

    void scan_one_pack(const std::string& root, std::uint32_t& rank) {
        base::Document manifest{pack.read_settings(join_path(root, "manifest.json"), diagnostics),
                                base::Code::bad_pack_metadata};
        bool has_resources = pack.folders.has_folder(root, "textures");  // a readable manifest overrules this
        base::attempt(diagnostics, [&] {
            if (!manifest.text) return;
            manifest.root = base::parse_json(*manifest.text, manifest.code).root;
            if (stack.options.everything && !pack.is_fallback) stack.data<Tables>().manifests.push_back(manifest);
            has_resources = std::ranges::any_of(manifest.list(manifest.root.get("modules")), [&](const Json& module) {
                return manifest.need(module, "type").text == "resources";
            });
            const Json* const subpack = has_resources ? choose_subpack(manifest) : nullptr;
            if (subpack == nullptr) return;
            const std::string folder = "subpacks/" + subpack->text;
            if (pack.folders.has_folder(root, folder)) return scan_resources(join_path(root, folder), rank++);
            if (stack.options.subpack.empty() && !pack.folders.has_folder(root, "subpacks"))
                return;  // a default subpack often has no files
            diagnostics.add(
                base::Code::missing_overlay, manifest.position(*subpack).place(),
                base::format(
                    "there is no folder {}, so only the pack's root counts; if it should have files, spell both alike",
                    base::quote(folder)));
        });
        if (has_resources) scan_resources(root, rank);
        if (stack.options.documents) {
            scan_definitions(root, "blocks", behaviour_prefix, rank);
            scan_definitions(root, "items", item_prefix, rank);
        }
        ++rank;
    }

    void scan() {
        std::uint32_t rank = 0;
        if (has_manifest(pack.folders, pack.root)) return scan_one_pack(pack.root, rank);
        for (const std::string& path : inner_packs(pack.folders, pack.root)) {
            if (!pack.folders.has_folder(pack.root, packs::path_below(pack.root, path)) &&
                !pack.mount(path, diagnostics))
                continue;
            for (const std::string& root :
                 has_manifest(pack.folders, path) ? std::vector{path} : inner_packs(pack.folders, path, false)) {
                if (base::extension_of(root) != ".mcpack" || root == path) scan_one_pack(root, rank);
            }
        }
    }
};

void scan_bedrock(Pack& pack, Stack& stack, base::Diagnostics& diagnostics) {
    Scanner{pack, stack, diagnostics}.scan();
}

}  // namespace

bool has_game(const Stack& stack) {
    // No pack but the game's has a reason to define the key of its own placeholder.
    return std::ranges::any_of(stack.packs, [](const Pack& pack) {
        return pack.game == &game && (pack.is_fallback || pack.composed.contains("missing_tile"));
    });
}

const packs::Game game{.name = "bedrock",
                       .conventions = {.suffixes = packs::Conventions::Suffixes::never},
                       .recognise = recognise_bedrock,
                       .scan = scan_bedrock,
                       .link = link_keys,
                       .read = read_blocks_and_items,
                       .check = check_bedrock};

}  // namespace atlasbake::games::bedrock
