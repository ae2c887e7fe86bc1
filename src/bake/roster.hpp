// Stage 2: decide which textures the atlas holds, and give each its id.
#pragma once

#include "bake/inputs.hpp"

namespace atlasbake::bake {

struct Wanted {
    std::string name;
    bool reserved = false;                      ///< the placeholder, or an id that the lock file keeps free
    std::optional<blocks::Mention> mention{};   ///< the first, if a block names it
    const blocks::Block* first_cube = nullptr;  ///< the first plain cube that shows it
    blocks::Mention cube_mention{};
    std::uint32_t uses = 0;
};

struct Roster {
    std::vector<Wanted> textures;    ///< by id
    std::vector<std::uint32_t> ids;  ///< by index in Definitions::names; 0 for one that is excluded

    std::uint32_t id_of(const blocks::Mention& mention) const { return ids[mention.name]; }
};

/// New names are appended to the lock file in `inputs`, if there is one.
Roster make_roster(Inputs& inputs, const Options& options, base::Diagnostics& diagnostics);

}  // namespace atlasbake::bake
