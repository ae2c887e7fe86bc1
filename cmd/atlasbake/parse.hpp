#pragma once

#include "command.hpp"

namespace atlasbake::cli {

struct Invocation {
    const Command* command = nullptr;  ///< null if the line asks only for `text`
    Arguments arguments;
    std::string text;  ///< the help or the version
};

/// `words` follow the program's name. Throws bad-usage.
Invocation parse(const std::vector<Command>& commands, std::vector<std::string> words);

}  // namespace atlasbake::cli
