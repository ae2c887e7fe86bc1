#include "games/java/source_tree.hpp"

#include <algorithm>
#include <array>

#include "base/files.hpp"
#include "base/strings.hpp"

namespace atlasbake::games::java {
namespace {

using base::join_path;
using packs::Folders;

/// Mods keep their resources in these folders of a source tree, which together are one pack.
constexpr std::array source_roots{"src/main/resources", "src/generated/resources", "src/main/generatedResources",
                                  "src/main/generated", "src/client/resources",    "src/main/generated_resources",
                                  "src/generated"};

std::vector<std::string> roots_of_source_tree(const Folders& folders, const std::string& folder) {
    std::vector<std::string> roots;
    for (const std::string root : source_roots) {
        if (folders.has_folder(folder, root)) roots.push_back(root);
    }
    return roots;
}

}  // namespace

std::vector<std::string> namespaces(const Folders& folders, const std::string& root) {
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

bool has_assets(const Folders& folders, const std::string& source_tree) {
    return std::ranges::any_of(roots_of_source_tree(folders, source_tree), [&](const std::string& root) {
        return !namespaces(folders, join_path(source_tree, root)).empty();
    });
}

bool has_code(const Folders& folders, const std::string& root) {
    return std::ranges::any_of(resource_roots(folders, root), [&](const std::string& resources) {
        const std::string source_set = resources.substr(0, resources.rfind('/') + 1);
        return folders.has_folder(root, source_set + "java") || folders.has_folder(root, source_set + "kotlin");
    });
}

bool lacks_generated_resources(const Folders& folders, const std::string& root) {
    bool has_generator = false;
    for (const std::string& resources : resource_roots(folders, root)) {
        const std::size_t source = resources.rfind("src/");
        if (source == std::string::npos ||
            (resources.find("generated") != std::string::npos && folders.has_folder(root, resources + "/assets")))
            return false;
        for (const std::string& folder : {root, join_path(root, resources.substr(0, source - (source != 0 ? 1 : 0)))}) {
            for (const char* script : {"build.gradle", "build.gradle.kts"}) {
                const std::string text =
                    folders.has_file(folder, script) ? base::ascii_lower(folders.peek(join_path(folder, script))) : "";
                has_generator |=
                    text.find("generated") != std::string::npos || text.find("datagen") != std::string::npos;
            }
        }
    }
    return has_generator;
}

bool is_resource_folder(std::string_view path) {
    return std::ranges::any_of(source_roots, [&](const char* root) { return path.ends_with(root); });
}

Modules modules_of(const Folders& folders, const std::string& folder) {
    std::vector<std::string> shared, loaders;
    for (const base::FolderEntry& entry : folders.list(folder)) {
        const std::string& name = entry.name;
        if (!entry.is_folder || !folders.has_folder(folder, name + "/src")) continue;
        const bool is_loader =
            name.starts_with("fabric") || name.starts_with("quilt") || name.find("forge") != std::string::npos;
        if (is_loader && !roots_of_source_tree(folders, join_path(folder, name)).empty()) loaders.push_back(name);
        if (!is_loader && has_assets(folders, join_path(folder, name))) shared.push_back(name);
    }
    const auto others = std::stable_partition(loaders.begin(), loaders.end(), [&](const std::string& name) {
        return has_assets(folders, join_path(folder, name));
    });
    if (shared.empty() && others == loaders.begin()) return {};
    if (loaders.empty()) return {shared, {}};
    shared.insert(shared.begin(), loaders[0]);  // even without assets, a loader names the version
    return {shared, {loaders.begin() + 1, std::max(others, loaders.begin() + 1)}};
}

std::vector<std::string> resource_roots(const Folders& folders, const std::string& root) {
    if (folders.has_file(root, "pack.mcmeta") || !namespaces(folders, root).empty()) return {""};
    std::vector<std::string> roots;
    for (const std::string& module :
         has_assets(folders, root) ? std::vector<std::string>{""} : modules_of(folders, root).taken) {
        for (const std::string& inner : roots_of_source_tree(folders, join_path(root, module)))
            roots.push_back(join_path(module, inner));
    }
    return roots.empty() ? std::vector<std::string>{""} : roots;
}

}  // namespace atlasbake::games::java
