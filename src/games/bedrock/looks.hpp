// One set of a block's components, as a mesh.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "games/bedrock/components.hpp"
#include "games/bedrock/materials.hpp"

namespace atlasbake::games::bedrock {

/// The components that decide how a block looks in one state. None is null.
struct Look {
    const Shaping* shaping = nullptr;
    const Materials* materials = nullptr;
    const Pose* pose = nullptr;
    bool emits_light = false;
};

/// Makes the meshes of one block. The components must outlive it.
class MeshMaker {
public:
    MeshMaker(const packs::Reading& reading, std::string block) : reading_(reading), block_(std::move(block)) {}

    /// Returns the index of the mesh that shows the chosen bones.
    std::uint32_t make(const Look& look, const std::vector<bool>& bones);

private:
    content::TextureRef texture_of(const Material* material, const Look& look, const Face& face);

    const packs::Reading& reading_;
    std::string block_;
    std::map<std::pair<const Materials*, const Material*>, content::TextureRef> textures_;
    bool has_reported_size_ = false;
};

}  // namespace atlasbake::games::bedrock
