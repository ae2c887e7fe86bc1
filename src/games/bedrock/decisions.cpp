#include "games/bedrock/decisions.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace atlasbake::games::bedrock {

using base::u32;

void Decisions::count_steps(std::uint64_t steps) {
    steps_ += steps;
    if (steps_ <= max_steps) return;
    base::stop_bake(
        base::Code::bad_model, block_.place(),
        base::format("telling this block's shapes apart takes over {} steps; split it into several blocks", max_steps));
}

std::uint32_t Decisions::state_of(Decision decision) const {
    return is_leaf(decision) ? UINT32_MAX : branches_[number_of(decision)]->first;
}

Decision Decisions::branch(std::uint32_t state, std::vector<Decision> children) {
    // The 16 counts the branch's own memory, which outweighs its children where a state has only two values.
    count_steps(children.size() + 16);
    if (std::ranges::all_of(children, [&](Decision child) { return child == children[0]; })) return children[0];
    const auto [stored, added] =
        by_content_.try_emplace({state, std::move(children)}, Decision{2 * u32(branches_.size()) + 1});
    if (added) branches_.push_back(&stored->first);
    return stored->second;
}

Decision Decisions::combine(Decision first, Decision second, const Rule& rule,
                            std::unordered_map<std::uint64_t, Decision>& known) {
    if (const auto result = rule(first, second)) return *result;
    const std::uint64_t key = static_cast<std::uint64_t>(first) << 32 | static_cast<std::uint64_t>(second);
    if (const auto found = known.find(key); found != known.end()) return found->second;
    const std::uint32_t state = std::min(state_of(first), state_of(second));
    const auto child = [&](Decision parent, std::size_t value) {
        return state_of(parent) == state ? children_of(parent)[value] : parent;
    };
    std::vector<Decision> children(children_of(state_of(first) == state ? first : second).size());
    for (std::size_t value = 0; value < children.size(); ++value)
        children[value] = combine(child(first, value), child(second, value), rule, known);
    return known[key] = branch(state, std::move(children));
}

Decision Decisions::combine(Decision first, Decision second, const Rule& rule) {
    std::unordered_map<std::uint64_t, Decision> known;
    return combine(first, second, rule, known);
}

Decision Decisions::both(Decision first, Decision second) {
    return combine(first, second, [](Decision a, Decision b) -> std::optional<Decision> {
        if (a == never || b == always) return a;
        return b == never || a == always ? std::optional(b) : std::nullopt;
    });
}

Decision Decisions::either(Decision first, Decision second) {
    return combine(first, second, [](Decision a, Decision b) -> std::optional<Decision> {
        if (a == always || b == never) return a;
        return b == always || a == never ? std::optional(b) : std::nullopt;
    });
}

Decision Decisions::changed(Decision decision, Decision where,
                            const std::function<std::uint32_t(std::uint32_t)>& change) {
    return combine(decision, where, [&](Decision old, Decision holds) -> std::optional<Decision> {
        if (holds == never) return old;
        return holds == always && is_leaf(old) ? std::optional(leaf(change(number_of(old)))) : std::nullopt;
    });
}

const Decisions::Cases& Decisions::cases(Decision decision, std::map<Decision, Cases>& known) {
    Cases& result = known[decision];
    if (!result.empty()) return result;
    if (is_leaf(decision)) return result = {{number_of(decision), always}};
    const std::vector<Decision>& children = children_of(decision);
    std::map<std::uint32_t, std::vector<Decision>> rows;
    for (std::size_t value = 0; value < children.size(); ++value) {
        for (const auto& [number, when] : cases(children[value], known))
            rows.try_emplace(number, children.size(), never).first->second[value] = when;
    }
    for (auto& [number, row] : rows) result[number] = branch(state_of(decision), std::move(row));
    return result;
}

Decisions::Cases Decisions::cases(Decision decision) {
    std::map<Decision, Cases> known;
    return cases(decision, known);
}

std::uint32_t Decisions::by_default(Decision decision) const {
    while (!is_leaf(decision)) decision = children_of(decision)[0];
    return number_of(decision);
}

std::vector<content::Test> Decisions::tests(Decision condition, const std::vector<std::uint32_t>& first_values) {
    // The steps are written last first, so that each can name steps that already exist. Until they are reversed, 0
    // means that the condition fails, 1 that it holds, and 2 is the last step.
    std::vector<content::Test> steps;
    std::map<Decision, std::uint32_t> starts{{never, 0}, {always, 1}};
    const std::function<std::uint32_t(Decision)> start_of = [&](Decision decision) {
        if (const auto found = starts.find(decision); found != starts.end()) return found->second;
        const std::vector<Decision>& children = children_of(decision);
        std::uint32_t next = 0;
        for (auto value = u32(children.size()); value-- > 0;) {
            if (children[value] == never) continue;
            const std::uint32_t pass = start_of(children[value]);
            steps.push_back({first_values[state_of(decision)] + value, false, pass, next});
            next = u32(steps.size() + 1);
        }
        return starts[decision] = next;
    };
    start_of(condition);
    count_steps(steps.size());
    std::ranges::reverse(steps);
    for (content::Test& step : steps) {
        for (std::uint32_t* next : {&step.pass, &step.fail}) *next = u32(steps.size()) + 1 - *next;
    }
    return steps;
}

}  // namespace atlasbake::games::bedrock
