// Prints diagnostics for people and for machines. Whatever a name holds, it stays text in each form.
#pragma once

#include <string>
#include <string_view>

#include "base/diagnostics.hpp"

namespace atlasbake::report {

struct TextStyle {
    bool color = false;
    bool all = false;  ///< If true, repeats are not folded.
    base::Severity least = base::Severity::note;
};

/// Prints each as `file:line:column: error: message [code]`, with the source line and a caret below.
std::string diagnostics_text(const base::Diagnostics& diagnostics, const TextStyle& style);
std::string diagnostics_json(const base::Diagnostics& diagnostics);
/// Returns SARIF 2.1.0. GitHub refuses a result without a location, so one that has no file is put on `home`.
std::string diagnostics_sarif(const base::Diagnostics& diagnostics, std::string_view version, std::string_view home);
/// Returns workflow commands, which GitHub Actions shows as annotations.
std::string diagnostics_github(const base::Diagnostics& diagnostics);

/// Returns the text of docs/reference/diagnostics.md.
std::string catalogue_markdown();

}  // namespace atlasbake::report
