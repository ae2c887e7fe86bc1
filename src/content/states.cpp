#include "content/states.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"

namespace atlasbake::content {
namespace {

using base::u32;

/// Appends a condition's tests in reverse order, and returns the number of its first. Going backwards means that each
/// test's successors are already known. Tests are numbered from the end too: 0 means that the condition fails, 1 that
/// it holds, and 2 is its last test.
std::uint32_t add_steps(const Condition& condition, std::uint32_t pass, std::uint32_t fail,
                        std::vector<Test>& backwards) {
    if (condition.kind == Condition::Kind::test) {
        backwards.push_back({condition.value, condition.negated, pass, fail});
        return u32(backwards.size() + 1);
    }
    std::uint32_t& onward = condition.kind == Condition::Kind::all ? pass : fail;
    for (auto inner = condition.inner.rbegin(); inner != condition.inner.rend(); ++inner)
        onward = add_steps(*inner, pass, fail, backwards);
    return onward;
}

/// True if a part's condition holds. `chosen` tells, for each of the block's values, whether the state has it.
bool holds(const Part& part, const std::vector<bool>& chosen) {
    std::uint32_t at = 0;
    while (at < part.when.size())
        at = chosen[part.when[at].value] != part.when[at].negated ? part.when[at].pass : part.when[at].fail;
    return at == part.when.size();
}

}  // namespace

Condition test_for(Block& block, std::string_view key, std::string_view value) {
    const auto found =
        std::ranges::find_if(block.values, [&](const Property& one) { return one.value == value && one.key == key; });
    const auto index = u32(found - block.values.begin());
    if (found == block.values.end()) block.values.push_back({std::string(key), std::string(value)});
    return {Condition::Kind::test, {}, index};
}

std::vector<Test> steps_of(const Condition& condition) {
    std::vector<Test> tests;
    add_steps(condition, 1, 0, tests);
    std::ranges::reverse(tests);
    for (Test& test : tests) {
        for (std::uint32_t* next : {&test.pass, &test.fail}) *next = u32(tests.size()) + 1 - *next;
    }
    return tests;
}

void sort_values(Block& block, const DefaultRule& default_of) {
    std::map<std::string_view, std::vector<std::string_view>> by_key;
    for (const Property& one : block.values) by_key[one.key].push_back(one.value);
    std::vector<Property> sorted;
    for (const auto& [key, values] : by_key) {
        const std::string first = default_of ? default_of(key, values) : std::string(values[0]);
        sorted.push_back({std::string(key), first});
        for (const std::string_view value : values) {
            if (value != first) sorted.push_back({std::string(key), std::string(value)});
        }
    }
    const std::vector<Property> written = std::exchange(block.values, std::move(sorted));
    std::vector<std::uint32_t> places;
    for (const Property& one : written) places.push_back(test_for(block, one.key, one.value).value);
    for (auto* list : {&block.variants, &block.parts}) {
        for (Part& part : *list) {
            for (Test& test : part.when) test.value = places[test.value];
        }
    }
}

std::vector<const Part*> drawn_parts(const Block& block, std::string_view properties) {
    std::map<std::string_view, std::string_view> state;
    for (const std::string_view pair : base::split(properties, ',')) {
        const std::size_t equals = pair.find('=');
        if (equals != std::string_view::npos)
            state[base::trim(pair.substr(0, equals))] = base::trim(pair.substr(equals + 1));
    }
    std::vector<bool> chosen;
    for (const Property& one : block.values)
        chosen.push_back(state.try_emplace(one.key, one.value).first->second == one.value);
    for (const Part& variant : block.variants) {
        if (holds(variant, chosen)) return {&variant};
    }
    std::vector<const Part*> parts;
    for (const Part& part : block.parts) {
        if (holds(part, chosen)) parts.push_back(&part);
    }
    return parts;
}

void choose_faces(Block& block, const Meshes& meshes, const std::function<TextureRef()>& otherwise) {
    using Shown = std::pair<TextureRef, double>;
    std::array<std::vector<Shown>, 7> areas;  // the last is for all sides together
    for (const Part* part : drawn_parts(block)) {
        const Mesh& mesh = meshes.meshes[part->choices[0].mesh];
        for (const Quad& quad : meshes.shapes[mesh.shape]) {
            const TextureRef& texture = mesh.textures[quad.slot];
            for (auto* tally : {&areas[quad.facing], &areas.back()}) {
                auto known = std::ranges::find(*tally, texture.name, [](const Shown& one) { return one.first.name; });
                if (known == tally->end()) known = tally->emplace(known, texture, 0);
                known->second += shown_area(quad);
            }
        }
    }
    for (std::size_t side = 0; side < block.faces.size(); ++side) {
        const std::vector<Shown>& tally = areas[side].empty() ? areas.back() : areas[side];
        block.faces[side] = tally.empty() ? otherwise() : std::ranges::max_element(tally, {}, &Shown::second)->first;
    }
}

}  // namespace atlasbake::content
