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

void append(Diagnostics& to, Diagnostics from) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

void put_in_order(Diagnostics& diagnostics) {
    const auto key = [](const Diagnostic& d) {
        return std::tie(d.place.label, d.place.file, d.place.line, d.place.column, d.code, d.message);
    };
    std::stable_sort(diagnostics.begin(), diagnostics.end(),
                     [&](const auto& a, const auto& b) { return key(a) < key(b); });
    const auto same = [&](const Diagnostic& a, const Diagnostic& b) { return key(a) == key(b); };
    diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end(), same), diagnostics.end());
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
