// What a name may stand for, in the order in which the stack is searched.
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
    const content::Sheet* sheet = nullptr;  ///< if the formula cuts a cell from it

    content::Formula to_formula(base::Diagnostics& diagnostics) const;
};

enum class Search { files, no_alias_expressions, everything };

/// The winner first.
std::vector<Candidate> candidates_for(const std::string& name, const packs::Stack& stack, const NameOptions& lookup,
                                      Search search = Search::everything);

/// The rules that reach a texture under this name, in their order.
std::vector<const config::Rule*> rules_for(const std::string& name, const Candidate& candidate,
                                           const packs::Stack& stack, const NameOptions& lookup);

/// `names` ends with its first.
std::string circle_message(const std::vector<std::string>& names);

/// "did you mean 'x'?", or else `otherwise`.
std::string suggest_name(const std::string& name, const packs::Stack& stack, const NameOptions& lookup,
                         std::string_view otherwise);

}  // namespace atlasbake::textures
