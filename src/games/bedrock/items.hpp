// The items of an add-on, and their icons.
#pragma once

#include <map>
#include <string>

#include "games/bedrock/bedrock.hpp"

namespace atlasbake::games::bedrock {

/// By the key of the block or item.
using Icons = std::map<std::string, content::Item>;

/// Finds the items' mistakes. If items are wanted, adds them, and each of the blocks' icons that no item replaces.
void read_items(const packs::Reading& reading, Icons icons);

}  // namespace atlasbake::games::bedrock
