#include "games/java/obj.hpp"

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>

#include "base/files.hpp"

namespace atlasbake::games::java {
namespace {

/// Returns the side of the block that the quad lies in, if any.
std::uint32_t boundary_of(const content::Quad& quad) {
    for (std::uint32_t side = 0; side < 6; ++side) {
        const auto is_on_side = [&](const content::Vector& point) {
            return std::abs(point[side / 2] - (side % 2 == 0 ? 1 : 0)) < 1e-4;
        };
        if (std::ranges::all_of(quad.positions, is_on_side)) return side;
    }
    return content::no_side;
}

/// Returns false if the corner names a vertex that the file lacks.
bool set_corner(const tinyobj::attrib_t& points, tinyobj::index_t index, bool flip_v, content::Vector& position,
                content::Uv& uv) {
    const auto vertex = static_cast<std::size_t>(index.vertex_index),
               texel = static_cast<std::size_t>(index.texcoord_index);
    if (vertex >= points.vertices.size() / 3) return false;
    std::copy_n(&points.vertices[3 * vertex], 3, position.begin());
    if (texel < points.texcoords.size() / 2) std::copy_n(&points.texcoords[2 * texel], 2, uv.begin());
    if (flip_v) uv[1] = 1 - uv[1];
    return std::ranges::all_of(std::array{position[0], position[1], position[2], uv[0], uv[1]},
                               [](double number) { return std::abs(number) < far_away; });
}

}  // namespace

std::string material_library_of(std::string_view obj, std::string_view obj_location) {
    constexpr std::string_view keyword = "mtllib ";
    for (const std::string_view line : base::split(obj, '\n')) {
        if (!line.starts_with(keyword)) continue;
        const std::string_view name = base::trim(line.substr(keyword.size()));
        return name.find(':') != std::string_view::npos ? std::string(name)
                                                        : base::join_path(base::parent_of(obj_location), name);
    }
    return "";
}

content::Shape parse_obj(const base::Text& obj, std::string_view materials, const Loader& loader,
                         const std::function<bool(const std::string&)>& is_visible) {
    tinyobj::ObjReaderConfig config;
    config.triangulate = false;
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(std::string(obj.content()), std::string(materials), config))
        base::fail(base::Code::bad_model, obj.file(),
                   base::format("this OBJ file cannot be read ({}); export it again", base::trim(reader.Error())));
    content::Shape shape;
    for (const tinyobj::shape_t& object : reader.GetShapes()) {
        if (!is_visible(object.name)) continue;
        const tinyobj::mesh_t& mesh = object.mesh;
        for (std::size_t face = 0, first = 0; face < mesh.num_face_vertices.size(); ++face) {
            const auto material = static_cast<std::size_t>(mesh.material_ids[face]);
            const std::string texture =
                material < reader.GetMaterials().size() ? reader.GetMaterials()[material].diffuse_texname : "";
            const std::size_t corners = mesh.num_face_vertices[face];
            // A face of more than four corners becomes a fan.
            for (std::size_t second = 1; second + 1 < corners; second += 2) {
                content::Quad quad{.slot = shape.slot_of(texture.empty() ? "#particle" : texture),
                                   .shade = loader.shades,
                                   .is_tilted = true};
                for (std::size_t corner = 0; corner < 4; ++corner) {
                    const std::size_t index = first + (corner == 0 ? 0 : std::min(second + corner - 1, corners - 1));
                    if (!set_corner(reader.GetAttrib(), mesh.indices[index], loader.flip_v, quad.positions[corner],
                                    quad.uvs[corner]))
                        base::fail(base::Code::bad_model, obj.file(),
                                   "a face names a vertex that is missing or out of range; export the file again");
                }
                if (loader.culls) quad.cull = boundary_of(quad);
                shape.quads.push_back(quad);
            }
            first += corners;
        }
    }
    return shape;
}

}  // namespace atlasbake::games::java
