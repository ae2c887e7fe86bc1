#include "report/preview.hpp"

#include <initializer_list>
#include <map>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "formats/json_manifest.hpp"

namespace atlasbake::report {
namespace {

/// For the largest level of a page's pictures. Photographs then make about 11 MiB of HTML.
constexpr std::uint64_t texel_budget = 6 << 20;

std::string_view page_file(std::string_view name) {
    // MSVC takes no literal over 16 KiB, so no file of page/ may grow past that.
    static const std::map<std::string_view, std::string_view> files{
#include "page_files.inc"
    };
    return files.at(name);
}

/// A page on disk cannot import, so the modules become one, each after those it uses. For that, every import takes
/// one line and renames nothing, and no two modules of a page declare the same name.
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
    return base::format(R"({{"name":{},"manifest":{},"levels":{}}})",
                        base::json_line(file.substr(0, file.size() - base::extension_of(file).size())),
                        formats::json_manifest(baked.atlas()), levels_json(baked, texels));
}

std::string page(const std::string& data, std::initializer_list<std::string_view> own_modules) {
    const std::string script =
        bundle({"dom.js", "bake.js", "pictures.js", "shapes.js", "shell.js"}) + bundle(own_modules);
    const std::string frame = base::replace_all(
        base::replace_all(page_file("page.html"), "{{style}}", page_file("page.css")), "{{script}}", script);
    // The data goes in last, so that nothing in it is taken for a slot, and no name in it can open or close a tag.
    return base::replace_all(frame, "{{data}}", base::replace_all(data, "<", "\\u003c"));
}

}  // namespace

std::string preview_page(Baked& baked) {
    return page(base::format(R"({{"bakes":[{}]}})", bake_json(baked, texel_budget)),
                {"stories.js", "pages.js", "preview.js"});
}

std::string diff_page(Baked& before, Baked& after, const Diff& diff) {
    return page(base::format(R"({{"bakes":[{},{}],"diff":{}}})", bake_json(before, texel_budget / 2),
                             bake_json(after, texel_budget / 2), diff_json(diff)),
                {"diff.js"});
}

}  // namespace atlasbake::report
