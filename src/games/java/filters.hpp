// The patterns with which a Minecraft pack hides files of the packs below it.
#pragma once

#include <cstdint>
#include <memory>

#include "base/diagnostics.hpp"

namespace atlasbake::games::java {

/// A regular expression as Java writes them. It may match any part of a text.
class Pattern {
public:
    /// Throws bad-pack-metadata at `place`, as `matches` does.
    Pattern(const std::string& written, base::Place place);

    /// Returns whether each text matches. Throws if one takes too much work.
    std::vector<bool> matches(const std::vector<std::string>& texts) const;

private:
    base::Place place_;
    std::uint32_t alternatives_;
    std::shared_ptr<void> compiled_;
};

struct Filter {
    Pattern space, path;
};

}  // namespace atlasbake::games::java
