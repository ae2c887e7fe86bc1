#include "bake/roster.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/strings.hpp"
#include "runtime/manifest_layout.hpp"

namespace atlasbake::bake {
namespace {

using base::cat;
using base::Code;
using base::u32;

constexpr std::uint32_t unseen = UINT32_MAX;

void add_block_textures(const blocks::Definitions& definitions, const Options& options, Roster& roster,
                        base::Diagnostics& diagnostics) {
    roster.ids.assign(definitions.names.size(), unseen);
    const auto want = [&](const blocks::Mention& mention) -> Wanted& {
        std::uint32_t& id = roster.ids[mention.name];
        const std::string& name = definitions.names[mention.name];
        if (id == unseen && base::any_glob_matches(options.exclude, name)) {
            diagnostics.emplace_back(
                Code::excluded_texture, definitions.place(mention),
                cat(base::quote(name), " is excluded, so its faces show the placeholder; narrow the exclude globs"),
                name);
            id = 0;
        } else if (id == unseen) {
            id = u32(roster.textures.size());
            roster.textures.push_back({name, false, mention});
        }
        return roster.textures[id];
    };
    for (const blocks::Block& block : definitions.blocks) {
        const bool is_cube = block.model == blocks::plain_cube;
        for (const blocks::Mention& face : block.faces) {
            Wanted& wanted = want(face);
            ++wanted.uses;
            if (!is_cube || wanted.first_cube != nullptr) continue;
            wanted.first_cube = &block;
            wanted.cube_mention = face;
        }
        if (block.all) want(*block.all);
    }
    std::replace(roster.ids.begin(), roster.ids.end(), unseen, 0U);
}

void add_other_textures(const packs::Stack& stack, const Options& options, Roster& roster,
                        base::Diagnostics& diagnostics) {
    if (!options.definitions.empty() && options.include.empty()) return;
    std::vector<std::string_view> names;
    std::vector<bool> matched(options.include.size());
    const auto offer = [&](const std::string& name, bool by_default) {
        for (std::size_t index = 0; index < options.include.size(); ++index) {
            if (base::glob_matches(options.include[index], name)) matched[index] = by_default = true;
        }
        if (by_default && !base::any_glob_matches(options.exclude, name)) names.push_back(name);
    };
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        for (const auto& [name, file] : stack.packs[pack].images) {
            if (!stack.is_material_map({pack, file}))
                offer(name, options.definitions.empty() && stack.file({pack, file}).is_block);
        }
    }
    for (const auto& [name, others] : options.aliases) {
        const bool present =
            std::any_of(others.begin(), others.end(), [&](const std::string& other) { return stack.has_image(other); });
        if (present && !detail::is_reserved(name)) offer(name, false);
    }

    roster.textures.reserve(roster.textures.size() + names.size());  // so that the views below last
    std::unordered_set<std::string_view> used;
    for (const Wanted& wanted : roster.textures) used.insert(wanted.name);
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    for (const std::string_view name : names) {
        if (!used.contains(name)) roster.textures.push_back({std::string(name)});
    }
    for (std::size_t index = 0; index < matched.size(); ++index) {
        if (matched[index]) continue;
        diagnostics.emplace_back(Code::unmatched_include, base::Place{},
                                 cat("the include glob ", base::quote(options.include[index]),
                                     " matches no texture; globs match names, such as item/*, and never _n or _s maps"),
                                 options.include[index]);
    }
}

/// Ids that the lock gives to names no longer in use stay vacant.
void renumber(Roster& roster, formats::LockFile& lock) {
    std::vector<std::uint32_t> locked{0};
    for (std::size_t id = 1; id < roster.textures.size(); ++id) locked.push_back(lock.id_of(roster.textures[id].name));
    std::vector<Wanted> placed(*std::max_element(locked.begin(), locked.end()) + 1);
    for (std::size_t id = 0; id < placed.size(); ++id) placed[id] = {cat(detail::reserved_prefix, "unused/", id), true};
    for (std::size_t id = 0; id < locked.size(); ++id) placed[locked[id]] = std::move(roster.textures[id]);
    roster.textures = std::move(placed);
    for (std::uint32_t& id : roster.ids) id = locked[id];
}

}  // namespace

Roster make_roster(Inputs& inputs, const Options& options, base::Diagnostics& diagnostics) {
    Roster roster;
    roster.textures.push_back({cat(detail::reserved_prefix, "missing"), true});
    add_block_textures(inputs.definitions, options, roster, diagnostics);
    add_other_textures(inputs.stack, options, roster, diagnostics);
    if (inputs.lock) renumber(roster, *inputs.lock);

    if (options.max_textures && roster.textures.size() > *options.max_textures) {
        diagnostics.emplace_back(
            Code::too_many_textures, base::Place{},
            cat("the atlas has ", roster.textures.size(), " textures with the placeholder, and --max-textures is ",
                *options.max_textures, "; raise it, or drop some with --exclude"));
    }
    return roster;
}

}  // namespace atlasbake::bake
