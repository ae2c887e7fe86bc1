#include "bake/checks.hpp"

#include <set>
#include <unordered_set>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "image/decode.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::bake {
namespace {

using base::cat;
using base::Code;
using base::quote;
using packs::FileRef;

/// Each suggestion compares with every name in the stack.
constexpr std::size_t most_suggestions = 200;

void check_idle_packs(const Plan& plan, const Options& options, base::Diagnostics& diagnostics) {
    const auto& packs = plan.inputs.stack.packs;
    std::vector<bool> supplies(packs.size());
    std::vector<bool> shadowed(packs.size());
    bool any_texture = false;
    for (std::size_t id = 0; id < plan.recipes.size(); ++id) {
        const Recipe& recipe = plan.recipes[id];
        any_texture = any_texture || !plan.roster.textures[id].reserved;
        if (recipe.color()) supplies[recipe.color()->file.pack] = true;
        for (const Fact& fact : recipe.facts) {
            if (fact.pack != no_pack) (fact.kind == "shadows" ? shadowed : supplies)[fact.pack] = true;
        }
    }
    if (!any_texture) {
        // A definition whose every line is wrong has said enough.
        if (base::count(diagnostics, base::Severity::error) != 0) return;
        diagnostics.emplace_back(Code::empty_atlas, base::Place{},
                                 "there is no texture to bake; check the packs and --exclude, and add what is not a "
                                 "block texture with --include");
        return;
    }
    for (std::uint32_t index = 0; index < packs.size(); ++index) {
        const packs::Pack& pack = packs[index];
        // A complete pack is meant to replace all of the game's own.
        if (supplies[index] || (index == 0 && plan.inputs.found_base_pack)) continue;
        const auto is_map = [&](const auto& named) { return plan.inputs.stack.is_material_map({index, named.second}); };
        const char* const cure = shadowed[index]       ? "later packs replace its textures, so put it after them"
                                 : pack.images.empty() ? "it holds no image where textures are looked for"
                                 : !options.maps && std::all_of(pack.images.begin(), pack.images.end(), is_map)
                                     ? "it holds only material maps, so add --maps"
                                     : "none of its names is used, so add aliases for them";
        diagnostics.emplace_back(Code::empty_pack, base::Place{pack.location, pack.name},
                                 cat(pack.name, " supplies nothing to this atlas; ", cure));
    }
}

bool same_pixels(const packs::Stack& stack, FileRef first, FileRef second) {
    std::array<image::Image, 2> images;
    try {
        for (const FileRef file : {first, second}) {
            base::ByteBuffer bytes;
            std::vector<image::Flaw> ignored;
            image::Image& picture = images[file == first ? 0 : 1];
            stack.read(file, bytes, Code::bad_image);
            image::Decoder().decode(bytes, picture, ignored);
            image::kernels().clear_hidden(picture.data(), picture.size().area());
        }
    } catch (const image::BadImage&) {
        return false;
    } catch (const base::Failure&) {
        return false;
    }
    return images[0].size() == images[1].size() && base::as_text(images[0].bytes()) == base::as_text(images[1].bytes());
}

/// Luanti's own order among equal names depends on the disk, so say which one we took.
void check_rivals(const Plan& plan, base::Diagnostics& diagnostics) {
    const packs::Stack& stack = plan.inputs.stack;
    std::set<FileRef> used;
    for (const Recipe& recipe : plan.recipes) {
        if (recipe.color() && stack.packs[recipe.color()->file.pack].kind == packs::Kind::luanti)
            used.insert(recipe.color()->file);
    }
    for (std::uint32_t pack = 0; !used.empty() && pack < stack.packs.size(); ++pack) {
        for (FileRef loser{pack, 0}; loser.file < stack.packs[pack].files.size(); ++loser.file) {
            const packs::PackFile& file = stack.file(loser);
            const auto winner = stack.image(pack, file.name);
            if (file.role != packs::PackFile::Role::image || !winner || *winner == loser || !used.contains(*winner))
                continue;
            if (base::extension_of(file.path) != base::extension_of(stack.file(*winner).path) ||
                same_pixels(stack, *winner, loser))
                continue;
            diagnostics.emplace_back(Code::duplicate_name, stack.place(loser),
                                     cat(quote(stack.file(*winner).path),
                                         " has the same name and other pixels, and wins; delete or rename one"),
                                     file.name);
        }
    }
}

void check_cubes(const Plan& plan, base::Diagnostics& diagnostics) {
    for (std::size_t id = 0; id < plan.recipes.size(); ++id) {
        const Wanted& wanted = plan.roster.textures[id];
        const Recipe& recipe = plan.recipes[id];
        const Alpha alpha = plan.decoded.textures[id].alpha;
        // A rule that sets the class or turns the fill off shows that the author knows.
        if (wanted.first_cube == nullptr || alpha == Alpha::opaque || recipe.treatment.alpha || !recipe.treatment.fill)
            continue;
        const std::string& pack = plan.inputs.stack.packs[recipe.color()->file.pack].name;
        diagnostics.emplace_back(
            Code::see_through_cube, plan.inputs.definitions.place(wanted.cube_mention),
            cat(quote(wanted.name), " from the pack ", pack, " is ",
                alpha == Alpha::cutout ? "a cutout" : "translucent", ", so the cube ", quote(wanted.first_cube->name),
                " will have holes; alias it to an opaque texture, or change the model"),
            wanted.name);
    }
}

void check_unused(const Plan& plan, const Options& options, base::Diagnostics& diagnostics) {
    const packs::Stack& stack = plan.inputs.stack;
    std::unordered_set<std::string_view> known{blocks::unknown_texture};
    for (std::size_t id = 0; id < plan.recipes.size(); ++id) {
        known.insert(plan.roster.textures[id].name);
        if (const Picture* color = plan.recipes[id].color()) known.insert(stack.file(color->file).name);
    }
    for (std::uint32_t pack = base::u32(stack.packs.size()); pack-- > 0;) {
        for (const auto& [name, index] : stack.packs[pack].images) {
            const FileRef file{pack, index};
            if (!stack.file(file).is_block || stack.is_material_map(file) ||
                base::any_glob_matches(options.exclude, name) || !known.insert(name).second)
                continue;
            diagnostics.emplace_back(Code::unused_texture, stack.place(file),
                                     cat("no block uses ", quote(name), "; delete it, or --include or --exclude it"),
                                     name);
        }
    }
}

}  // namespace

