// Names that no pack has, that no block uses, or that the lock file lacks.
#include "base/globs.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "checks/checks.hpp"
#include "textures/candidates.hpp"

namespace atlasbake::checks {

using base::Code;
using base::quote;
using packs::FileRef;

/// Only this many missing textures get a suggestion, since each is compared with every name in the stack.
constexpr std::size_t most_suggestions = 200;

void check_missing(const ResolvedCatalog& resolved, const textures::NameOptions& lookup, Diagnostics& diagnostics) {
    const packs::Stack& stack = resolved.stack;
    std::unordered_map<std::string, FileRef> by_folded_name;
    std::size_t missing = 0;
    for (std::size_t index = 0; index < resolved.textures.size(); ++index) {
        const catalog::CatalogTexture& entry = resolved.catalog.textures[index];
        if (resolved.textures[index].found || !entry.first_use || entry.name == content::unknown_texture) continue;
        for (std::uint32_t pack = 0; missing == 0 && pack < stack.packs.size(); ++pack) {
            for (const auto& [name, file] : stack.packs[pack].images) {
                FileRef& known = by_folded_name.try_emplace(base::case_folded(name), FileRef{pack, file}).first->second;
                known = std::max(known, FileRef{pack, file});
            }
        }
        ++missing;

        const base::Place place = resolved.catalog.content.place(*entry.first_use);
        if (const auto other_case = by_folded_name.find(base::case_folded(entry.name));
            other_case != by_folded_name.end()) {
            diagnostics.add(
                Code::name_case, place,
                base::format("no pack has {}, but {} differs only in case; did you mean {}?", quote(entry.name),
                             stack.place(other_case->second).label, quote(stack.file(other_case->second).name)),
                entry.name);
            continue;
        }
        const std::string cure = "add its image or an alias, or bake with --lenient";
        const auto aliases = lookup.aliases.find(entry.name);
        const std::string tried =
            aliases != lookup.aliases.end() ? base::format(" or its aliases ({})", base::join(aliases->second)) : "";
        diagnostics.add(
            Code::missing_texture, place,
            base::format("no pack has the texture {}{}; {}", quote(entry.name), tried,
                         missing > most_suggestions ? cure : textures::suggest_name(entry.name, stack, lookup, cure)),
            entry.name);
    }
}

void check_missed_overrides(const ResolvedCatalog& resolved, Diagnostics& diagnostics) {
    const packs::Stack& stack = resolved.stack;
    std::unordered_multimap<std::string, FileRef> upper_files;
    for (std::uint32_t pack = 1; pack < stack.packs.size(); ++pack) {
        for (const auto& [name, file] : stack.packs[pack].images)
            upper_files.emplace(base::case_folded(name), FileRef{pack, file});
    }
    const std::vector<std::string>& mentioned = resolved.catalog.content.names;
    const std::unordered_set<std::string_view> meant(mentioned.begin(), mentioned.end());
    for (const textures::Resolved& texture : resolved.textures) {
        if (!texture.color() || upper_files.empty()) continue;
        for (const textures::SourceImage& part : texture.color()->parts) {
            const std::string& name = stack.file(part.file).name;
            for (auto [at, end] = upper_files.equal_range(base::case_folded(name)); at != end; ++at) {
                const std::string& other_case = stack.file(at->second).name;
                if (at->second.pack <= part.file.pack || meant.contains(other_case) ||
                    stack.image(part.file.pack, other_case))
                    continue;
                diagnostics.add(
                    Code::missed_override, stack.place(at->second),
                    base::format(
                        "{} misses {} of {} by its case, so that one still shows; if it should replace it, rename it",
                        quote(other_case), quote(name), stack.packs[part.file.pack].name),
                    name);
            }
        }
    }
}

void check_unused(const ResolvedCatalog& resolved, const std::vector<std::string>& exclude, Diagnostics& diagnostics) {
    const packs::Stack& stack = resolved.stack;
    const content::TextureGlobs excluded(exclude);
    std::unordered_set<std::string_view> known{content::unknown_texture};
    for (std::size_t index = 0; index < resolved.textures.size(); ++index) {
        known.insert(resolved.catalog.textures[index].name);
        if (const textures::Picture* color = resolved.textures[index].color()) {
            for (const textures::SourceImage& part : color->parts) known.insert(stack.file(part.file).name);
        }
    }
    for (std::uint32_t pack = base::u32(stack.packs.size()); pack-- > 0;) {
        if (stack.packs[pack].is_fallback) continue;
        for (const auto& [name, index] : stack.packs[pack].images) {
            const FileRef file{pack, index};
            if (!stack.file(file).is_block || stack.is_material_map(file) || !excluded.matches(name, true).empty() ||
                !known.insert(name).second)
                continue;
            diagnostics.add(
                Code::unused_texture, stack.place(file),
                base::format("no block uses {}; --include it if code needs it, or else --exclude it", quote(name)),
                std::string(name));
        }
    }
}

void check_block_ids(const catalog::Catalog& catalog, const std::string& lock, Diagnostics& diagnostics) {
    const std::vector<content::Block>& blocks = catalog.content.blocks;
    if (blocks.empty() || !blocks.back().from_pack) return;
    std::unordered_set<std::uint32_t> taken;
    for (const content::Block& block : blocks) {
        if (taken.insert(block.id).second && block.id <= content::max_block_id) continue;
        diagnostics.add(Code::block_id, base::place_of_file(lock),
                        base::format("{} has the id {}, which a definition takes or which is past the last; "
                                     "give the definition's block another",
                                     quote(block.key), block.id));
    }
}

void check_lock(const formats::LockFile& lock, const std::string& path, Diagnostics& diagnostics) {
    const auto& added = lock.added();
    if (added.empty()) return;
    diagnostics.add(Code::lock_outdated, base::place_of_file(path),
                    base::format("the lock file lacks {}{}; run bake, and commit it", quote(added[0]),
                                 added.size() > 1 ? base::format(" and {} more", added.size() - 1) : ""));
}

}  // namespace atlasbake::checks
