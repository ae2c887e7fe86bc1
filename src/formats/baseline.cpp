#include "formats/baseline.hpp"

#include "base/json_reader.hpp"
#include "base/json_writer.hpp"
#include "base/strings.hpp"

namespace atlasbake::formats {

using base::Code;
using base::Json;

constexpr int baseline_version = 1;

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
    base::JsonValue problems = base::JsonValue::array();
    for (const auto& [problem, count] : baseline) {
        const auto& [code, file, subject] = problem;
        problems.push_back({{"code", code}, {"file", file}, {"subject", subject}, {"count", count}});
    }
    return base::json_document({{"format", baseline_format}, {"version", baseline_version}, {"problems", problems}});
}

}  // namespace atlasbake::formats
