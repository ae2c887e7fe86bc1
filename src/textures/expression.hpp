// Luanti's texture expressions, as recipes. docs/composing.md describes the language.
#pragma once

#include "base/recipe.hpp"

namespace atlasbake::textures {

inline constexpr std::size_t max_expression_length = 64 << 10;
inline constexpr std::size_t max_expression_depth = 32;
inline constexpr std::size_t max_recipe_nodes = 512;

/// Throws bad-expression, with the column.
base::Formula parse_expression(const base::Expression& expression, base::Diagnostics& diagnostics);

}  // namespace atlasbake::textures
