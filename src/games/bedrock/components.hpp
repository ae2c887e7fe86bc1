// The components that give a block its shape and its pose.
#pragma once

#include <string>
#include <vector>

#include "games/bedrock/decisions.hpp"
#include "games/bedrock/geometry.hpp"
#include "games/bedrock/model_library.hpp"
#include "games/bedrock/states.hpp"

namespace atlasbake::games::bedrock {

/// All that the components of one block's file are read against.
struct BlockFile {
    const base::Document& document;
    const States& states;
    Decisions& decisions;
    ModelLibrary& library;
    base::Diagnostics& diagnostics;
    bool is_old = false;  ///< its format is from before 1.26.0
};

/// A geometry, and what a block's `minecraft:geometry` says about it.
struct Shaping {
    const Geometry* geometry = nullptr;  ///< null if it is missing or broken
    std::vector<Decision> shown{};       ///< for each bone
    std::vector<bool> locked{};          ///< for each bone, whether its UVs stay as the block turns
    std::vector<std::uint32_t> culls{};  ///< for each face
    bool joins = false;
    std::string why_code{};  ///< set if this is not all that the game draws
    base::TextPosition position{};
};

/// Returns a shaping that shows all of a geometry, which may be null.
Shaping showing_all(const Geometry* geometry);
Shaping read_shaping(const BlockFile& block, const base::Json& component);

struct Pose {
    content::Transform transform{};
    content::Transform turn{};  ///< only the rotation, which locked UVs undo
    bool keeps_sides = true;    ///< a full block still fills its place
};

/// Reads `minecraft:transformation`, or the list of angles that came before it.
Pose read_pose(const BlockFile& block, const base::Json& component);

}  // namespace atlasbake::games::bedrock
