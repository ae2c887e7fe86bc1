#include "games/bedrock/parts.hpp"

namespace atlasbake::games::bedrock {

using content::StateKind;

StateKind kind_of(const content::Meshes& meshes, std::uint32_t mesh, const std::string& why_code) {
    if (!why_code.empty()) return StateKind::code;
    return meshes.shapes[meshes.meshes[mesh].shape].empty() ? StateKind::empty : StateKind::model;
}

PartMaker::PartMaker(content::Block& block, const States& states, Decisions& decisions, MeshMaker& maker,
                     const content::Meshes& meshes)
    : block_(block), decisions_(decisions), maker_(maker), meshes_(meshes) {
    for (const State& state : states.list) {
        first_values_.push_back(base::u32(block.values.size()));
        for (const Value& value : state.values) block.values.push_back({state.name, value.text});
    }
}

std::uint32_t PartMaker::mesh_of(const Look& look, const Bones& bones) {
    decisions_.count_steps(bones.size() + look.shaping->culls.size());
    return maker_.make(look, bones);
}

void PartMaker::add_variant(const Look& look, const Bones& bones, Decision when, const std::string& why_code) {
    const std::uint32_t mesh = mesh_of(look, bones);
    Decision& known = variants_.try_emplace({mesh, kind_of(meshes_, mesh, why_code)}, never).first->second;
    known = decisions_.either(known, when);
}

void PartMaker::add_combinations(const Look& look, Decision when, const std::map<Decision, Bones>& groups,
                                 const std::string& why_code) {
    // The leaves are indexes in `sets`. The first set is for the states that have another look.
    std::vector<Bones> sets(2, Bones(look.shaping->shown.size()));
    Decision shown = when;
    for (const auto& group : groups) {
        std::map<std::uint32_t, std::uint32_t> grown;
        shown = decisions_.changed(shown, group.first, [&](std::uint32_t set) {
            const auto [known, added] = grown.try_emplace(set, base::u32(sets.size()));
            if (!added) return known->second;
            decisions_.count_steps(group.second.size());
            sets.push_back(sets[set]);
            for (std::size_t bone = 0; bone < group.second.size(); ++bone)
                sets.back()[bone] = sets.back()[bone] || group.second[bone];
            return known->second;
        });
    }
    for (const auto& [set, condition] : decisions_.cases(shown)) {
        if (set != 0) add_variant(look, sets[set], condition, why_code);
    }
}

void PartMaker::add(const Look& look, Decision when, const std::string& why_code) {
    if (block_.why_code.empty()) block_.why_code = why_code;
    block_.joins |= look.shaping->joins;
    const std::vector<Decision>& shown = look.shaping->shown;
    std::map<Decision, Bones> groups{{when, Bones(shown.size())}};
    for (std::size_t bone = 0; bone < shown.size(); ++bone)
        groups.try_emplace(decisions_.both(when, shown[bone]), shown.size()).first->second[bone] = true;
    groups.erase(never);
    if (groups.size() == 1) return add_variant(look, groups.at(when), when, why_code);
    if (block_.parts.size() + groups.size() > content::max_parts) return add_combinations(look, when, groups, why_code);
    for (const auto& [condition, bones] : groups) {
        block_.parts.push_back({decisions_.tests(condition, first_values_),
                                {{mesh_of(look, bones)}},
                                why_code.empty() ? StateKind::model : StateKind::code});
    }
}

void PartMaker::finish() {
    for (const auto& [drawn, when] : variants_)
        block_.variants.push_back({decisions_.tests(when, first_values_), {{drawn.first}}, drawn.second});
}

}  // namespace atlasbake::games::bedrock
