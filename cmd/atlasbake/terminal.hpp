#pragma once

#include "base/workers.hpp"
#include "config/options.hpp"

namespace atlasbake::cli {

void print_error(std::string_view text);
/// In the form, and as fully, as the options ask.
void print_diagnostics(const base::Diagnostics& diagnostics, const config::Options& options = {});

/// A line on the terminal that appears once work has gone on for a while. The next print clears it.
base::Progress progress_line();

}  // namespace atlasbake::cli
