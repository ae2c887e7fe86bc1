#include "base/files.hpp"
#include "base/json_writer.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/diagnostics.hpp"

namespace atlasbake::report {
namespace {

using base::cat;
using base::Diagnostic;
using base::JsonWriter;
using base::replace_all;

std::string uri_of(std::string_view file) {
    const std::string path = base::with_forward_slashes(file);
    const bool drive = path.size() > 2 && path.substr(1, 2) == ":/";
    std::string uri = path.starts_with('/') ? "file://" : drive ? "file:///" : "";
    for (const char c : path) {
        const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= '9') || c == '_' ||
                           c == '~' || (c == ':' && drive);
        uri += plain ? std::string(1, c) : '%' + base::hex(base::u8(c), 2);
    }
    return uri;
}

/// In SARIF, square brackets make a link and braces a placeholder.
void write_sarif_text(JsonWriter& json, std::string_view key, std::string_view text) {
    std::string plain;
    for (const char c : text) {
        if (c == '[' || c == ']' || c == '\\') plain += '\\';
        if (c == '{' || c == '}') plain += c;
        plain += c;
    }
    json.key(key).object([&] { json.field("text", plain); });
}

void write_sarif_driver(JsonWriter& json, std::string_view version) {
    json.field("name", "atlasbake")
        .field("version", version)
        .key("rules")
        .objects(base::catalogue().size(), [&](std::size_t index) {
            const base::CodeInfo& entry = base::catalogue()[index];
            json.field("id", entry.name);
            write_sarif_text(json, "shortDescription", entry.cause);
            write_sarif_text(json, "help", entry.cure);
            json.key("defaultConfiguration").object([&] { json.field("level", base::name_of(entry.severity)); });
        });
}

void write_sarif_result(JsonWriter& json, const Diagnostic& diagnostic, std::string_view home) {
    const base::Place& place = diagnostic.place;
    json.field("ruleId", base::info(diagnostic.code).name).field("ruleIndex", static_cast<int>(diagnostic.code));
    json.field("level", base::name_of(diagnostic.severity));
    write_sarif_text(json, "message", diagnostic.message);
    json.key("locations").objects(1, [&](int) {
        json.key("physicalLocation").object([&] {
            json.key("artifactLocation").object([&] {
                json.field("uri", uri_of(place.file.empty() ? home : place.file));
            });
            if (place.line != 0)
                json.key("region").object(
                    [&] { json.field("startLine", place.line).field("startColumn", place.column); });
        });
    });
}

std::string github_data(std::string_view text) {
    return base::printable(replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A"));
}

std::string github_property(std::string_view text) {
    return replace_all(replace_all(github_data(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

std::string diagnostics_json(const base::Diagnostics& diagnostics) {
    JsonWriter json;
    json.object([&] {
        json.key("diagnostics").objects(diagnostics.size(), [&](std::size_t index) {
            const Diagnostic& diagnostic = diagnostics[index];
            json.field("severity", base::name_of(diagnostic.severity)).field("code", base::info(diagnostic.code).name);
            json.field("file", diagnostic.place.file)
                .field("line", diagnostic.place.line)
                .field("column", diagnostic.place.column);
            json.field("message", diagnostic.message);
        });
    });
    return json.finish();
}

std::string diagnostics_sarif(const base::Diagnostics& diagnostics, std::string_view version, std::string_view home) {
    JsonWriter json(4);
    json.object([&] {
        json.field("$schema", "https://json.schemastore.org/sarif-2.1.0.json").field("version", "2.1.0");
        json.key("runs").objects(1, [&](int) {
            json.key("tool").object([&] { json.key("driver").object([&] { write_sarif_driver(json, version); }); });
            json.field("columnKind", "unicodeCodePoints");
            json.key("results").objects(diagnostics.size(),
                                        [&](std::size_t index) { write_sarif_result(json, diagnostics[index], home); });
        });
    });
    return json.finish();
}

std::string diagnostics_github(const base::Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        const base::Place& place = diagnostic.place;
        text +=
            cat("::", diagnostic.severity == base::Severity::note ? "notice" : base::name_of(diagnostic.severity), ' ');
        if (!place.file.empty()) text += cat("file=", github_property(place.file), ',');
        if (place.line != 0) text += cat("line=", place.line, ",col=", place.column, ',');
        text += cat("title=", base::info(diagnostic.code).name, "::", github_data(diagnostic.message), '\n');
    }
    return text;
}

}  // namespace atlasbake::report
