#include "bake/options.hpp"

#include <algorithm>

#include "bake/config.hpp"
#include "bake/values.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "base/unicode.hpp"
#include "image/astc.hpp"
#include "runtime/manifest_layout.hpp"

namespace atlasbake::bake {
namespace {

using base::cat;
using base::Code;
using Value = const std::string&;
using enum OptionSpec::Trait;

template <bool Options::*member>
void set_switch(Options& options, Value value) {
    options.*member = parse_switch(value);
}

template <std::string Options::*member>
void set_path(Options& options, Value value) {
    if (value.empty()) throw BadValue("give a path");
    options.*member = value;
}

template <std::vector<std::string> Options::*member>
void add_path(Options& options, Value value) {
    if (value.empty()) throw BadValue("give a path");
    (options.*member).push_back(value);
}

template <std::vector<std::string> Options::*member>
void add_glob(Options& options, Value value) {
    (options.*member).push_back(base::canonical_name(base::composed(value)));
}

void add_image(Options& options, Value value) {
    const auto container = parse_word<Container>(value);
    const auto place = std::lower_bound(options.images.begin(), options.images.end(), container);
    if (place == options.images.end() || *place != container) options.images.insert(place, container);
}

void set_report(Options& options, Value value) {
    constexpr std::array<std::string_view, 4> formats{"text", "json", "sarif", "github"};
    options.report = formats[parse_choice(value, formats)];
}

// clang-format off
constexpr OptionSpec specs[] = {
    {"Inputs", "", 0, "definitions", "DEFINITION", repeatable | is_path,
     "Block definition files. With none, every texture is baked.", add_path<&Options::definitions>},
    {"Inputs", "pack", 'p', "packs", "PACK", repeatable | is_path,
     "A folder, .zip or .jar. Repeat it; a later pack wins.", add_path<&Options::packs>},
    {"Inputs", "no-base-pack", 0, "noBasePack", "", 0,
     "Leave out the game's own assets/textures.", set_switch<&Options::no_base_pack>},
    {"Inputs", "include", 0, "include", "GLOB", repeatable,
     "Add textures that no block uses.", add_glob<&Options::include>},
    {"Inputs", "exclude", 0, "exclude", "GLOB", repeatable,
     "Drop textures.", add_glob<&Options::exclude>},
    {"Inputs", "pack-format", 0, "packFormat", "VERSION", 0,
     "Choose Minecraft overlays for a format (46) or game version (1.21.4).",
     [](Options& o, Value v) { o.pack_format = parse_game_format(v); }},
    {"Inputs", "config", 0, "", "FILE", is_path,
     "Read this instead of ./atlasbake.json.", set_path<&Options::config>},
    {"Inputs", "no-config", 0, "", "", 0,
     "Ignore ./atlasbake.json.", set_switch<&Options::no_config>},

    {"Layout", "layout", 0, "layout", "layers|grid", 0,
     "A tile to each layer, or pages of cells.",
     [](Options& o, Value v) { o.layout = parse_word<LayoutKind>(v); }},
    {"Layout", "tile-size", 0, "tileSize", "SIZE", 0,
     "N or WxH. By default, the highest resolution among the packs.",
     [](Options& o, Value v) { o.tile_size = parse_tile_size(v); }},
    {"Layout", "levels", 0, "levels", "N", 0,
     "Mip levels. By default, as many as hold.",
     [](Options& o, Value v) { o.levels = parse_optional_count(v, 1, 16); }},
    {"Layout", "origin", 0, "origin", "bottom-left|top-left", 0,
     "Where the first stored row lies.",
     [](Options& o, Value v) { o.origin = parse_word<Origin>(v); }},
    {"Layout", "gutter", 0, "gutter", "PIXELS", 0,
     "A grid's border around each tile. By default, an eighth of a tile.",
     [](Options& o, Value v) { o.gutter = parse_optional_count(v, 0, max_tile_side); }},
    {"Layout", "edge", 0, "edge", "clamp|wrap", 0,
     "What a gutter repeats: the tile's edge, or its far side.",
     [](Options& o, Value v) { o.treatment.edge = parse_word<Edge>(v); }},
    {"Layout", "dedupe", 0, "dedupe", "pixels|names", 0,
     "With names, a texture's first tile is its id.",
     [](Options& o, Value v) { o.dedupe_by_name = parse_either(v, "pixels", "names"); }},

    {"Pixels", "alpha-cutoff", 0, "alphaCutoff", "SHARE", 0,
     "The alpha below which your shader discards. Default 0.5.",
     [](Options& o, Value v) { o.treatment.alpha_cutoff = parse_cutoff(v); }},
    {"Pixels", "color-key", 0, "colorKey", "RRGGBB", 0,
     "Make this colour transparent.",
     [](Options& o, Value v) { o.treatment.color_key = parse_color(v); }},
    {"Pixels", "maps", 0, "maps", "", 0,
     "Also bake the LabPBR _n and _s companions.", set_switch<&Options::maps>},
    {"Pixels", "encoding", 0, "encoding", "rgba8|bc7|bc3|astc", 0,
     "The colour map's GPU format.",
     [](Options& o, Value v) { o.encoding = parse_word<Encoding>(v); }},
    {"Pixels", "quality", 0, "quality", "fast|best", 0,
     "How hard a block encoder tries.",
     [](Options& o, Value v) { o.quality = parse_either(v, "fast", "best") ? image::Effort::best : image::Effort::fast; }},

    {"Outputs", "output", 'o', "output", "STEM", is_path,
     "Write STEM.atlas, STEM.json and the images.", set_path<&Options::output>},
    {"Outputs", "image", 0, "images", "ktx2|png|dds", repeatable,
     "The image container. Repeat it for several.", add_image},
    {"Outputs", "zstd", 0, "zstd", "LEVEL", 0,
     "Compress the KTX2 on disk, at a level from 1 to 22.",
     [](Options& o, Value v) { o.zstd = static_cast<int>(parse_optional_count(v, 0, 22).value_or(0)); }},
    {"Outputs", "animation-map", 0, "animationMap", "", 0,
     "Also write STEM.animation.png, a texel per cell.", set_switch<&Options::animation_map>},
    {"Outputs", "preview", 0, "preview", "", bake_only,
     "Also write STEM.html, to look at the result.", set_switch<&Options::preview>},
    {"Outputs", "header", 0, "header", "FILE", is_path,
     "Write texture and block ids as C++ constants.", set_path<&Options::header>},
    {"Outputs", "embed", 0, "embed", "FILE", is_path,
     "Write the atlas as a C++ source file.", set_path<&Options::embed>},
    {"Outputs", "lock", 0, "lock", "FILE", is_path,
     "Keep texture ids in this file, so that they never change.", set_path<&Options::lock>},
    {"Outputs", "depfile", 0, "depfile", "FILE", is_path,
     "List the inputs for Make or Ninja.", set_path<&Options::depfile>},
    {"Outputs", "stamp", 0, "stamp", "FILE", is_path,
     "Touch this after every bake, and make it the depfile's target.", set_path<&Options::stamp>},

    {"Limits", "max-extent", 0, "maxExtent", "PIXELS", 0,
     "The longest side of a page. Default 8192.",
     [](Options& o, Value v) { o.max_extent = parse_count(v, 1, detail::max_page_side); }},
    {"Limits", "max-tile-size", 0, "maxTileSize", "PIXELS", 0,
     "Halve the tile size until it is at most this.",
     [](Options& o, Value v) { o.max_tile_size = parse_optional_count(v, 1, detail::max_page_side); }},
    {"Limits", "memory-budget", 0, "memoryBudget", "SIZE", 0,
     "Halve the tile size until the GPU memory fits, such as 64MiB.",
     [](Options& o, Value v) { o.memory_budget = parse_byte_size(v); }},
    {"Limits", "max-layers", 0, "maxLayers", "N", 0,
     "Fail above this many layers. Default 2048.",
     [](Options& o, Value v) { o.max_layers = parse_count(v, 1, detail::max_tiles); }},
    {"Limits", "max-textures", 0, "maxTextures", "N", 0,
     "Fail above this many textures, the placeholder included.",
     [](Options& o, Value v) { o.max_textures = parse_optional_count(v, 1, INT32_MAX); }},

    {"Running", "strict", 0, "strict", "", 0,
     "Fail on warnings.", set_switch<&Options::strict>},
    {"Running", "lenient", 0, "lenient", "", 0,
     "Let a missing or broken texture fall to the next pack, with a warning.", set_switch<&Options::lenient>},
    {"Running", "baseline", 0, "baseline", "FILE", is_path,
     "Ignore the problems listed in this file.", set_path<&Options::baseline>},
    {"Running", "write-baseline", 0, "", "FILE", is_path | check_only,
     "List today's problems in this file.", set_path<&Options::write_baseline>},
    {"Running", "report", 0, "report", "text|json|sarif|github", 0,
     "The form of diagnostics. All but text go to standard output.", set_report},
    {"Running", "watch", 0, "", "", bake_only,
     "Bake again whenever an input changes.", set_switch<&Options::watch>},
    {"Running", "jobs", 'j', "jobs", "N", 0,
     "Threads. By default, one per core.",
     [](Options& o, Value v) { o.jobs = parse_optional_count(v, 0, 1024).value_or(0); }},
    {"Running", "quiet", 'q', "", "", 0,
     "Print errors only.", set_switch<&Options::quiet>},
    {"Running", "verbose", 'v', "", "", 0,
     "Print every warning, the time of each stage, and encoding quality.", set_switch<&Options::verbose>},
};
// clang-format on

void apply_flags(const Arguments& arguments, Options& options, base::Diagnostics& diagnostics) {
    for (const OptionSpec& spec : specs) {
        const auto given = arguments.find(spec.flag);
        if (given == arguments.end()) continue;
        for (const std::string& value : given->second) {
            try {
                spec.set(options, value);
            } catch (const BadValue& error) {
                const std::string name = spec.flag.empty() ? "a definition" : cat("--", spec.flag);
                diagnostics.emplace_back(Code::bad_usage, base::Place{},
                                         cat(name, " cannot be ", base::quote(value), "; ", error.what()));
            }
        }
    }
}

void check_combination(const Options& options, base::Diagnostics& diagnostics) {
    const auto refuse_if = [&](bool wrong, const char* message) {
        if (wrong) diagnostics.emplace_back(Code::bad_usage, base::Place{}, message);
    };
    const auto writes = [&](Container container) {
        return std::binary_search(options.images.begin(), options.images.end(), container);
    };
    const std::string_view stem = base::file_name(options.output);
    refuse_if(options.definitions.empty() && options.packs.empty(),
              "there is nothing to read; give a definition or -p PACK, or run atlasbake init");
    refuse_if(!options.output.empty() && (stem.empty() || stem == "." || stem == ".."),
              "-o names a folder; add the outputs' name, as in -o out/blocks");
    refuse_if(stem.find('\\') != std::string_view::npos || !base::is_utf8(stem),
              "the name in -o has a backslash or is not UTF-8; use / and plain text");
    refuse_if(options.strict && options.lenient, "--strict and --lenient contradict each other; keep one");
    refuse_if(writes(Container::dds) && options.origin != Origin::top_left,
              "DDS stores its top row first; add --origin top-left");
    refuse_if(writes(Container::dds) && options.encoding == Encoding::astc,
              "Direct3D has no ASTC; use --encoding bc7, or --image ktx2");
    refuse_if(options.zstd != 0 && !writes(Container::ktx2), "--zstd compresses only KTX2; add --image ktx2");
    refuse_if(options.encoding != Encoding::rgba8 && !writes(Container::ktx2) && !writes(Container::dds),
              "PNG holds only rgba8; add --image ktx2 for the --encoding");
    refuse_if(options.encoding == Encoding::astc && !image::astc::available(), image::astc::absence);
    refuse_if(options.gutter > 0U && options.layout == LayoutKind::layers, "layers have no gutter; add --layout grid");
}

}  // namespace

std::span<const OptionSpec> option_specs() {
    return specs;
}

Options load_options(const Arguments& arguments, base::Diagnostics& diagnostics) {
    Options options;
    apply_flags(arguments, options, diagnostics);
    if (options.config.empty() && !options.no_config && base::exists(std::string(default_config)))
        options.config = default_config;
    if (!options.config.empty()) {
        base::attempt(diagnostics, [&] {
            apply_config(base::read_text(options.config, Code::bad_config), arguments, options, diagnostics);
        });
    }
    if (options.images.empty()) options.images = {Container::ktx2};
    if (base::count(diagnostics, base::Severity::error) == 0) check_combination(options, diagnostics);
    return options;
}

}  // namespace atlasbake::bake
