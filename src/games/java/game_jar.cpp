// Finds the game's jar on this machine, for `init`.
#include <algorithm>
#include <cstdlib>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "games/java/java.hpp"

namespace atlasbake::games::java {
namespace {

/// `folder` lies below the path in an environment variable, and has a subfolder for each version that holds `jar`. In
/// the jar's name, {} stands for the version.
struct JarPlace {
    const char* variable;
    std::string_view folder, jar;
};

constexpr JarPlace jar_places[] = {
    {"HOME", ".minecraft/versions", "{}.jar"},
    {"HOME", "Library/Application Support/minecraft/versions", "{}.jar"},
    {"APPDATA", ".minecraft/versions", "{}.jar"},
    {"HOME", ".local/share/PrismLauncher/libraries/com/mojang/minecraft", "minecraft-{}-client.jar"},
    {"APPDATA", "PrismLauncher/libraries/com/mojang/minecraft", "minecraft-{}-client.jar"},
    {"HOME", ".gradle/caches/fabric-loom", "minecraft-client.jar"},
    {"USERPROFILE", ".gradle/caches/fabric-loom", "minecraft-client.jar"},
    {"HOME", ".gradle/caches/forge_gradle/minecraft_repo/versions", "client.jar"},
    {"USERPROFILE", ".gradle/caches/forge_gradle/minecraft_repo/versions", "client.jar"},
};

}  // namespace

std::optional<std::string> find_game_jar(const Stack& stack) {
    if (std::ranges::none_of(stack.packs, &Pack::lacks_game) || !stack.data<Data>().is_format_named)
        return std::nullopt;
    for (const JarPlace& place : jar_places) {
        const char* const home = std::getenv(place.variable);
        if (home == nullptr || !base::is_folder(base::join_path(home, place.folder))) continue;
        const std::string folder = base::join_path(home, place.folder);
        for (const base::FolderEntry& entry : base::list_folder(folder)) {
            const auto named = parse_pack_format(entry.name);
            const std::string jar =
                base::join_path(base::join_path(folder, entry.name), base::replace_all(place.jar, "{}", entry.name));
            if (named && named->format.major == format_of(stack).major && base::exists(jar))
                return base::with_forward_slashes(jar);
        }
    }
    return std::nullopt;
}

}  // namespace atlasbake::games::java
