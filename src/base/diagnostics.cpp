#include "base/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <tuple>

#include "base/files.hpp"

namespace atlasbake::base {

std::span<const CodeInfo> catalogue() {
#define ATLASBAKE_DESCRIBE(identifier, name, severity, blame, cause, cure) \
    {name, Severity::severity, Blame::blame, cause, cure},
    static constexpr CodeInfo entries[] = {ATLASBAKE_CATALOGUE(ATLASBAKE_DESCRIBE)};
#undef ATLASBAKE_DESCRIBE
    return entries;
}

std::string_view name_of(Severity severity) {
    constexpr std::array<std::string_view, 4> names{"off", "note", "warning", "error"};
    return names[static_cast<std::size_t>(severity)];
}

Place place_of_file(const std::string& path) {
    return {path, std::string(file_name(path))};
}

void Diagnostics::add(Diagnostic diagnostic) {
    if (!context.subject.empty()) diagnostic.subject = context.subject;
    if (!context.block.empty()) diagnostic.block = context.block;
    diagnostic.severity = std::min(diagnostic.severity, context.ceiling);
    for (const auto& [code, ceiling] : context.code_ceilings) {
        if (code == diagnostic.code) diagnostic.severity = std::min(diagnostic.severity, ceiling);
    }
    if (diagnostic.severity != Severity::off) list_.push_back(std::move(diagnostic));
}

void Diagnostics::add(Code code, Place place, std::string message, std::string subject) {
    add({code, std::move(place), std::move(message), std::move(subject)});
}

void Diagnostics::add(Severity severity, Code code, Place place, std::string message, std::string subject) {
    add({severity, code, std::move(place), std::move(message), std::move(subject)});
}

void Diagnostics::append(const Diagnostics& others) {
    for (const Diagnostic& diagnostic : others) add(diagnostic);
}

std::size_t count(const Diagnostics& diagnostics, Severity severity) {
    std::size_t total = 0;
    for (const Diagnostic& diagnostic : diagnostics) total += diagnostic.severity == severity ? 1 : 0;
    return total;
}

ExitStatus exit_status(const Diagnostics& diagnostics) {
    ExitStatus worst = ExitStatus::done;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity != Severity::error) continue;
        const Blame blame = info(diagnostic.code).blame;
        worst = std::max(worst, blame == Blame::system  ? ExitStatus::system_failed
                                : blame == Blame::usage ? ExitStatus::wrong_usage
                                                        : ExitStatus::asset_errors);
    }
    return worst;
}

void fail(Code code, Place place, std::string message) {
    throw Failure({code, std::move(place), std::move(message)});
}

void stop_bake(Code code, Place place, std::string message) {
    Diagnostic cause(code, std::move(place), std::move(message));
    cause.stops_bake = true;
    throw Failure(std::move(cause));
}

}  // namespace atlasbake::base
