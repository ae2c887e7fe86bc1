// Where a pack or a mod's source tree keeps its `assets` folders.
#pragma once

#include "packs/folders.hpp"

namespace atlasbake::games::java {

/// Returns the namespaces below `root`/assets that have textures, models or blockstates.
std::vector<std::string> namespaces(const packs::Folders& folders, const std::string& root);

/// Returns the paths from a pack's root to each folder that may hold `assets`. The first wins.
std::vector<std::string> resource_roots(const packs::Folders& folders, const std::string& root);

/// True if the folder is a mod's source tree with assets.
bool has_assets(const packs::Folders& folders, const std::string& source_tree);
/// True for a source tree whose build scripts speak of generated resources, although it has none.
bool lacks_generated_resources(const packs::Folders& folders, const std::string& root);
/// True for a source tree with code, which may load any of its files by a name that it puts together.
bool has_code(const packs::Folders& folders, const std::string& root);
/// True if the path ends as the resource folders of a source tree do.
bool is_resource_folder(std::string_view path);

/// The folders of a mod that is built for several loaders. One game has all that are shared, and one loader's.
struct Modules {
    std::vector<std::string> taken, left_out;
};

Modules modules_of(const packs::Folders& folders, const std::string& folder);

}  // namespace atlasbake::games::java
