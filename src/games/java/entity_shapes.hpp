// The shapes that the game draws in code and has no model file for, as tables of boxes.
#pragma once

#include "content/geometry.hpp"

namespace atlasbake::games::java {

/// One state of such a block.
struct EntityState {
    std::string properties;  ///< as in "facing=east,type=left"
    content::Shape shape;
    bool is_stand_in = false;  ///< the game draws something else here, which we have no table for
};

/// The blocks that share their boxes and differ only in their textures.
struct EntityFamily {
    std::vector<EntityState> states{};
    /// The item's quads in the game's own coordinates for it, and the pose that puts them into the block.
    std::vector<content::Quad> item{};
    content::Transform item_pose{};
};

enum class Entity {
    chest,
    bed,
    shulker_box,
    sign,
    hanging_sign,
    banner,
    skull,
    head,
    piglin_head,
    dragon_head,
    conduit,
    decorated_pot,
    end_portal,
    end_gateway,
    golem_statue,
    shield,
    trident,
    bell,
    closed_book,
    open_book
};

/// Only signs, banners and heads have another form `on_wall`.
const EntityFamily& family_of(Entity entity, bool on_wall = false);

}  // namespace atlasbake::games::java
