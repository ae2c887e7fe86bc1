#include "games/bedrock/states.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "base/strings.hpp"
#include "content/content.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Document;
using base::Json;

std::vector<Value> string_values(std::initializer_list<const char*> list) {
    std::vector<Value> values;
    for (const char* word : list) values.push_back({word});
    return values;
}

/// Returns the numbers of a range. A long one is cut just past the limit, so that the caller refuses the block.
std::vector<Value> whole_numbers(double least, double most) {
    std::vector<Value> values;
    for (auto number = static_cast<std::int64_t>(least);
         number <= static_cast<std::int64_t>(most) && values.size() <= content::max_values; ++number)
        values.push_back({std::to_string(number), static_cast<double>(number)});
    return values;
}

/// Returns the states that one of a trait's `enabled_states` adds, or none if we do not know that name.
std::vector<State> states_enabled_by(const std::string& name, const Document& file, const Json& trait) {
    const State cardinal{"minecraft:cardinal_direction", string_values({"south", "north", "west", "east"})};
    if (name == cardinal.name) return {cardinal};
    if (name == "minecraft:facing_direction" || name == "minecraft:block_face")
        return {{name, string_values({"down", "up", "south", "north", "west", "east"})}};
    if (name == "minecraft:vertical_half") return {{name, string_values({"bottom", "top"})}};
    if (name == "minecraft:sixteen_way_rotation") return {{name, whole_numbers(0, 15)}};
    if (name == "minecraft:multi_block_part")
        return {{name, whole_numbers(0, file.number(file.need(trait, "parts"), 1, 16) - 1)}};
    if (name == "minecraft:corner_and_cardinal_direction")
        return {
            cardinal,
            {"minecraft:corner", string_values({"none", "inner_left", "inner_right", "outer_left", "outer_right"})}};
    if (name != "minecraft:cardinal_connections") return {};
    std::vector<State> states;
    for (const std::string side : {"north", "south", "west", "east"})
        states.push_back({"minecraft:connection_" + side, {{"false", 0}, {"true", 1}}});
    return states;
}

std::vector<Value> declared_values(const Document& file, const Json& state) {
    const Json& written = state.is(Json::Kind::object) ? file.need(state, "values") : state;
    if (written.is(Json::Kind::object)) {
        const double least = file.number(file.need(written, "min"), INT32_MIN, INT32_MAX);
        return whole_numbers(least, file.number(file.need(written, "max"), least, INT32_MAX));
    }
    std::vector<Value> values;
    for (const Json& one : file.list(&written)) {
        Value value{one.text};
        if (one.is(Json::Kind::boolean)) {
            value.number = file.boolean(&one, false) ? 1 : 0;
        } else if (!one.is(Json::Kind::string)) {
            const double number = file.number(one, INT32_MIN, INT32_MAX);
            value = whole_numbers(number, number)[0];
        }
        if (values.size() <= content::max_values && std::ranges::count(values, value.text, &Value::text) == 0)
            values.push_back(std::move(value));
    }
    if (values.empty()) file.refuse(written, "this state has no values; list them, as in [false, true]");
    return values;
}

}  // namespace

States read_states(const Document& file, const Json& description) {
    States states;
    std::size_t values = 0;
    const auto add = [&](State state, const Json& at) {
        values += state.values.size();
        if (values > content::max_values)
            file.refuse_size(at, base::format("this block's states have over {} values; split it into several blocks",
                                              content::max_values));
        std::erase_if(states.list, [&](const State& earlier) { return earlier.name == state.name; });
        states.list.push_back(std::move(state));
    };
    for (const char* key : {"properties", "states"}) {
        for (const Json& state : file.members(description.get(key)))
            add({state.key, declared_values(file, state)}, state);
    }
    for (const Json& trait : file.members(description.get("traits"))) {
        for (const Json& name : file.list(trait.get("enabled_states"))) {
            const std::vector<State> enabled = states_enabled_by(file.string(name), file, trait);
            states.has_unknown_trait |= enabled.empty();
            for (const State& state : enabled) add(state, name);
        }
    }
    return states;
}

}  // namespace atlasbake::games::bedrock
