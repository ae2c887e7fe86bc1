// Finds everything in the stack and the config that a texture name may stand for.
#pragma once

#include "textures/resolve.hpp"

namespace atlasbake::textures {

/// A file, a formula, or an expression that is still to be parsed.
struct Candidate {
    std::string found_as;
    std::uint32_t pack = no_pack;
    std::optional<packs::FileRef> file{};
    std::shared_ptr<const content::Formula> formula{};
    const content::Expression* expression = nullptr;
    const content::Sheet* sheet = nullptr;  ///< set if the formula cuts a cell from this sheet

    content::Formula to_formula(base::Diagnostics& diagnostics) const;
};

enum class Search { files, no_alias_expressions, everything };

/// Returns the candidates with the winner first.
std::vector<Candidate> candidates_for(const std::string& name, const packs::Stack& stack, const NameOptions& lookup,
                                      Search search = Search::everything);

/// Returns the rules that match a texture under this name, in the config's order.
std::vector<const config::Rule*> rules_for(const std::string& name, const Candidate& candidate,
                                           const packs::Stack& stack, const NameOptions& lookup);

/// Describes a circle of names, whose last is its first again.
std::string circle_message(const std::vector<std::string>& names);

/// Returns "did you mean 'x'?" if a known name is near, and `otherwise` if none is.
std::string suggest_name(const std::string& name, const packs::Stack& stack, const NameOptions& lookup,
                         std::string_view otherwise);

}  // namespace atlasbake::textures
