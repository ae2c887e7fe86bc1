#include <chrono>
#include <cstdlib>

#include "base/platform.hpp"
#include "base/strings.hpp"
#include "command.hpp"
#include "report/diagnostics.hpp"

namespace atlasbake::cli {
namespace {

bool progress_shown = false;

void write(std::FILE* stream, std::string_view text) {
    if (std::exchange(progress_shown, false)) std::fputs("\r\x1B[K", stderr);
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

bool wants_color() {
    const char* const refusal = std::getenv("NO_COLOR");
    return (refusal == nullptr || *refusal == '\0') && base::is_terminal(stderr);
}

std::string_view main_input(const config::Options& options) {
    if (!options.config.empty()) return options.config;
    if (!options.definitions.empty()) return options.definitions[0];
    return options.packs.empty() ? config::default_config : options.packs[0];
}

}  // namespace

void print(std::string_view text) {
    write(stdout, text);
}

void print_error(std::string_view text) {
    write(stderr, text);
}

void print_diagnostics(const base::Diagnostics& diagnostics, const config::Options& options) {
    if (options.report == "json") return print(report::diagnostics_json(diagnostics));
    if (options.report == "sarif")
        return print(report::diagnostics_sarif(diagnostics, ATLASBAKE_VERSION, main_input(options)));
    if (options.report == "github") return print(report::diagnostics_github(diagnostics));
    print_error(report::diagnostics_text(
        diagnostics, {wants_color(), options.verbose, options.quiet ? base::Severity::error : base::Severity::note}));
}

base::Progress progress_line() {
    using namespace std::chrono_literals;
    using Clock = std::chrono::steady_clock;
    if (!base::is_terminal(stderr)) return {};
    return [due = Clock::now() + 400ms](std::string_view activity, std::size_t done, std::size_t total) mutable {
        if (Clock::now() < due) return;
        due = Clock::now() + 100ms;
        constexpr std::size_t width = 24;
        print_error(base::format("{} [{:{}}] {}%", activity, std::string(width * done / total, '#'), width,
                                 100 * done / total));
        progress_shown = true;
    };
}

}  // namespace atlasbake::cli
