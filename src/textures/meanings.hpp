// What a name may stand for, in the order in which the stack is searched.
#pragma once

#include "textures/resolve.hpp"

namespace atlasbake::textures {

/// A file, a formula, or an expression that is still to be parsed.
struct Meaning {
    std::string found_as;
    std::uint32_t pack = no_pack;
    std::optional<packs::FileRef> file{};
    std::shared_ptr<const base::Formula> formula{};
    const base::Expression* expression = nullptr;
    const base::Sheet* sheet = nullptr;  ///< if the formula cuts a cell from it

    base::Formula to_formula(base::Diagnostics& diagnostics) const;
};

enum class Search { files, no_alias_expressions, everything };

/// The winner first.
std::vector<Meaning> meanings_of(const std::string& name, const packs::Stack& stack, const Lookup& lookup,
                                 Search search = Search::everything);

/// The rules that reach a texture under this name, in their order.
std::vector<const config::Rule*> rules_for(const std::string& name, const Meaning& meaning, const packs::Stack& stack,
                                           const Lookup& lookup);

/// `names` ends with its first.
std::string circle_message(const std::vector<std::string>& names);

/// "did you mean 'x'?", or else `otherwise`.
std::string suggest_name(const std::string& name, const packs::Stack& stack, const Lookup& lookup,
                         std::string_view otherwise);

}  // namespace atlasbake::textures
