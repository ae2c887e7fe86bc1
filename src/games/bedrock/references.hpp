// Reports a key or a path that no pack supplies. If the game's own pack is absent it may be the game's, unless it looks
// misspelt.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "games/bedrock/bedrock.hpp"

namespace atlasbake::games::bedrock {

/// Returns the note for a key that no pack defines, but that the absent game may.
base::Diagnostic key_of_the_game(const std::string& key, const base::TextPosition& position);

/// Judges the paths in the packs' tables.
class PathChecker {
public:
    /// `named` holds every path that a table names.
    PathChecker(const Stack& stack, bool has_game, std::set<std::string> named)
        : stack_(stack), has_game_(has_game), named_(std::move(named)) {}

    /// Reports a path with no image, and returns the error to give if its texture is needed. Otherwise returns null.
    std::shared_ptr<const base::Diagnostic> find_fault(const std::string& path, const base::TextPosition& position,
                                                       base::Diagnostics& diagnostics);

private:
    std::string nearest_image(const std::string& path, bool only_unnamed) const;

    const Stack& stack_;
    bool has_game_;
    std::set<std::string> named_;
    std::size_t missing_ = 0;
};

/// A key of terrain_texture.json, where a block names it.
struct KeyUse {
    std::string name{};
    base::TextPosition position{};
    std::optional<content::AlphaRequest> alpha{};
};

KeyUse key_at(const base::Document& file, const base::Json& json);

/// Returns the key's texture, and passes on the alpha class that is asked for. Reports a key that no pack defines.
content::TextureRef use_key(const packs::Reading& reading, const KeyUse& key, const std::string& block);

}  // namespace atlasbake::games::bedrock
