// The part of Molang in which blocks write their conditions: states, constants, comparisons, !, && and ||.
#pragma once

#include "base/document.hpp"
#include "games/bedrock/decisions.hpp"
#include "games/bedrock/states.hpp"

namespace atlasbake::games::bedrock {

/// Reads a string of Molang, a bool or a number. Warns of a comparison that can never hold. Throws `not_drawn` for any
/// other Molang, and the file's code for a mistake.
Decision read_condition(const base::Document& file, const base::Json& condition, const States& states,
                        Decisions& decisions, base::Diagnostics& diagnostics);

}  // namespace atlasbake::games::bedrock
