#include "textures/meanings.hpp"

#include <iterator>

#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "packs/kind.hpp"
#include "textures/expression.hpp"

namespace atlasbake::textures {
namespace {

void for_each_file(const base::Recipe& node, const std::function<void(const base::Recipe&)>& visit) {
    if (node.is_file()) visit(node);
    for (const base::Recipe& input : node.inputs) for_each_file(input, visit);
}

/// The highest pack that supplies one of its parts. Nothing if a part is missing.
std::optional<std::uint32_t> pack_of(const base::Expression& expression, const packs::Stack& stack,
                                     const Lookup& lookup) {
    std::optional<std::uint32_t> highest = 0;
    base::Diagnostics later;  // they are reported when it is used
    const bool parsed = base::attempt(later, [&] {
        for_each_file(parse_expression(expression, later).recipe, [&](const base::Recipe& part) {
            const std::vector<Meaning> found = meanings_of(part.text, stack, lookup, Search::no_alias_expressions);
            if (found.empty()) highest.reset();
            if (highest && found[0].pack != no_pack) highest = std::max(*highest, found[0].pack);
        });
    });
    return parsed ? highest : base::u32(stack.packs.size() - 1);
}

std::optional<Meaning> as_cell(const std::string& name, const packs::Stack& stack, const Lookup& lookup) {
    const std::string_view digits = base::file_name(name);
    for (const base::Sheet& sheet : lookup.sheets) {
        const std::uint64_t cell = base::parse_whole(digits).value_or(UINT64_MAX);
        if (cell >= sheet.grid.area() || name != base::format("{}/{}", sheet.name, cell)) continue;
        const std::vector<Meaning> whole = meanings_of(sheet.name, stack, lookup, Search::no_alias_expressions);
        if (whole.empty()) continue;
        base::Formula formula{base::Recipe::file(sheet.name)};
        const auto columns = static_cast<int>(sheet.grid.width), index = static_cast<int>(cell);
        formula.recipe.then("sheet", {columns, static_cast<int>(sheet.grid.height), index % columns, index / columns});
        formula.text = base::format("{}^[sheet:{}:{},{}", sheet.name, base::dimensions(sheet.grid), index % columns,
                                    index / columns);
        return Meaning{name, whole[0].pack, {}, std::make_shared<base::Formula>(std::move(formula)), nullptr, &sheet};
    }
    return std::nullopt;
}

}  // namespace

std::string circle_message(const std::vector<std::string>& names) {
    return base::format("{} is made from itself ({}); give the result a name of its own", base::quote(names.back()),
                        base::join(names, " -> "));
}

base::Formula Meaning::to_formula(base::Diagnostics& diagnostics) const {
    return formula ? *formula : parse_expression(*expression, diagnostics);
}

std::vector<Meaning> meanings_of(const std::string& name, const packs::Stack& stack, const Lookup& lookup,
                                 Search search) {
    std::vector<Meaning> found;
    const auto add = [&](const std::string& candidate, bool is_alias) {
        const std::size_t before = found.size();
        const std::string stem = base::is_expression(candidate) ? base::canonical_name(candidate) : "";
        for (std::uint32_t pack = base::u32(stack.packs.size()); pack-- > 0;) {
            const auto made = stack.packs[pack].made.find(candidate);
            if (made != stack.packs[pack].made.end() && search != Search::files) {
                found.push_back({candidate, pack, {}, std::make_shared<base::Formula>(made->second.formula)});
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
        std::ranges::stable_sort(found, std::greater(), [](const Meaning& meaning) { return meaning.pack + 1; });
    return found;
}

std::vector<const config::Rule*> rules_for(const std::string& name, const Meaning& meaning, const packs::Stack& stack,
                                           const Lookup& lookup) {
    if (lookup.rules.empty()) return {};
    const std::string& own = meaning.file               ? stack.file(*meaning.file).name
                             : meaning.sheet != nullptr ? meaning.sheet->name
                                                        : name;
    const bool is_block = meaning.file ? stack.file(*meaning.file).is_block : stack.is_block(meaning.found_as);
    const std::uint32_t pack = meaning.pack != no_pack || meaning.expression == nullptr
                                   ? meaning.pack
                                   : pack_of(*meaning.expression, stack, lookup).value_or(no_pack);
    std::set<const config::Rule*> matching;
    for (const std::string& one : {name, meaning.found_as, own}) lookup.rules.find(one, is_block, "", matching);
    // block/stone is stone too, where the pack keeps it in that folder or a definition calls it so.
    for (const std::string folder : {"block/", "blocks/"}) {
        if ((meaning.file && stack.packs[pack].kind == &packs::java_kind && is_block) ||
            lookup.block_faces.contains(folder + own))
            lookup.rules.find(folder + own, true, folder, matching);
    }
    std::vector<const config::Rule*> rules;
    std::ranges::copy_if(matching, std::back_inserter(rules), [&](const config::Rule* rule) {
        return rule->packs.empty() || (pack != no_pack && base::any_glob_matches(rule->packs, stack.packs[pack].name));
    });
    return rules;
}

std::string suggest_name(const std::string& name, const packs::Stack& stack, const Lookup& lookup,
                         std::string_view otherwise) {
    base::Speller speller(name);
    const auto offer = [&, last_part = '/' + name](std::string_view known) {
        const bool lacks_folder = known.ends_with(last_part);
        const bool has_extra_folder =
            name.size() > known.size() && name.ends_with(known) && name[name.size() - known.size() - 1] == '/';
        lacks_folder || has_extra_folder ? speller.insist(known) : speller.offer(known);
    };
    for (const packs::Pack& pack : stack.packs) {
        for (const auto& named : pack.images) offer(named.first);
        for (const auto& named : pack.made) offer(named.first);
    }
    for (const auto& named : lookup.expressions) {
        if (!base::is_expression(named.first)) offer(named.first);
    }
    return speller.advice(otherwise);
}

void check_expressions(const Lookup& lookup, base::Diagnostics& diagnostics) {
    for (const auto& [name, expression] : lookup.expressions) {
        const std::size_t before = diagnostics.size();
        base::attempt(diagnostics, [&, &key = name, &written = expression] {
            if (base::is_expression(key)) return;
            for_each_file(parse_expression(written, diagnostics).recipe, [&](const base::Recipe& part) {
                if (part.text == key)
                    base::fail(base::Code::bad_expression, base::Spot{written.spot.text, part.offset}.place(),
                               circle_message({key, key}));
            });
        });
        for (base::Diagnostic& one : std::span(diagnostics).subspan(before)) one.subject = name;
    }
}

}  // namespace atlasbake::textures
