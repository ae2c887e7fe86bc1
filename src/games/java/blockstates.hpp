// Reads a block's blockstate files, down the stack, as conditions and the models that they choose.
#pragma once

#include "content/states.hpp"
#include "games/java/model_library.hpp"

namespace atlasbake::games::java {

/// How a blockstate puts a model down.
struct Pose {
    std::array<int, 3> quarter_turns{};
    bool uvlock = false;
    auto operator<=>(const Pose&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

struct PosedModel {
    const Model* model;
    Pose pose{};
    std::uint32_t weight = 1;
};

/// A variant, or one part of a multipart.
struct Case {
    content::Condition when;
    std::vector<PosedModel> choices;
};

struct Blockstate {
    std::vector<Case> variants, parts;
};

/// A lower pack's file serves the states that the higher ones leave. The block needs its key, and gets the values that
/// the conditions test and the name of its first model.
Blockstate read_blockstate(content::Block& block, const packs::Reading& reading, ModelLibrary& library);

}  // namespace atlasbake::games::java
