// Diagnostics for people and for machines. Whatever a name holds, it stays text in each form.
#pragma once

#include <string>
#include <string_view>

#include "base/diagnostics.hpp"

namespace atlasbake::report {

struct TextStyle {
    bool color = false;
    bool all = false;  ///< do not fold repeats
    base::Severity least = base::Severity::note;
};

/// `file:line:column: error: message [code]`, with the line and a caret below.
std::string diagnostics_text(const base::Diagnostics& diagnostics, const TextStyle& style);
std::string diagnostics_json(const base::Diagnostics& diagnostics);
/// SARIF 2.1.0. GitHub refuses a result without a location, so what concerns no file is put on the file `home`.
std::string diagnostics_sarif(const base::Diagnostics& diagnostics, std::string_view version, std::string_view home);
/// GitHub Actions workflow commands.
std::string diagnostics_github(const base::Diagnostics& diagnostics);

/// The catalogue as docs/diagnostics.md.
std::string catalogue_markdown();

}  // namespace atlasbake::report
