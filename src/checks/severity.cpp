#include "checks/severity.hpp"

#include "base/strings.hpp"

namespace atlasbake::checks {
namespace {

using base::Code;
using base::Severity;

Severity chosen_severity(const base::Diagnostic& diagnostic, const SeverityPolicy& policy) {
    const Code code = diagnostic.code;
    const bool falls_back = code == Code::missing_texture || code == Code::name_case || code == Code::bad_image ||
                            code == Code::bad_metadata || code == Code::frame_size;
    Severity severity = policy.lenient && falls_back ? Severity::warning : diagnostic.severity;
    for (const config::SeverityRule& rule : policy.rules) {
        const auto matches = [&](std::string_view text) { return base::glob_matches(rule.glob, text); };
        if (rule.code == code && (matches(diagnostic.subject) || matches(diagnostic.place.label)))
            severity = rule.severity;
    }
    return severity;
}

}  // namespace

Findings apply_severities(base::Diagnostics diagnostics, SeverityPolicy policy) {
    base::put_in_order(diagnostics);
    Findings findings;
    for (base::Diagnostic& diagnostic : diagnostics) {
        diagnostic.severity = chosen_severity(diagnostic, policy);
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
