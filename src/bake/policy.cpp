#include "bake/policy.hpp"

#include "base/json_writer.hpp"
#include "base/strings.hpp"

namespace atlasbake::bake {
namespace {

using base::Code;
using base::Json;
using base::Severity;

constexpr std::string_view baseline_format = "atlasbake-baseline";
constexpr int baseline_version = 1;

Severity chosen_severity(const base::Diagnostic& diagnostic, const Options& options) {
    const Code code = diagnostic.code;
    const bool falls_back = code == Code::missing_texture || code == Code::name_case || code == Code::bad_image ||
                            code == Code::bad_metadata || code == Code::frame_size;
    Severity severity = options.lenient && falls_back ? Severity::warning : diagnostic.severity;
    for (const SeverityRule& rule : options.severities) {
        const auto matches = [&](std::string_view text) { return base::glob_matches(rule.glob, text); };
        if (rule.code == code && (matches(diagnostic.subject) || matches(diagnostic.place.label)))
            severity = rule.severity;
    }
    return severity;
}

}  // namespace

Baseline parse_baseline(const base::Text& text) {
    const Json root = base::parse_json(text, Code::bad_config).root;
    const auto text_of = [](const Json& object, std::string_view key) {
        return object.find(key) != nullptr ? object.find(key)->text : "";
    };
    const Json* const problems = root.find("problems");
    if (text_of(root, "format") != baseline_format || base::parse_real(text_of(root, "version")) != baseline_version ||
        problems == nullptr) {
        base::fail(Code::bad_config, text.place(root.offset),
                   "this is not a baseline that this release reads; make one with check --write-baseline");
    }
    Baseline baseline;
    for (const Json& problem : problems->items) {
        baseline[{text_of(problem, "code"), text_of(problem, "file"), text_of(problem, "subject")}] +=
            base::u32(base::parse_whole(text_of(problem, "count")).value_or(1));
    }
    return baseline;
}

std::string baseline_json(const Baseline& baseline) {
    base::JsonWriter json;
    json.object([&] {
        json.field("format", baseline_format).field("version", baseline_version).key("problems").array([&] {
            for (const auto& problem : baseline) {
                json.object([&] {
                    const auto& [code, file, subject] = problem.first;
                    json.field("code", code)
                        .field("file", file)
                        .field("subject", subject)
                        .field("count", problem.second);
                });
            }
        });
    });
    return json.finish();
}

Verdict weigh(base::Diagnostics diagnostics, const Options& options, Baseline known) {
    base::put_in_order(diagnostics);
    Verdict verdict;
    for (base::Diagnostic& diagnostic : diagnostics) {
        diagnostic.severity = chosen_severity(diagnostic, options);
        if (diagnostic.severity == Severity::off) continue;
        // A stale lock is cured by baking, so it is never one to live with.
        if (diagnostic.severity > Severity::note && base::info(diagnostic.code).blame == base::Blame::asset &&
            diagnostic.code != Code::lock_outdated) {
            const Baseline::key_type key{base::info(diagnostic.code).name, diagnostic.place.label, diagnostic.subject};
            if (++verdict.found[key] <= known[key] || !options.write_baseline.empty()) {
                ++verdict.excused;
                continue;
            }
        }
        if (options.strict && diagnostic.severity == Severity::warning) diagnostic.severity = Severity::error;
        verdict.diagnostics.push_back(std::move(diagnostic));
    }
    return verdict;
}

}  // namespace atlasbake::bake
