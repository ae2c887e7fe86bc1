// Images that a bake of every texture leaves out or takes in because of how their names end.

#include "base/strings.hpp"
#include "checks/checks.hpp"
#include "content/names.hpp"

namespace atlasbake::checks {
namespace {

using base::Code;
using base::quote;

/// True if other names differ from this one only in their last letter, as letter_a and letter_b do from letter_n.
bool is_one_of_many(const packs::Stack& stack, const std::string& name) {
    const auto has_sibling = [&](char letter) { return stack.has_image(name.substr(0, name.size() - 1) + letter); };
    return std::ranges::any_of(std::string_view("abcdfghijklmopqrtuvwxyz"), has_sibling);
}

void note_names(Code code, const packs::Stack& stack, const std::map<std::string, packs::FileRef>& files,
                std::string_view message, Diagnostics& diagnostics) {
    constexpr std::size_t most_named = 6;
    if (files.empty()) return;
    std::vector<std::string> names;
    for (const auto& [name, file] : files) names.push_back(quote(name));
    diagnostics.add(code, stack.place(files.begin()->second),
                    base::format("{} {}", base::first_few(names, most_named), message));
}

}  // namespace

void check_suffixes(const ResolvedCatalog& resolved, bool maps, Diagnostics& diagnostics) {
    const packs::Stack& stack = resolved.stack;
    std::map<std::string, packs::FileRef> hidden, glowing;
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        for (const auto& [view, index] : stack.packs[pack].images) {
            if (view.size() < 3 || view[view.size() - 2] != '_' || stack.packs[pack].is_fallback ||
                !stack.file({pack, index}).is_block)
                continue;
            const std::string name(view);
            if (stack.is_material_map({pack, index}) && (!maps || is_one_of_many(stack, name)))
                hidden[name] = {pack, index};
            if (name.ends_with('e') && stack.has_image(name.substr(0, name.size() - 2)) && !is_one_of_many(stack, name))
                glowing[name] = {pack, index};
        }
    }
    std::map<std::string, packs::FileRef> baked;
    for (const catalog::CatalogTexture& texture : resolved.catalog.textures) {
        hidden.erase(texture.name);
        baked.insert(glowing.extract(texture.name));
    }
    note_names(Code::taken_as_map, stack, hidden,
               base::format("count as material maps, and are not baked as textures; {}to bake one, name it in a "
                            "definition or under \"textures\"",
                            maps ? "" : "if they are maps, add --maps, and "),
               diagnostics);
    note_names(
        Code::emissive_overlay, stack, baked,
        "look like OptiFine's glow overlays, and are baked as textures; if they are not wanted, add --exclude '*_e'",
        diagnostics);
}

}  // namespace atlasbake::checks
