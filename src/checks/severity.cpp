#include "checks/severity.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <set>

#include "base/globs.hpp"
#include "base/strings.hpp"

namespace atlasbake::checks {
namespace {

using base::Code;
using base::Severity;

bool is_lowered_by_lenient(Code code) {
    constexpr std::array codes{Code::missing_texture, Code::name_case,      Code::bad_image,    Code::bad_metadata,
                               Code::frame_size,      Code::bad_expression, Code::uneven_sheet, Code::bad_model,
                               Code::missing_model,   Code::bad_pack_table};
    return std::ranges::count(codes, code) != 0;
}

Severity chosen_severity(const base::Diagnostic& diagnostic, const SeverityPolicy& policy, const base::GlobSet& globs) {
    const Code code = diagnostic.code;
    const bool game_plays_on = policy.follows_games && diagnostic.place.owner == base::Owner::game_pack &&
                               !diagnostic.stops_bake && code != Code::bad_image;
    const bool is_lowered = is_lowered_by_lenient(code) && (policy.lenient || game_plays_on);
    std::optional<std::uint32_t> last;
    for (const std::string& text : {diagnostic.subject, diagnostic.place.label}) {
        for (const std::uint32_t index : globs.matches(text)) {
            if (policy.rules[index].code == code) last = std::max(last.value_or(0), index);
        }
    }
    return last         ? policy.rules[*last].severity
           : is_lowered ? std::min(Severity::warning, diagnostic.severity)
                        : diagnostic.severity;
}

bool is_muted(const base::Diagnostic& diagnostic, const SeverityPolicy& policy) {
    // A broken image that the atlas needs must be heard of, wherever it lies.
    const bool is_the_fallbacks = diagnostic.place.owner == base::Owner::fallback &&
                                  diagnostic.code != Code::bad_image &&
                                  base::info(diagnostic.code).blame == base::Blame::asset;
    return is_the_fallbacks || std::ranges::count(policy.muted, diagnostic.code) != 0;
}

/// Returns the diagnostics that are not muted, sorted by place so that the order of the work does not show. Of repeats,
/// it keeps the gravest.
std::vector<base::Diagnostic> in_order(const base::Diagnostics& diagnostics, const SeverityPolicy& policy) {
    std::vector<base::Diagnostic> list;
    std::ranges::copy_if(diagnostics, std::back_inserter(list),
                         [&](const base::Diagnostic& one) { return !is_muted(one, policy); });
    const auto key = [](const base::Diagnostic& one) {
        return std::tie(one.place.label, one.place.file, one.place.line, one.place.column, one.code, one.message);
    };
    std::ranges::stable_sort(list, [&](const auto& a, const auto& b) {
        return key(a) < key(b) || (key(a) == key(b) && a.severity > b.severity);
    });
    const auto repeats = [&](const auto& a, const auto& b) { return key(a) == key(b); };
    list.erase(std::unique(list.begin(), list.end(), repeats), list.end());
    return list;
}

/// Keeps only the gravest diagnostic of a code, for codes whose one cure mends all. With `counts`, its message says how
/// many others there were.
void fold(std::vector<base::Diagnostic>& list, Code code, bool counts) {
    const auto gravest = std::ranges::max_element(
        list, {}, [&](const base::Diagnostic& one) { return one.code == code ? one.severity : Severity::off; });
    const auto others = std::ranges::count(list, code, &base::Diagnostic::code) - 1;
    if (others < 1) return;
    if (counts) gravest->message.insert(gravest->message.find("; "), base::format(", as with {} more", others));
    std::vector<base::Diagnostic> kept;
    std::ranges::copy_if(list, std::back_inserter(kept),
                         [&](const base::Diagnostic& one) { return one.code != code || &one == &*gravest; });
    list = std::move(kept);
}

/// Returns the baseline's entries for packs that no diagnostic names, without the pack's name. They then excuse a
/// problem in any pack, since a checkout or a download is often renamed.
formats::Baseline of_renamed_packs(const formats::Baseline& baseline,
                                   const std::vector<base::Diagnostic>& diagnostics) {
    std::set<std::string> present;
    for (const base::Diagnostic& one : diagnostics)
        present.insert(one.place.label.substr(0, one.place.label.find('/')));
    formats::Baseline strays;
    for (const auto& [key, count] : baseline) {
        const auto& [code, file, subject] = key;
        const std::size_t slash = file.find('/');
        if (slash != std::string::npos && !present.contains(file.substr(0, slash)))
            strays[{code, file.substr(slash), subject}] += count;
    }
    return strays;
}

}  // namespace

Findings settle(const base::Diagnostics& found, SeverityPolicy policy) {
    std::vector<base::Diagnostic> diagnostics = in_order(found, policy);
    fold(diagnostics, Code::needs_game, true);
    fold(diagnostics, Code::mip_hint, false);
    std::vector<std::string> written;
    for (const config::SeverityRule& rule : policy.rules) written.push_back(rule.glob);
    const base::GlobSet globs(std::move(written));
    Findings findings;
    formats::Baseline strays = of_renamed_packs(policy.baseline, diagnostics);
    for (base::Diagnostic& diagnostic : diagnostics) {
        diagnostic.severity = chosen_severity(diagnostic, policy, globs);
        if (diagnostic.severity == Severity::off) continue;
        // A stale lock is cured by baking, so it is never one to live with.
        if (diagnostic.severity > Severity::note && base::info(diagnostic.code).blame == base::Blame::asset &&
            diagnostic.code != Code::lock_outdated) {
            const formats::Baseline::key_type key{base::info(diagnostic.code).name, diagnostic.place.label,
                                                  diagnostic.subject};
            const std::string& label = diagnostic.place.label;
            auto& spare =
                strays[{std::get<0>(key), label.substr(std::min(label.find('/'), label.size())), diagnostic.subject}];
            const bool is_known = ++findings.baseline[key] <= policy.baseline[key] || policy.excuse_all;
            if (is_known || spare != 0) {
                spare -= is_known ? 0 : 1;
                ++findings.excused;
                continue;
            }
        }
        if (policy.strict && diagnostic.severity == Severity::warning) diagnostic.severity = Severity::error;
        findings.diagnostics.add(std::move(diagnostic));
    }
    return findings;
}

}  // namespace atlasbake::checks
