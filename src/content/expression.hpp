// Luanti's texture expressions, as recipes. docs/reference/expressions.md describes the language.
#pragma once

#include "content/recipe.hpp"

namespace atlasbake::content {

inline constexpr std::size_t max_expression_length = 256 << 10;
inline constexpr std::size_t max_expression_depth = 32;
/// This many let [combine build a 64x64 texture texel by texel.
inline constexpr std::size_t max_recipe_nodes = 16384;
/// Recipes are walked recursively, so this many operations at most may lie on top of one another.
inline constexpr std::size_t max_recipe_height = 512;

/// Throws bad-expression, with the column.
Formula parse_expression(const Expression& expression, base::Diagnostics& diagnostics);

}  // namespace atlasbake::content
