// The commands, described for people and for shells.
#pragma once

#include "command.hpp"

namespace atlasbake::cli {

std::string overview_help();
std::string command_help(const Command& command);
std::string man_page();
std::string bash_completion();
std::string zsh_completion();

}  // namespace atlasbake::cli
