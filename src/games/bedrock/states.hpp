// The states that a block declares, and those that its traits add.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/document.hpp"

namespace atlasbake::games::bedrock {

struct Value {
    std::string text;                ///< as a state is written, such as `true`, `3` or `north`
    std::optional<double> number{};  ///< absent for a string; a bool is 0 or 1

    bool operator==(const Value& other) const { return number == other.number && (number || text == other.text); }
};

struct State {
    std::string name;
    std::vector<Value> values;  ///< never empty, and the default is first
};

struct States {
    std::vector<State> list{};
    bool has_unknown_trait = false;  ///< then the block may have more states than these
};

/// Reads a block's states. Throws for one that the game would refuse, and past content::max_values.
States read_states(const base::Document& file, const base::Json& description);

}  // namespace atlasbake::games::bedrock
