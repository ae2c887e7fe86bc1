#include "textures/candidates.hpp"

#include <iterator>

#include "base/strings.hpp"
#include "content/expression.hpp"
#include "content/names.hpp"

namespace atlasbake::textures {
namespace {

/// Returns the highest pack that supplies a part of the expression, or nothing if a part is missing.
std::optional<std::uint32_t> pack_of(const content::Expression& expression, const packs::Stack& stack,
                                     const NameOptions& lookup) {
    std::optional<std::uint32_t> highest = 0;
    base::Diagnostics later;  // they are reported when it is used
    const bool parsed = base::attempt(later, [&] {
        content::parse_expression(expression, later).recipe.for_each_file([&](const content::Recipe& part) {
            const std::vector<Candidate> found = candidates_for(part.text, stack, lookup, Search::no_alias_expressions);
            if (found.empty()) highest.reset();
            if (highest && found[0].pack != no_pack) highest = std::max(*highest, found[0].pack);
        });
    });
    return parsed ? highest : base::u32(stack.packs.size() - 1);
}

std::optional<Candidate> as_cell(const std::string& name, const packs::Stack& stack, const NameOptions& lookup) {
    const std::string_view digits = base::file_name(name);
    for (const content::Sheet& sheet : lookup.sheets) {
        const std::uint64_t cell = base::parse_whole(digits).value_or(UINT64_MAX);
        if (cell >= sheet.grid.area() || name != base::format("{}/{}", sheet.name, cell)) continue;
        const std::vector<Candidate> whole = candidates_for(sheet.name, stack, lookup, Search::no_alias_expressions);
        if (whole.empty()) continue;
        content::Formula formula{content::Recipe::file(sheet.name)};
        const auto columns = static_cast<int>(sheet.grid.width), index = static_cast<int>(cell);
        formula.recipe.then("sheet", {columns, static_cast<int>(sheet.grid.height), index % columns, index / columns});
        formula.text = base::format("{}^[sheet:{}:{},{}", sheet.name, base::dimensions(sheet.grid), index % columns,
                                    index / columns);
        return Candidate{name,    whole[0].pack, {}, std::make_shared<content::Formula>(std::move(formula)),
                         nullptr, &sheet};
    }
    return std::nullopt;
}

}  // namespace

std::string circle_message(const std::vector<std::string>& names) {
    return base::format("{} is made from itself ({}); give the result a name of its own", base::quote(names.back()),
                        base::join(names, " -> "));
}

content::Formula Candidate::to_formula(base::Diagnostics& diagnostics) const {
    return formula ? *formula : content::parse_expression(*expression, diagnostics);
}

std::vector<Candidate> candidates_for(const std::string& name, const packs::Stack& stack, const NameOptions& lookup,
                                      Search search) {
    std::vector<Candidate> found;
    const auto add = [&](const std::string& candidate, bool is_alias) {
        const std::size_t before = found.size();
        const std::string stem = content::is_expression(candidate) ? content::canonical_name(candidate) : "";
        for (std::uint32_t pack = base::u32(stack.packs.size()); pack-- > 0;) {
            const auto made = stack.packs[pack].composed.find(candidate);
            if (made != stack.packs[pack].composed.end() && search != Search::files) {
                found.push_back({candidate, pack, {}, std::make_shared<content::Formula>(made->second.formula)});
            } else if (const auto file = stack.image(pack, candidate)) {
                found.push_back({candidate, pack, file});
            } else if (const auto spelt = stem.empty() ? std::nullopt : stack.image(pack, stem)) {
                found.push_back({stem, pack, spelt});
            }
        }
        if (search == Search::files) return;
        if (auto cell = as_cell(candidate, stack, lookup)) found.push_back(std::move(*cell));

        const auto written = lookup.expressions.find(candidate);
        if (written == lookup.expressions.end() || (!stem.empty() && found.size() != before)) return;
        // An alias competes with the texture's own files, so it needs a place in the stack.
        const auto pack = !is_alias                      ? no_pack
                          : search == Search::everything ? pack_of(written->second, stack, lookup)
                                                         : std::nullopt;
        if (pack) found.push_back({candidate, *pack, {}, {}, &written->second});
    };
    if (const auto aliases = lookup.aliases.find(name); aliases != lookup.aliases.end() && search != Search::files) {
        for (const std::string& alias : aliases->second) add(alias, true);
    }
    add(name, false);
    // One more than no_pack is 0, so that comes last.
    if (found.size() > 1)
        std::ranges::stable_sort(found, std::greater(), [](const Candidate& candidate) { return candidate.pack + 1; });
    return found;
}

std::vector<const config::Rule*> rules_for(const std::string& name, const Candidate& candidate,
                                           const packs::Stack& stack, const NameOptions& lookup) {
    if (lookup.rules.empty()) return {};
    const std::string& own = candidate.file               ? stack.file(*candidate.file).name
                             : candidate.sheet != nullptr ? candidate.sheet->name
                                                          : name;
    const bool is_block = candidate.file ? stack.file(*candidate.file).is_block : stack.is_block(candidate.found_as);
    const std::uint32_t pack = candidate.pack != no_pack || candidate.expression == nullptr
                                   ? candidate.pack
                                   : pack_of(*candidate.expression, stack, lookup).value_or(no_pack);
    std::set<const config::Rule*> matching;
    for (const std::string& one : {name, candidate.found_as, own}) lookup.rules.find(one, is_block, "", matching);
    // block/stone is stone too, where the pack keeps it in that folder or a definition calls it so.
    for (const std::string folder : {"block/", "blocks/"}) {
        if ((candidate.file && stack.packs[pack].conventions.omits_block_folder && is_block) ||
            lookup.block_faces.contains(folder + own))
            lookup.rules.find(folder + own, true, folder, matching);
    }
    std::vector<const config::Rule*> rules;
    std::ranges::copy_if(matching, std::back_inserter(rules), [&](const config::Rule* rule) {
        return rule->packs.empty() || (pack != no_pack && base::any_glob_matches(rule->packs, stack.packs[pack].name));
    });
    return rules;
}

std::string suggest_name(const std::string& name, const packs::Stack& stack, const NameOptions& lookup,
                         std::string_view otherwise) {
    base::Speller speller(name);
    const auto offer = [&, last_part = '/' + name](std::string_view known) {
        const bool lacks_folder = known.ends_with(last_part);
        const bool has_extra_folder =
            name.size() > known.size() && name.ends_with(known) && name[name.size() - known.size() - 1] == '/';
        lacks_folder || has_extra_folder ? speller.prefer(known) : speller.offer(known);
    };
    for (const packs::Pack& pack : stack.packs) {
        for (const auto& named : pack.images) offer(named.first);
        for (const auto& named : pack.composed) offer(named.first);
    }
    for (const auto& named : lookup.expressions) {
        if (!content::is_expression(named.first)) offer(named.first);
    }
    return speller.advice(otherwise);
}

void check_expressions(const NameOptions& lookup, base::Diagnostics& diagnostics) {
    for (const auto& [name, expression] : lookup.expressions) {
        diagnostics.context.subject = name;
        base::attempt(diagnostics, [&, &key = name, &written = expression] {
            if (content::is_expression(key)) return;
            content::parse_expression(written, diagnostics).recipe.for_each_file([&](const content::Recipe& part) {
                if (part.text == key)
                    base::fail(base::Code::bad_expression,
                               base::TextPosition{written.position.text, part.offset}.place(),
                               circle_message({key, key}));
            });
        });
    }
    diagnostics.context.subject.clear();
}

}  // namespace atlasbake::textures
