// The commands, described for people and for shells.
#pragma once

#include "command.hpp"

namespace atlasbake::cli {

inline constexpr std::string_view purpose = "bake texture packs into a mipmapped atlas for a block game";

/// What follows the list of commands, or of flags, in --help.
std::string overview_footer();
std::string command_footer(const Command& command);
std::string man_page();
std::string bash_completion();
std::string zsh_completion();

}  // namespace atlasbake::cli
