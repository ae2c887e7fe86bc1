#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/files.hpp"
#include "base/json_writer.hpp"
#include "base/native_path.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/diagnostics.hpp"

namespace atlasbake::report {
namespace {

using base::Diagnostic;
using base::JsonValue;
using base::replace_all;

/// Returns a file's path from the repository's root, which annotations need. A file outside it keeps the path that was
/// given.
std::string in_repository(const std::string& file) {
    static const std::filesystem::path root = [] {
        for (std::string folder = base::real_path("."); folder != base::parent_of(folder);
             folder = base::parent_of(folder)) {
            if (base::exists(base::join_path(folder, ".git"))) return base::native_path(folder);
        }
        return base::native_path(base::real_path("."));
    }();
    std::error_code ignored;
    const std::u8string inside = std::filesystem::absolute(base::native_path(file), ignored)
                                     .lexically_normal()
                                     .lexically_relative(root)
                                     .generic_u8string();
    return inside.empty() || inside.starts_with(u8"..") ? base::with_forward_slashes(file)
                                                        : std::string(inside.begin(), inside.end());
}

std::string uri_of(std::string_view file) {
    const std::string path = in_repository(std::string(file));
    const bool drive = path.size() > 2 && path.substr(1, 2) == ":/";
    std::string uri = path.starts_with('/') ? "file://" : drive ? "file:///" : "";
    for (const char c : path) {
        const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= '9') || c == '_' ||
                           c == '~' || (c == ':' && drive);
        uri += plain ? std::string(1, c) : '%' + base::format("{:02x}", base::u8(c));
    }
    return uri;
}

/// Returns a SARIF message. It escapes square brackets, which would make a link, and braces, which would make a
/// placeholder.
JsonValue sarif_text(std::string_view text) {
    std::string plain;
    for (const char c : text) {
        if (c == '[' || c == ']' || c == '\\') plain += '\\';
        if (c == '{' || c == '}') plain += c;
        plain += c;
    }
    return {{"text", plain}};
}

JsonValue sarif_rule(const base::CodeInfo& entry) {
    return {{"id", entry.name},
            {"shortDescription", sarif_text(entry.cause)},
            {"help", sarif_text(entry.cure)},
            {"defaultConfiguration", {{"level", base::name_of(entry.severity)}}}};
}

JsonValue sarif_result(const Diagnostic& diagnostic, std::string_view home) {
    const base::Place& place = diagnostic.place;
    JsonValue location{{"artifactLocation", {{"uri", uri_of(place.file.empty() ? home : place.file)}}}};
    if (place.line != 0) location["region"] = {{"startLine", place.line}, {"startColumn", place.column}};
    return {{"ruleId", base::info(diagnostic.code).name},
            {"ruleIndex", static_cast<int>(diagnostic.code)},
            {"level", base::name_of(diagnostic.severity)},
            {"message", sarif_text(diagnostic.message)},
            {"locations", JsonValue::array({{{"physicalLocation", location}}})}};
}

std::string github_data(std::string_view text) {
    return base::printable(replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A"));
}

std::string github_property(std::string_view text) {
    return replace_all(replace_all(github_data(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

std::string diagnostics_json(const base::Diagnostics& diagnostics) {
    JsonValue list = JsonValue::array();
    for (const Diagnostic& diagnostic : diagnostics) {
        list.push_back({{"severity", base::name_of(diagnostic.severity)},
                        {"code", base::info(diagnostic.code).name},
                        {"file", diagnostic.place.file},
                        {"line", diagnostic.place.line},
                        {"column", diagnostic.place.column},
                        {"message", diagnostic.message}});
    }
    return base::json_document({{"diagnostics", std::move(list)}});
}

std::string diagnostics_sarif(const base::Diagnostics& diagnostics, std::string_view version, std::string_view home) {
    JsonValue driver{{"name", "atlasbake"}, {"version", version}};
    for (const base::CodeInfo& entry : base::catalogue()) driver["rules"].push_back(sarif_rule(entry));
    JsonValue run{{"tool", {{"driver", driver}}}, {"columnKind", "unicodeCodePoints"}, {"results", JsonValue::array()}};
    for (const Diagnostic& diagnostic : diagnostics) run["results"].push_back(sarif_result(diagnostic, home));
    return base::json_document({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                                {"version", "2.1.0"},
                                {"runs", JsonValue::array({std::move(run)})}});
}

std::string diagnostics_github(const base::Diagnostics& diagnostics) {
    // GitHub shows only the first few annotations, so the gravest come first, and each kind of note gets one.
    std::vector<Diagnostic> ordered(diagnostics.begin(), diagnostics.end());
    std::ranges::stable_sort(ordered, std::greater(), &Diagnostic::severity);
    std::map<base::Code, std::size_t> notes;
    for (const Diagnostic& diagnostic : ordered)
        notes[diagnostic.code] += diagnostic.severity == base::Severity::note ? 1 : 0;
    std::string text;
    for (const Diagnostic& diagnostic : ordered) {
        const std::size_t alike =
            diagnostic.severity == base::Severity::note ? std::exchange(notes[diagnostic.code], 0) : 1;
        if (alike == 0) continue;
        const std::string more =
            alike > 1 ? base::format(" ({} more of this kind; atlasbake check -v lists them)", alike - 1) : "";
        const base::Place& place = diagnostic.place;
        text += base::format(
            "::{} ", diagnostic.severity == base::Severity::note ? "notice" : base::name_of(diagnostic.severity));
        if (!place.file.empty()) text += base::format("file={},", github_property(in_repository(place.file)));
        if (place.line != 0) text += base::format("line={},col={},", place.line, place.column);
        text +=
            base::format("title={}::{}\n", base::info(diagnostic.code).name, github_data(diagnostic.message + more));
    }
    return text;
}

}  // namespace atlasbake::report
