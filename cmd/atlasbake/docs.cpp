#include "base/diagnostics.hpp"
#include "base/strings.hpp"
#include "command.hpp"
#include "report/diagnostics.hpp"

namespace atlasbake::cli {
namespace {

base::ExitStatus run_docs(const Arguments& arguments) {
    const std::map<std::string, std::string (*)()> writers{{"man", man_page},
                                                           {"bash", bash_completion},
                                                           {"zsh", zsh_completion},
                                                           {"options", options_markdown},
                                                           {"diagnostics", report::catalogue_markdown}};
    const std::string wanted = arguments.value("");
    if (!writers.contains(wanted))
        base::fail(
            base::Code::bad_usage, {},
            base::format("there is no document {}; use man, bash, zsh, options or diagnostics", base::quote(wanted)));
    print(writers.at(wanted)());
    return base::ExitStatus::done;
}

}  // namespace

Command docs_command() {
    return {"docs",
            "man|bash|zsh|options|diagnostics",
            "Print the man page, a completion script, or the list of options or of message codes.",
            1,
            1,
            {},
            {{"Complete flags in this shell", "source <(atlasbake docs bash)"}},
            run_docs};
}

}  // namespace atlasbake::cli
