// Everything that a user can ask of a bake. option_table.hpp lists it.
#pragma once

#include <map>

#include "config/option_table.hpp"
#include "config/values.hpp"

namespace atlasbake::config {

inline constexpr std::uint32_t max_icon_side = 1024;

struct Options {
#define ATLASBAKE_ONE(member, parser, initial, ...) decltype(parser("")) member = initial;
#define ATLASBAKE_MANY(member, parser, ...) std::vector<decltype(parser(""))> member;
    ATLASBAKE_OPTIONS(ATLASBAKE_ONE, ATLASBAKE_MANY)
#undef ATLASBAKE_ONE
#undef ATLASBAKE_MANY

    // Only the config file can set these.
    std::vector<Rule> rules;
    std::map<std::string, std::vector<std::string>> aliases;
    std::vector<SeverityRule> severities;
    /// Named expressions. One that is written inside an alias or a variant has its own text as its name.
    std::map<std::string, content::Expression> textures;
    content::Variants variants;

    bool describes_atlas = false;  ///< an option with the trait `about_atlas` was given

    /// Icons are of the packs' items and blocks, unless a definition says which blocks are meant.
    void draw_icons() {
        items = models = models || items || definitions.empty();
    }

    bool writes(Container container) const {
        return std::ranges::count(images, container) != 0;
    }
};

struct OptionSpec {
    enum Trait : unsigned {
        repeatable = 1,
        is_path = 2,
        bake_only = 4,
        check_only = 8,
        flag_only = 16,
        about_atlas = 32,
        icons_only = 64
    };

    std::string_view flag;  ///< without its dashes; empty for the definitions
    char letter = 0;
    std::string_view value{};  ///< "N", or choices as "a|b"; empty for a switch
    unsigned traits = 0;
    std::string_view group = "Options", help{}, member{};
    void (*store)(Options&, std::string_view) = nullptr;

    bool has(Trait trait) const { return (traits & trait) != 0; }
    /// Throws BadValue. A switch gets "true" or "false".
    void set(Options& options, std::string_view text) const {
        store(options, checked_choice(text, value));
        options.describes_atlas |= has(about_atlas);
    }
    /// Returns the option's key in atlasbake.json.
    std::string key() const;
};

std::span<const OptionSpec> option_specs();

/// The values that the command line gave for each flag.
using Arguments = std::map<std::string, std::vector<std::string>, std::less<>>;

inline constexpr std::string_view default_config = "atlasbake.json";

/// Reads the config file, and applies the flags over it. Whatever is wrong is reported and left at its default.
Options load_options(const Arguments& arguments, base::Diagnostics& diagnostics);

/// Sets what the file says, except for options that `flags` has set. Throws if the file is not JSON.
void apply_config(const base::Text& text, const Arguments& flags, Options& options, base::Diagnostics& diagnostics);

}  // namespace atlasbake::config
