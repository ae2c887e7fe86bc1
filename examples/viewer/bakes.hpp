// Holds the bake on show with its filter, and reloads it when it is baked again.
#pragma once

#include <atlasbake/gl.hpp>

#include <stdexcept>
#include <string>
#include <vector>

namespace viewer {

struct Choice {
    std::size_t bake = 0, filter = 0;  ///< Both indexes wrap around.
    bool generate_mipmap = false;      ///< If true, the driver's mips replace the baked ones.
};

class Bakes {
public:
    /// Loads the chosen one of `manifests`, or throws std::runtime_error.
    Bakes(std::vector<std::string> manifests, Choice choice);

    /// Reloads if the choice or the manifest has changed, and returns whether a new atlas is on show.
    /// A bake that fails to load is reported once, and leaves the old one in place.
    bool update(Choice choice);

    const std::string& manifest() const { return manifests_[choice_.bake % manifests_.size()]; }
    const atlasbake::gl::LoadedAtlas& loaded() const { return loaded_; }
    /// Names the packs, the filter and where the mips come from.
    const std::string& description() const { return description_; }

private:
    void finish_loading();

    std::vector<std::string> manifests_;
    Choice choice_;

    atlasbake::gl::LoadedAtlas loaded_;
    std::string description_;
};

}  // namespace viewer
