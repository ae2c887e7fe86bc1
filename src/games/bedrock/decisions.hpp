// Functions of a block's states, held as decision diagrams in which equal branches are stored once. Their size follows
// what the function tells apart, and not the number of combinations.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "content/content.hpp"

namespace atlasbake::games::bedrock {

/// A leaf, which holds a number, or a branch with a child for each value of one state. Equal functions are equal.
enum class Decision : std::uint32_t {};

constexpr Decision leaf(std::uint32_t number) {
    return Decision{2 * number};
}
constexpr bool is_leaf(Decision decision) {
    return static_cast<std::uint32_t>(decision) % 2 == 0;
}
constexpr std::uint32_t number_of(Decision decision) {
    return static_cast<std::uint32_t>(decision) / 2;
}

/// A condition is a decision with only these leaves.
inline constexpr Decision never = leaf(0), always = leaf(1);

/// The decisions of one block.
class Decisions {
public:
    static constexpr std::uint64_t max_steps = 1 << 24;

    /// `block` is blamed when the steps run out.
    explicit Decisions(base::TextPosition block) : block_(std::move(block)) {}

    /// Returns the decision that picks a child by this state's value. The children may only ask about later states.
    Decision branch(std::uint32_t state, std::vector<Decision> children);

    /// Returns the result for two decisions, or nothing if they must be taken apart. It must answer for two leaves.
    using Rule = std::function<std::optional<Decision>(Decision, Decision)>;
    Decision combine(Decision first, Decision second, const Rule& rule);
    Decision both(Decision first, Decision second);
    Decision either(Decision first, Decision second);
    /// Changes the numbers of the leaves, in the states where a condition holds.
    Decision changed(Decision decision, Decision where, const std::function<std::uint32_t(std::uint32_t)>& change);

    /// Returns, for each number that a decision can give, the condition under which it does.
    using Cases = std::map<std::uint32_t, Decision>;
    Cases cases(Decision decision);
    /// Returns the number for the state in which everything has its first value.
    std::uint32_t by_default(Decision decision) const;
    /// `first_values` has the index in Block::values of each state's first value. The condition must not be `never`.
    std::vector<content::Test> tests(Decision condition, const std::vector<std::uint32_t>& first_values);

    /// Counts work against max_steps, and stops the bake past it.
    void count_steps(std::uint64_t steps);

private:
    using Branch = std::pair<std::uint32_t, std::vector<Decision>>;

    std::uint32_t state_of(Decision decision) const;
    const std::vector<Decision>& children_of(Decision decision) const { return branches_[number_of(decision)]->second; }
    Decision combine(Decision first, Decision second, const Rule& rule,
                     std::unordered_map<std::uint64_t, Decision>& known);
    const Cases& cases(Decision decision, std::map<Decision, Cases>& known);

    base::TextPosition block_;
    std::map<Branch, Decision> by_content_;
    std::vector<const Branch*> branches_;
    std::uint64_t steps_ = 0;
};

}  // namespace atlasbake::games::bedrock
