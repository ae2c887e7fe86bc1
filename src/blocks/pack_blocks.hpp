// Blocks from the packs' own files. Each kind of pack that has any has a reader.
#pragma once

#include "blocks/block.hpp"

namespace atlasbake::blocks {

struct PackReading {
    const packs::Stack& stack;
    Definitions& definitions;  ///< which gets the blocks, without ids
    base::Diagnostics& diagnostics;
    /// Whether the config supplies a name that no pack does.
    std::function<bool(const std::string&)> is_configured;
    bool thorough = false;  ///< also follow what no block needs
};

void read_java_blocks(const PackReading& reading);
void read_bedrock_blocks(const PackReading& reading);

}  // namespace atlasbake::blocks
