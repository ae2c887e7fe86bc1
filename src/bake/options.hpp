// Everything that a user can ask of a bake. One table describes the options; the flags, the config's keys, the help,
// the man page and the completions all come from it.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "atlasbake/atlas.hpp"
#include "image/block.hpp"
#include "packs/animation.hpp"
#include "packs/pack_metadata.hpp"

namespace atlasbake::bake {

inline constexpr std::uint32_t max_tile_side = 8192;

/// How one texture's pixels are treated, after the options and then each matching rule have had their say.
struct Treatment {
    std::optional<Alpha> alpha;
    double alpha_cutoff = 0.5;
    bool coverage = true;
    bool fill = true;
    Edge edge = Edge::clamp;
    std::optional<image::Texel> color_key, tint;
    bool still = false;
    std::shared_ptr<const packs::Timing> timing;  ///< in place of the pack's metadata
};

struct Rule {
    std::vector<std::string> textures, packs;  ///< globs; no packs means any
    std::vector<std::function<void(Treatment&)>> changes;
    std::string description;
};

struct SeverityRule {
    base::Code code;
    std::string glob;
    base::Severity severity;
};

struct Options {
    std::vector<std::string> definitions, packs, include, exclude;
    bool no_base_pack = false;
    std::optional<packs::PackFormat> pack_format;

    LayoutKind layout = LayoutKind::layers;
    std::optional<image::Size> tile_size;
    std::optional<std::uint32_t> levels, gutter;
    Origin origin = Origin::bottom_left;
    bool dedupe_by_name = false;
    Treatment treatment;

    std::string output;
    std::vector<Container> images;
    Encoding encoding = Encoding::rgba8;
    image::Effort quality = image::Effort::fast;
    int zstd = 0;
    bool maps = false, animation_map = false, preview = false;

    std::uint32_t max_extent = 8192, max_layers = 2048;
    std::optional<std::uint32_t> max_tile_size, max_textures;
    std::optional<std::uint64_t> memory_budget;

    std::string config, lock, depfile, stamp, header, embed, baseline, write_baseline;
    bool no_config = false, strict = false, lenient = false, quiet = false, verbose = false, watch = false;
    std::string report = "text";
    unsigned jobs = 0;

    std::vector<Rule> rules;
    std::map<std::string, std::vector<std::string>> aliases;
    std::vector<SeverityRule> severities;
};

/// Its text is the cure, as in "use layers or grid".
struct BadValue : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct OptionSpec {
    enum Trait : unsigned { repeatable = 1, is_path = 2, bake_only = 4, check_only = 8 };

    std::string_view group;
    std::string_view flag;   ///< without its dashes; empty for the definitions
    char letter;             ///< or 0
    std::string_view key;    ///< in atlasbake.json; empty if it has no place there
    std::string_view value;  ///< "N", or choices as "a|b"; empty for a switch
    unsigned traits;
    std::string_view help;
    /// Throws BadValue. A switch gets "true" or "false".
    void (*set)(Options&, const std::string&);
};

std::span<const OptionSpec> option_specs();

/// What the command line said, by flag.
using Arguments = std::map<std::string, std::vector<std::string>, std::less<>>;

inline constexpr std::string_view default_config = "atlasbake.json";

/// The config file, then the flags over it. Whatever is wrong is reported and left at its default.
Options load_options(const Arguments& arguments, base::Diagnostics& diagnostics);

}  // namespace atlasbake::bake
