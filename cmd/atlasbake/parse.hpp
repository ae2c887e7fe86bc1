#pragma once

#include "command.hpp"

namespace atlasbake::cli {

/// `arguments` follow the command's name. With --help among them, the result has only "help". Throws bad-usage.
Given parse(const Command& command, const std::vector<std::string>& arguments);

}  // namespace atlasbake::cli
