#include "config/options.hpp"

#include <set>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace atlasbake::config {
namespace {

using base::Code;
constexpr unsigned repeatable = OptionSpec::repeatable, is_path = OptionSpec::is_path,
                   bake_only = OptionSpec::bake_only, check_only = OptionSpec::check_only,
                   flag_only = OptionSpec::flag_only, icons_only = OptionSpec::icons_only,
                   about_atlas = OptionSpec::about_atlas;  // Clang 14 crashes on `using enum`

#define ATLASBAKE_ONE(member, parser, initial, ...) \
    {__VA_ARGS__, #member, [](Options& options, std::string_view text) { options.member = parser(text); }},
#define ATLASBAKE_MANY(member, parser, initial, flag, letter, value, traits, ...)                                    \
    {flag, letter, value, (traits) | repeatable, __VA_ARGS__, #member, [](Options& options, std::string_view text) { \
         options.member.push_back(parser(text));                                                                     \
     }},
constexpr OptionSpec specs[] = {ATLASBAKE_OPTIONS(ATLASBAKE_ONE, ATLASBAKE_MANY)};
#undef ATLASBAKE_ONE
#undef ATLASBAKE_MANY

void apply_flags(const Arguments& arguments, Options& options, base::Diagnostics& diagnostics) {
    for (const OptionSpec& spec : specs) {
        const auto given = arguments.find(spec.flag);
        if (given == arguments.end()) continue;
        for (const std::string& value : given->second) {
            try {
                spec.set(options, value);
            } catch (const BadValue& error) {
                const std::string name = spec.flag.empty() ? "a definition" : base::format("--{}", spec.flag);
                diagnostics.add(Code::bad_usage, base::Place{},
                                base::format("{} cannot be {}; {}", name, base::quote(value), error.what()));
            }
        }
    }
}

void check_combination(const Options& options, base::Diagnostics& diagnostics) {
    const auto refuse_if = [&](bool wrong, const char* message) {
        if (wrong) diagnostics.add(Code::bad_usage, base::Place{}, message);
    };
    const std::string_view stem = base::file_name(options.output);
    refuse_if(options.definitions.empty() && options.packs.empty(),
              "there is nothing to read; give a definition or -p PACK, or run atlasbake init");
    refuse_if(!options.output.empty() && (stem.empty() || stem == "." || stem == ".."),
              "-o names a folder; add the outputs' name, as in -o out/blocks");
    refuse_if(stem.find('\\') != std::string_view::npos || !base::is_utf8(stem),
              "the name in -o has a backslash or is not UTF-8; use / and plain text");
    refuse_if(options.strict && options.lenient, "--strict and --lenient contradict each other; keep one");
    refuse_if(options.writes(Container::dds) && options.origin != Origin::top_left,
              "DDS stores its top row first; add --origin top-left");
    refuse_if(options.writes(Container::dds) && options.encoding == Encoding::astc,
              "Direct3D has no ASTC; use --encoding bc7, or --image ktx2");
    refuse_if(options.zstd > 0U && !options.writes(Container::ktx2), "--zstd compresses only KTX2; add --image ktx2");
    refuse_if(
        options.encoding != Encoding::rgba8 && !options.writes(Container::ktx2) && !options.writes(Container::dds),
        "PNG holds only rgba8; add --image ktx2 for the --encoding");
    refuse_if(options.animation_map && options.layout == LayoutKind::packed,
              "an animation map has a texel for each cell, and --layout packed has none; use --lookup instead");
    refuse_if(options.gutter > 0U && options.layout == LayoutKind::layers, "layers have no gutter; add --layout grid");
}

}  // namespace

std::string OptionSpec::key() const {
    std::string camel;
    for (const std::string_view word : base::split(member, '_'))
        camel +=
            camel.empty() ? std::string(word) : static_cast<char>(word[0] - 'a' + 'A') + std::string(word.substr(1));
    return camel;
}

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
    if (options.icons) options.draw_icons();
    options.models |= options.items;
    const std::set containers(options.images.begin(), options.images.end());
    options.images.assign(containers.begin(), containers.end());
    if (containers.empty()) options.images = {Container::ktx2};
    if (base::count(diagnostics, base::Severity::error) == 0) check_combination(options, diagnostics);
    return options;
}

}  // namespace atlasbake::config
