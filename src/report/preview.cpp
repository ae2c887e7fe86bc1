#include "report/preview.hpp"

#include <initializer_list>

#include "base/strings.hpp"
#include "report/page_data.hpp"

namespace atlasbake::report {
namespace {

/// For the largest level of a page's pictures. Photographs then make about 11 MiB of HTML.
constexpr std::uint64_t texel_budget = 6 << 20;

constexpr char page_html[] = {
#include "page/page.html.inc"
    0};
constexpr char page_css[] = {
#include "page/page.css.inc"
    0};
constexpr char dom_js[] = {
#include "page/dom.js.inc"
    0};
constexpr char bake_js[] = {
#include "page/bake.js.inc"
    0};
constexpr char pictures_js[] = {
#include "page/pictures.js.inc"
    0};
constexpr char shapes_js[] = {
#include "page/shapes.js.inc"
    0};
constexpr char shell_js[] = {
#include "page/shell.js.inc"
    0};
constexpr char stories_js[] = {
#include "page/stories.js.inc"
    0};
constexpr char pages_js[] = {
#include "page/pages.js.inc"
    0};
constexpr char preview_js[] = {
#include "page/preview.js.inc"
    0};
constexpr char diff_js[] = {
#include "page/diff.js.inc"
    0};

/// A page on disk cannot import, so the modules become one, each after those it uses. For that, every import takes
/// one line and renames nothing, and no two modules of a page declare the same name.
std::string bundle(std::initializer_list<std::string_view> modules) {
    std::string script;
    for (const std::string_view source : modules) {
        for (const std::string_view line : base::split(source, '\n')) {
            if (!line.starts_with("import ")) script.append(line).push_back('\n');
        }
    }
    return script;
}

std::string page(std::initializer_list<Baked*> bakes, std::initializer_list<std::string_view> own_modules) {
    base::JsonWriter json(0);
    json.array([&] {
        for (Baked* const baked : bakes) {
            json.object([&] {
                write_facts(json, *baked);
                write_levels(json.key("levels"), *baked, texel_budget / bakes.size());
            });
        }
    });
    const std::string script = bundle({dom_js, bake_js, pictures_js, shapes_js, shell_js}) + bundle(own_modules);
    const std::string frame =
        base::replace_all(base::replace_all(page_html, "{{style}}", page_css), "{{script}}", script);
    // The data goes in last, so that nothing in it is taken for a slot.
    return base::replace_all(frame, "{{bakes}}", json.finish());
}

}  // namespace

std::string preview_page(Baked& baked) {
    return page({&baked}, {stories_js, pages_js, preview_js});
}

std::string diff_page(Baked& before, Baked& after) {
    return page({&before, &after}, {diff_js});
}

}  // namespace atlasbake::report
