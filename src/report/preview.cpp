#include "report/preview.hpp"

#include <initializer_list>
#include <map>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "formats/generated.hpp"
#include "formats/json_manifest.hpp"
#include "report/diagnostics.hpp"
#include "runtime/manifest_layout.hpp"

namespace atlasbake::report {
namespace {

/// The largest level of a page's pictures has at most this many texels. Photographs then make about 11 MiB of HTML.
constexpr std::uint64_t texel_budget = 6 << 20;

std::string_view page_file(std::string_view name) {
    // MSVC takes no literal over 16 KiB, so no file of page/ may grow past that.
    static const std::map<std::string_view, std::string_view> files{
#include "page_files.inc"
    };
    return files.at(name);
}

/// Joins modules into one script, since a page on disk cannot import. Each must follow those that it uses, every import
/// must take one line and rename nothing, and no two modules may declare the same name.
std::string bundle(std::initializer_list<std::string_view> modules) {
    std::string script;
    for (const std::string_view name : modules) {
        for (const std::string_view line : base::split(page_file(name), '\n')) {
            if (!line.starts_with("import ")) script.append(line).push_back('\n');
        }
    }
    return script;
}

std::string bake_json(Baked& baked, std::uint64_t texels) {
    // Only the stem: a page gets passed around, and is the same from either manifest.
    const std::string_view file = base::file_name(baked.path());
    return base::format(R"({{"name":{},"manifest":{},"families":{}}})",
                        base::json_line(file.substr(0, file.size() - base::extension_of(file).size())),
                        formats::json_manifest(baked.atlas()), families_json(baked, texels));
}

std::string mark_of(const Atlas& atlas) {
    const Bytes manifest = detail::AtlasAccess::manifest(atlas).file.bytes;
    return base::format(
        R"("{:016x}")",
        base::Digest().add(std::string_view(static_cast<const char*>(manifest.data), manifest.size)).value());
}

std::string page(const std::string& data, std::initializer_list<std::string_view> own_modules, bool is_live = false) {
    const std::string script = bundle({"dom.js", "search.js", "focus.js", "address.js", "bake.js", "pictures.js",
                                       "selection.js", "shapes.js", "shell.js"}) +
                               bundle(own_modules);
    const std::string frame = base::replace_all(
        base::replace_all(base::replace_all(page_file("page.html"), "{{files}}", is_live ? " 'self' file:" : ""),
                          "{{style}}", page_file("page.css")),
        "{{script}}", script);
    // The data goes in last, so that nothing in it is taken for a slot, and no name in it can open or close a tag.
    return base::replace_all(frame, "{{data}}", base::replace_all(data, "<", "\\u003c"));
}

}  // namespace

std::string preview_page(Baked& baked, std::string_view news_file) {
    const std::string live = news_file.empty() ? ""
                                               : base::format(R"(,"live":{{"file":{},"mark":{}}})",
                                                              base::json_line(news_file), mark_of(baked.atlas()));
    return page(base::format(R"({{"bakes":[{}]{}}})", bake_json(baked, texel_budget), live),
                {"distance.js", "cards.js", "panels.js", "block.js", "pages.js", "live.js", "preview.js"},
                !live.empty());
}

std::string unbaked_page(std::string_view name, std::string_view news_file) {
    return page(base::format(R"({{"name":{},"live":{{"file":{},"mark":"none"}}}})", base::json_line(name),
                             base::json_line(news_file)),
                {"live.js", "unbaked.js"}, true);
}

std::string live_news(const std::optional<Atlas>& atlas, const base::Diagnostics& diagnostics) {
    constexpr std::size_t most_shown = 50;
    base::Diagnostics errors;
    for (const base::Diagnostic& one : diagnostics) {
        if (one.severity == base::Severity::error && errors.size() < most_shown) errors.add(one);
    }
    return base::format("{}{}, {});\n", formats::news_mark, atlas ? mark_of(*atlas) : "null",
                        base::trim(diagnostics_json(errors)));
}

std::string diff_page(Baked& before, Baked& after, const Diff& diff) {
    return page(base::format(R"({{"bakes":[{},{}],"diff":{}}})", bake_json(before, texel_budget / 2),
                             bake_json(after, texel_budget / 2), diff_json(diff)),
                {"diff.js"});
}

}  // namespace atlasbake::report
