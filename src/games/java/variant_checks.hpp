// The mistakes in a blockstate that the game only logs. They are judged from the file alone.
#pragma once

#include <span>

#include "games/java/model_library.hpp"

namespace atlasbake::games::java {

/// Reports repeated keys, keys that overlap and misspelt values. If the file `must_cover_all`, it also reports a state
/// that no key covers.
void check_variants(const JavaFile& file, std::span<const base::Json> variants, bool must_cover_all);

/// Reports a value that is nearly one which such a property always has, and returns whether it did.
bool check_value(const JavaFile& file, std::size_t offset, std::string_view key, std::string_view value);

/// Reports what is wrong with a model only because a block uses it. `name` is where the blockstate names it.
void check_block_model(const JavaFile& file, const base::Json& name, const Model& model, bool gives_particles);

}  // namespace atlasbake::games::java
