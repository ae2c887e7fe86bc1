#include "checks/severity.hpp"

#include <algorithm>

#include "base/globs.hpp"

namespace atlasbake::checks {
namespace {

using base::Code;
using base::Severity;

Severity chosen_severity(const base::Diagnostic& diagnostic, const SeverityPolicy& policy, const base::GlobSet& globs) {
    const Code code = diagnostic.code;
    const bool falls_back = is_lowered_by_lenient(code);
    std::optional<std::uint32_t> last;
    for (const std::string& text : {diagnostic.subject, diagnostic.place.label}) {
        for (const std::uint32_t index : globs.matches(text)) {
            if (policy.rules[index].code == code) last = std::max(last.value_or(0), index);
        }
    }
    return last                           ? policy.rules[*last].severity
           : policy.lenient && falls_back ? std::min(Severity::warning, diagnostic.severity)
                                          : diagnostic.severity;
}

}  // namespace

bool is_lowered_by_lenient(Code code) {
    constexpr std::array codes{Code::missing_texture, Code::name_case,      Code::bad_image,    Code::bad_metadata,
                               Code::frame_size,      Code::bad_expression, Code::uneven_sheet, Code::bad_model,
                               Code::missing_model,   Code::bad_pack_table};
    return std::ranges::count(codes, code) != 0;
}

Findings apply_severities(base::Diagnostics diagnostics, SeverityPolicy policy) {
    base::put_in_order(diagnostics);
    std::vector<std::string> written;
    for (const config::SeverityRule& rule : policy.rules) written.push_back(rule.glob);
    const base::GlobSet globs(std::move(written));
    Findings findings;
    for (base::Diagnostic& diagnostic : diagnostics) {
        diagnostic.severity = chosen_severity(diagnostic, policy, globs);
        if (diagnostic.severity == Severity::off) continue;
        // A stale lock is cured by baking, so it is never one to live with.
        if (diagnostic.severity > Severity::note && base::info(diagnostic.code).blame == base::Blame::asset &&
            diagnostic.code != Code::lock_outdated) {
            const formats::Baseline::key_type key{base::info(diagnostic.code).name, diagnostic.place.label,
                                                  diagnostic.subject};
            if (++findings.baseline[key] <= policy.baseline[key] || policy.excuse_all) {
                ++findings.excused;
                continue;
            }
        }
        if (policy.strict && diagnostic.severity == Severity::warning) diagnostic.severity = Severity::error;
        findings.diagnostics.push_back(std::move(diagnostic));
    }
    return findings;
}

}  // namespace atlasbake::checks
