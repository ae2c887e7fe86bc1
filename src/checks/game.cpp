// What a game would skip or suffer from, though a bake takes it.
#include <bit>

#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "checks/checks.hpp"
#include "packs/java.hpp"

namespace atlasbake::checks {
namespace {

using base::Code;
using base::quote;
using Role = packs::PackFile::Role;

std::string with_only(std::string name, std::string_view allowed) {
    std::ranges::replace_if(
        name,
        [&](char c) {
            return !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && allowed.find(c) == std::string_view::npos;
        },
        '_');
    return name;
}

void check_java_names(const packs::Pack& pack, packs::PackFormat format, Diagnostics& diagnostics) {
    const bool has_models =
        std::ranges::any_of(pack.documents, [](const auto& one) { return one.first.starts_with("models/"); });
    std::set<std::string_view> paths;
    for (const packs::PackFile& file : pack.files) paths.insert(std::string_view(file.path).substr(file.overlay));
    for (const packs::PackFile& file : pack.files) {
        if (file.role == Role::other_image || file.role == Role::misnamed_metadata) continue;
        const std::string path = file.path.substr(file.overlay);
        const bool any_case = packs::has_rule(format, packs::Rule::capitals_in_names);
        std::string right = any_case ? path : with_only(base::ascii_lower(path), "_.-/");
        const bool is_other_format = file.role == Role::image && base::extension_of(path) != ".png";
        if (is_other_format) right = right.substr(0, right.rfind('.')) + ".png";
        // Without models of its own, a pack's image counts only where the game's models look.
        if (!has_models && !packs::has_rule(format, packs::Rule::old_folders) && right == path) {
            right = base::replace_all(path, "minecraft/textures/blocks/", "minecraft/textures/block/");
            if (paths.contains(right)) continue;
        }
        if (right == path) continue;
        const std::string cure =
            paths.contains(right)
                ? base::format("it takes {} instead, so put any changes there", quote(right))
                : base::format("{} {}", is_other_format ? "convert it to" : "rename it to", quote(right));
        diagnostics.emplace_back(Code::ignored_name, pack.place(file), "the game skips a file with this name; " + cure,
                                 file.name);
    }
}

void check_luanti_names(const packs::Pack& pack, Diagnostics& diagnostics) {
    for (const packs::PackFile& file : pack.files) {
        const std::string name(base::file_name(file.path));
        std::string right = with_only(name, "_.-ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        right.replace(right.rfind('.'), std::string::npos, base::extension_of(right));
        if (file.role == Role::image && right != name)
            diagnostics.emplace_back(Code::ignored_name, pack.place(file),
                                     base::format("Luanti skips a file with this name; rename it to {}", quote(right)),
                                     file.name);
    }
}

void check_overrides(const packs::Stack& stack, std::uint32_t upper, Diagnostics& diagnostics) {
    const auto lower = std::span(stack.packs).first(upper);
    const packs::Pack& pack = stack.packs[upper];
    if (!pack.is_texture_pack || (pack.kind != &packs::luanti_kind && pack.kind != &packs::plain_kind) ||
        std::ranges::none_of(
            lower, [](const packs::Pack& one) { return one.kind == &packs::luanti_kind && !one.is_texture_pack; }))
        return;
    std::size_t spelt = 0;
    for (std::uint32_t index = 0; index < pack.files.size(); ++index) {
        const packs::PackFile& file = pack.files[index];
        const std::string stem(base::file_name(file.name));
        if (file.role != Role::image || !file.is_block || stack.is_material_map({upper, index}) ||
            std::ranges::any_of(lower, [&](const packs::Pack& one) { return one.images.contains(stem); }))
            continue;
        base::Speller speller(stem);
        for (const packs::Pack& one : lower.first(++spelt <= 200 ? lower.size() : 0)) {
            for (const auto& named : one.images) speller.offer(pack.images.contains(named.first) ? "" : named.first);
        }
        diagnostics
            .emplace_back(Code::overrides_nothing, pack.place(file),
                          base::format("the game beneath has no texture {}; {}", quote(stem),
                                       speller.advice("keep it if it is for the engine or another mod")),
                          file.name)
            .severity = speller.best().empty() ? base::Severity::note : base::Severity::warning;
    }
}

/// Whether the ending is one letter of an alphabet, as in letter_a, letter_b and letter_n.
bool is_one_of_many(const packs::Stack& stack, const std::string& name) {
    return std::ranges::count_if(std::string_view("abcdfghijklmopqrtuvwxyz"), [&](char letter) {
               return stack.has_image(name.substr(0, name.size() - 1) + letter);
           }) != 0;
}

void note_names(Code code, const packs::Stack& stack, std::map<std::string, packs::FileRef> files,
                std::string_view message, Diagnostics& diagnostics) {
    constexpr std::size_t most_named = 6;
    if (files.empty()) return;
    std::vector<std::string> names;
    for (auto file = files.begin(); file != files.end() && names.size() < most_named; ++file)
        names.push_back(quote(file->first));
    diagnostics.emplace_back(
        code, stack.place(files.begin()->second),
        base::format("{}{} {}", base::join(names),
                     files.size() > most_named ? base::format(" and {} more", files.size() - most_named) : "",
                     message));
}

}  // namespace

void check_game_names(const packs::Stack& stack, Diagnostics& diagnostics) {
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        if (stack.packs[pack].is_fallback) continue;
        if (stack.packs[pack].kind == &packs::java_kind) check_java_names(stack.packs[pack], stack.format, diagnostics);
        if (stack.packs[pack].kind == &packs::luanti_kind) check_luanti_names(stack.packs[pack], diagnostics);
        check_overrides(stack, pack, diagnostics);
    }
}

void check_java_sizes(const Resolution& resolution, Diagnostics& diagnostics) {
    constexpr int deepest_level = 4;  // the game's own limit
    const std::vector<std::uint32_t> resolutions = textures::pack_resolutions(resolution.textures, resolution.stack);
    for (const textures::Resolved& texture : resolution.textures) {
        const auto file =
            texture.color() != nullptr && !texture.formula.text ? texture.color()->main_file() : std::nullopt;
        if (!file || resolution.stack.packs[file->pack].kind != &packs::java_kind ||
            !resolution.stack.file(*file).is_block)
            continue;
        const base::Size size = texture.color()->size;
        const int levels = std::countr_zero(size.width | size.height);
        const bool is_small_pack =
            std::has_single_bit(resolutions[file->pack]) && levels >= std::countr_zero(resolutions[file->pack]);
        if (levels >= deepest_level || is_small_pack) continue;
        diagnostics.emplace_back(Code::costs_mips, resolution.stack.place(*file),
                                 base::format("a block texture of {} leaves the game's whole atlas {} instead of 4; "
                                              "redraw it at a multiple of 16, or scale it up by a whole factor to one",
                                              base::dimensions(size), base::counted(base::u32(levels), "mip level")),
                                 resolution.stack.file(*file).name);
    }
}

void check_suffixes(const Resolution& resolution, bool maps, Diagnostics& diagnostics) {
    const packs::Stack& stack = resolution.stack;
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
    for (const blocks::CatalogTexture& texture :
         std::span(resolution.catalog.textures)
             .first(hidden.empty() && glowing.empty() ? 0 : resolution.catalog.textures.size())) {
        hidden.erase(texture.name);
        baked.insert(glowing.extract(texture.name));
    }
    note_names(Code::taken_as_map, stack, std::move(hidden),
               base::format("count as material maps, and are not baked as textures; {}to bake one, name it in a "
                            "definition or under \"textures\"",
                            maps ? "" : "if they are maps, add --maps, and "),
               diagnostics);
    note_names(
        Code::emissive_overlay, stack, std::move(baked),
        "look like OptiFine's glow overlays, and are baked as textures; if they are not wanted, add --exclude '*_e'",
        diagnostics);
}

}  // namespace atlasbake::checks
