#include "hotbar.hpp"

#include <cstdio>
#include <filesystem>
#include <utility>

#include "renderer.hpp"

namespace viewer {
namespace {

constexpr std::size_t most_slots = 9;
constexpr int margin = 6;

constexpr const char* slot_vertex = R"(
out vec2 corner;

void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
})";

constexpr const char* slot_fragment = R"(
uniform sampler2DArray icons;
uniform vec4 rect;  // the bottom left corner, then the top right
uniform float page;
uniform float inset;
in vec2 corner;
out vec4 color;

void main() {
    vec2 at = (corner - inset) / (1.0 - 2.0 * inset);
    vec4 icon = textureLod(icons, vec3(mix(rect.xy, rect.zw, at), page), 0.0);
    float cover = at == clamp(at, 0.0, 1.0) ? icon.a : 0.0;
    color = vec4(mix(vec3(0.16, 0.17, 0.2), icon.rgb, cover), 1.0);
})";

}  // namespace

Hotbar::Hotbar() : program_(make_program(slot_vertex, slot_fragment)) {}

void Hotbar::fill(const std::string& manifest, const atlasbake::Atlas& blocks) {
    slots_.clear();
    const std::filesystem::path path = std::filesystem::path(manifest).replace_extension(".icons.atlas");
    if (!std::filesystem::exists(path)) return;
    auto loaded = atlasbake::gl::load(path.string(), glfwGetProcAddress);
    if (!loaded) {
        std::fprintf(stderr, "%s\n", loaded.error().message.c_str());
        return;
    }
    const atlasbake::Atlas& icons = icons_.emplace(*std::move(loaded)).atlas();
    for (std::uint32_t index = 0; index < blocks.block_count() && slots_.size() < most_slots; ++index) {
        const atlasbake::Block block = blocks.block_at(index);
        const std::string_view key = block.key.empty() ? block.name : block.key;
        if (icons.contains(key)) slots_.push_back(icons.uv(key));
    }
}

void Hotbar::draw(int width) const {
    if (slots_.empty()) return;
    const atlasbake::Layout& layout = icons_->atlas().layout();
    const int side = int(layout.tile_width) + 2 * margin, stride = side + margin;
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program_, name); };
    glUseProgram(program_);
    glDisable(GL_DEPTH_TEST);
    glBindTexture(GL_TEXTURE_2D_ARRAY, icons_->texture());
    glUniform1f(uniform("inset"), float(margin) / float(side));
    int left = (width + margin - int(slots_.size()) * stride) / 2;
    for (const atlasbake::UvRect& uv : slots_) {
        const bool is_upright = layout.origin == atlasbake::Origin::bottom_left;
        glUniform4f(uniform("rect"), uv.u0, is_upright ? uv.v0 : uv.v1, uv.u1, is_upright ? uv.v1 : uv.v0);
        glUniform1f(uniform("page"), float(uv.page));
        glViewport(std::exchange(left, left + stride), 2 * margin, side, side);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}

}  // namespace viewer