void check_missing(const Plan& plan, const Options& options, base::Diagnostics& diagnostics) {
    const packs::Stack& stack = plan.inputs.stack;
    std::unordered_map<std::string, FileRef> by_folded_name;
    std::size_t missing = 0;
    for (std::size_t id = 0; id < plan.recipes.size(); ++id) {
        const Wanted& wanted = plan.roster.textures[id];
        if (plan.recipes[id].found || !wanted.mention || wanted.name == blocks::unknown_texture) continue;
        for (std::uint32_t pack = 0; missing == 0 && pack < stack.packs.size(); ++pack) {
            for (const auto& [name, file] : stack.packs[pack].images) {
                FileRef& known = by_folded_name.try_emplace(base::case_folded(name), FileRef{pack, file}).first->second;
                known = std::max(known, FileRef{pack, file});
            }
        }
        ++missing;

        const base::Place place = plan.inputs.definitions.place(*wanted.mention);
        if (const auto twin = by_folded_name.find(base::case_folded(wanted.name)); twin != by_folded_name.end()) {
            diagnostics.emplace_back(
                Code::name_case, place,
                cat("no pack has ", quote(wanted.name), ", but ", stack.place(twin->second).label,
                    " differs only in case; did you mean ", quote(stack.file(twin->second).name), '?'),
                wanted.name);
            continue;
        }
        base::Speller speller(wanted.name);
        for (const packs::Pack& pack : stack.packs) {
            if (missing > most_suggestions) break;
            for (const auto& named : pack.images) {
                speller.offer(named.first);
                if (named.first.ends_with('/' + wanted.name) || wanted.name.ends_with('/' + named.first))
                    speller.insist(named.first);
            }
        }
        const auto aliases = options.aliases.find(wanted.name);
        const std::string tried =
            aliases != options.aliases.end() ? cat(" or its aliases (", base::join(aliases->second), ')') : "";
        diagnostics.emplace_back(Code::missing_texture, place,
                                 cat("no pack has the texture ", quote(wanted.name), tried, "; ",
                                     speller.advice("add its image or an alias, or bake with --lenient")),
                                 wanted.name);
    }
}

void check_textures(const Plan& plan, const Options& options, base::Diagnostics& diagnostics) {
    check_idle_packs(plan, options, diagnostics);
    check_rivals(plan, diagnostics);
    check_cubes(plan, diagnostics);
}

void check_tidiness(const Plan& plan, const Options& options, base::Diagnostics& diagnostics) {
    packs::check_files(plan.inputs.stack, diagnostics);
    if (!options.definitions.empty()) check_unused(plan, options, diagnostics);
    if (plan.inputs.lock && !plan.inputs.lock->added().empty()) {
        const auto& added = plan.inputs.lock->added();
        diagnostics.emplace_back(
            Code::lock_outdated, base::place_of_file(options.lock),
            cat("the lock file lacks ", quote(added[0]),
                added.size() > 1 ? cat(" and ", added.size() - 1, " more") : "", "; run bake, and commit it"));
    }
}

}  // namespace atlasbake::bake
