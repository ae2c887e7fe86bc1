// A block's looks as variants and parts, whose tests need no Molang to resolve.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "games/bedrock/looks.hpp"

namespace atlasbake::games::bedrock {

content::StateKind kind_of(const content::Meshes& meshes, std::uint32_t mesh, const std::string& why_code);

/// A look becomes one variant. If its bones come and go, each group of them becomes a part instead, so that their
/// combinations are not listed.
class PartMaker {
public:
    /// Gives the block its values.
    PartMaker(content::Block& block, const States& states, Decisions& decisions, MeshMaker& maker,
              const content::Meshes& meshes);

    /// Draws a look in the states where `when` holds. No two calls may have conditions that hold together.
    void add(const Look& look, Decision when, const std::string& why_code);
    void finish();

private:
    using Bones = std::vector<bool>;

    std::uint32_t mesh_of(const Look& look, const Bones& bones);
    void add_variant(const Look& look, const Bones& bones, Decision when, const std::string& why_code);
    /// Adds a variant for each combination of the groups, where parts would take the block past content::max_parts.
    void add_combinations(const Look& look, Decision when, const std::map<Decision, Bones>& groups,
                          const std::string& why_code);

    content::Block& block_;
    Decisions& decisions_;
    MeshMaker& maker_;
    const content::Meshes& meshes_;
    std::vector<std::uint32_t> first_values_;
    std::map<std::pair<std::uint32_t, content::StateKind>, Decision> variants_;  ///< by mesh and kind
};

}  // namespace atlasbake::games::bedrock
