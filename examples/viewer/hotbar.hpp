// Draws a row of icons along the bottom of the window, from the second bake that `bake --icons` writes.
#pragma once

#include <atlasbake/gl.hpp>

#include <optional>
#include <string>
#include <vector>

#include "opengl.hpp"

namespace viewer {

/// Its GL objects last as long as the context.
class Hotbar {
public:
    Hotbar();

    /// Takes the icons of the first blocks from beside `manifest`. A bake that has none gets no hotbar.
    void fill(const std::string& manifest, const atlasbake::Atlas& blocks);
    void draw(int width) const;

private:
    GLuint program_;
    std::optional<atlasbake::gl::LoadedAtlas> icons_;
    std::vector<atlasbake::UvRect> slots_;
};

}  // namespace viewer
