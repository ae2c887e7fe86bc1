// Minecraft Bedrock's packs and add-ons: which folders count, and which file wins.
#include "packs/bedrock.hpp"

#include <iterator>

#include "base/strings.hpp"
#include "base/texture_names.hpp"

namespace atlasbake::packs {
namespace {

using base::join_path;
using base::Json;

/// By its words, so that a manifest with a missing comma is named and not taken for a web page's.
bool has_manifest(Folders& folders, const std::string& folder) {
    if (!folders.has_file(folder, "manifest.json")) return false;
    const std::string text = folders.peek(join_path(folder, "manifest.json"));
    return text.find("modules") != std::string::npos && text.find("header") != std::string::npos;
}

/// An add-on holds its packs as folders or zips, perhaps within resource_packs and behavior_packs.
std::vector<std::string> inner_packs(Folders& folders, const std::string& folder, bool descend = true) {
    std::vector<std::string> found;
    for (const base::FolderEntry& entry : folders.list(folder)) {
        const std::string path = join_path(folder, entry.name);
        if (entry.is_folder ? has_manifest(folders, path) : base::extension_of(entry.name) == ".mcpack") {
            found.push_back(path);
        } else if (entry.is_folder && descend && entry.name.ends_with("packs")) {
            std::ranges::copy(inner_packs(folders, path, false), std::back_inserter(found));
        }
    }
    return found;
}

Evidence recognise_bedrock(Folders& folders, const std::string& folder) {
    if (has_manifest(folders, folder)) return Evidence::marker_file;
    const auto is_image = [](const base::FolderEntry& entry) {
        return base::image_extension_of(entry.name) && !entry.name.starts_with("pack_icon");
    };
    const bool is_plain =
        folders.has_folder(folder, "assets") || std::ranges::count_if(folders.list(folder), is_image) > 1;
    return !is_plain && !inner_packs(folders, folder).empty() ? Evidence::folders : Evidence::none;
}

/// The game takes the highest tier that the device allows, and the last one in a tie.
const Json* choose_subpack(Scan& scan, const base::Document& manifest) {
    const Json* best = nullptr;
    const auto tier = [](const Json& subpack) {
        const Json* const found = subpack.get("memory_performance_tier") != nullptr
                                      ? subpack.get("memory_performance_tier")
                                      : subpack.get("memory_tier");
        return found != nullptr ? found->number().value_or(0) : 0;
    };
    std::vector<std::string> names;
    for (const Json& subpack : manifest.list(manifest.root.get("subpacks"))) {
        names.push_back(manifest.string(manifest.need(subpack, "folder_name")));
        const bool named = subpack.get("name") != nullptr && subpack.get("name")->text == scan.reading.subpack;
        if (!scan.reading.subpack.empty() && (named || names.back() == scan.reading.subpack))
            return subpack.get("folder_name");
        if (best == nullptr || tier(subpack) >= tier(*best)) best = &subpack;
    }
    if (best != nullptr && !scan.reading.subpack.empty()) {
        scan.diagnostics.emplace_back(base::Code::idle_setting, manifest.spot(*best).place(),
                                      base::format("this pack has no subpack {}, so this one is taken; choose among {}",
                                                   base::quote(scan.reading.subpack), base::join(names)));
    }
    return best != nullptr ? best->get("folder_name") : nullptr;
}

void check_table_names(Scan& scan, const std::string& root, const std::string& stored, std::string_view path) {
    for (const std::string table : {bedrock_keys, bedrock_flipbooks}) {
        if (scan.folders.has_file(root, table) ||
            base::Speller(base::file_name(path)).among(std::array{base::file_name(table)}).best().empty())
            continue;
        scan.diagnostics.emplace_back(
            base::Code::ignored_name, base::Place{scan.pack.tree->disk_path(stored), join_path(scan.pack.name, stored)},
            base::format("the game skips this file; if it is meant as {}, move it there", base::quote(table)));
    }
}

void scan_resources(Scan& scan, const std::string& root, std::uint32_t rank) {
    constexpr std::array<std::string_view, 4> order{".tga", ".png", ".jpg", ".jpeg"};
    scan.folders.walk(root, [&](const std::string& stored, std::string_view path) {
        if (path.starts_with("subpacks/")) return;
        if (path == bedrock_keys || path == bedrock_flipbooks || path == bedrock_blocks ||
            path.ends_with(".texture_set.json"))
            return scan.add_document(stored, std::string(path), 8 * rank);
        if (scan.reading.everything && !scan.pack.is_fallback && path.ends_with(".json"))
            check_table_names(scan, root, stored, path);
        const auto place = base::u32(std::ranges::find(order, base::extension_of(path)) - order.begin());
        if (base::image_extension_of(path)) scan.add(stored, path, 8 * rank + place)->is_block = false;
    });
}

void scan_one_pack(Scan& scan, const std::string& root, std::uint32_t& rank) {
    base::Document manifest{scan.read_settings(join_path(root, "manifest.json")), base::Code::bad_pack_metadata};
    bool has_resources = scan.folders.has_folder(root, "textures");  // if the manifest cannot say
    base::attempt(scan.diagnostics, [&] {
        if (!manifest.text) return;
        manifest.root = base::parse_json(*manifest.text, manifest.code).root;
        has_resources = std::ranges::any_of(manifest.list(manifest.root.get("modules")), [&](const Json& module) {
            return manifest.need(module, "type").text == "resources";
        });
        const Json* const subpack = has_resources ? choose_subpack(scan, manifest) : nullptr;
        if (subpack == nullptr) return;
        const std::string folder = "subpacks/" + subpack->text;
        if (scan.folders.has_folder(root, folder)) return scan_resources(scan, join_path(root, folder), rank++);
        if (scan.reading.subpack.empty() && !scan.folders.has_folder(root, "subpacks"))
            return;  // a default often has no files
        scan.diagnostics.emplace_back(
            base::Code::missing_overlay, manifest.spot(*subpack).place(),
            base::format(
                "there is no folder {}, so only the pack's root counts; if it should have files, spell both alike",
                base::quote(folder)));
    });
    if (has_resources) scan_resources(scan, root, rank++);
    if (!scan.reading.documents || !scan.folders.has_folder(root, "blocks")) return;
    scan.folders.walk(join_path(root, "blocks"), [&](const std::string& stored, std::string_view) {
        if (base::extension_of(stored) == ".json") scan.add_document(stored, bedrock_behaviour + stored, 8 * rank);
    });
}

void scan_bedrock(Scan& scan) {
    std::uint32_t rank = 0;
    if (has_manifest(scan.folders, scan.pack.root)) return scan_one_pack(scan, scan.pack.root, rank);
    for (const std::string& path : inner_packs(scan.folders, scan.pack.root)) {
        if (!scan.folders.has_folder(scan.pack.root, path_below(scan.pack.root, path)) && !scan.mount(path)) continue;
        for (const std::string& root :
             has_manifest(scan.folders, path) ? std::vector{path} : inner_packs(scan.folders, path, false)) {
            if (base::extension_of(root) != ".mcpack" || root == path) scan_one_pack(scan, root, rank);
        }
    }
}

}  // namespace

base::Document read_bedrock_document(const Stack& stack, FileRef file, base::Code code) {
    base::Document document{stack.read_text(file, code), code};
    document.root = base::parse_json(*document.text, code).root;
    return document;
}

bool has_bedrock_game(const Stack& stack) {
    // No pack but the game's has a reason to define the key of its own placeholder.
    return std::ranges::any_of(stack.packs, [](const Pack& pack) {
        return pack.kind == &bedrock_kind && (pack.is_fallback || pack.made.contains("missing_tile"));
    });
}

base::Diagnostic key_of_the_game(const std::string& key, const base::Spot& spot) {
    base::Diagnostic note(
        base::Code::needs_game, spot.place(),
        base::format("no pack defines the key {}, which may be the game's; add its resource pack with --fallback",
                     base::quote(key)));
    note.severity = base::Severity::note;
    return note;
}

const Kind bedrock_kind{.name = "bedrock",
                        .recognise = recognise_bedrock,
                        .scan = scan_bedrock,
                        .link = link_bedrock_keys,
                        .conventions = {.suffixes = Conventions::Suffixes::never}};

}  // namespace atlasbake::packs
