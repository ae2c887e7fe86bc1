#include "games/plain/base_pack.hpp"

#include "base/files.hpp"

namespace atlasbake::games::plain {

std::vector<std::string> base_pack_places(const std::string& definition) {
    const std::string folder = base::parent_of(definition);
    const std::string_view last = base::file_name(folder);
    const bool named = !last.empty() && last != "." && last != "..";
    const std::string above = named ? base::parent_of(folder) : base::join_path(folder, "..");
    std::vector places{base::join_path(folder, "assets/textures"), base::join_path(above, "assets/textures")};
    if (base::extension_of(definition) == ".mcpy")
        places.insert(places.end(), {base::join_path(folder, "textures"), base::join_path(above, "textures")});
    return places;
}

std::optional<std::string> find_base_pack(const std::string& definition) {
    for (const std::string& place : base_pack_places(definition)) {
        if (base::is_folder(place)) return place;
    }
    return std::nullopt;
}

}  // namespace atlasbake::games::plain
