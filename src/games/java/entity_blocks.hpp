// Which shape and which textures a block or item has, when the game draws it in code.
#pragma once

#include "games/java/entity_shapes.hpp"
#include "games/java/java.hpp"

namespace atlasbake::games::java {

struct EntityLook {
    Entity entity;
    bool on_wall = false;
    std::vector<std::string> textures{};  ///< one for each slot, under our names
    std::vector<content::Tint> tints{};
    bool has_textures = true;  ///< false if one of its textures is in no pack
};

/// Guesses the shape from the name, so a mod's signs and chests are found too if their textures lie where the game's
/// do. If `texture` is given, it is the location of the first texture.
std::optional<EntityLook> entity_look(const Stack& stack, std::string_view key, const std::string& texture = "");

/// Returns what the game adds in code to a block that has a model: a bell's body, or a book.
std::optional<EntityLook> added_look(const Stack& stack, std::string_view key);

}  // namespace atlasbake::games::java
