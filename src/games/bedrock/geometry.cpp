#include "games/bedrock/geometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/strings.hpp"
#include "content/simple_shapes.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Document;
using base::Json;
using base::u32;
using content::Transform;
using content::UvRect;
using content::Vector;

constexpr double max_number = 1e6;
constexpr std::uint32_t down_side = 3;

template <std::size_t Count>
std::array<double, Count> read_numbers(const Document& file, const Json& value) {
    if (file.list(&value).size() != Count)
        file.refuse(value, base::format("{} has {}; write {}", base::quote(value.key),
                                        base::counted(value.items.size(), "number"), Count));
    std::array<double, Count> numbers{};
    for (std::size_t index = 0; index < Count; ++index)
        numbers[index] = file.number(value.items[index], -max_number, max_number);
    return numbers;
}

double number_or(const Document& file, const Json* value, double absent, double least = -max_number) {
    return value != nullptr ? file.number(*value, least, max_number) : absent;
}

/// Converts a point to the block's axes. A file's x points west, and its origin is the middle of the block's bottom.
Vector to_block_axes(const Vector& point) {
    return {(8 - point[0]) / 16, point[1] / 16, (8 + point[2]) / 16};
}

/// Returns the rotation of a bone or cube, or nothing if it is not turned.
std::optional<Transform> turn_of(const Document& file, const Json& part, const Vector& default_pivot) {
    const Vector degrees = read_vector(file, part.get("rotation"));
    const Vector pivot = read_vector(file, part.get("pivot"), default_pivot);
    if (degrees == Vector{}) return std::nullopt;
    return content::rotation({-degrees[0], -degrees[1], degrees[2]}).about(to_block_axes(pivot));
}

/// Returns where a side lies in the unfolded box, in texels.
UvRect box_uv(std::uint32_t side, const Vector& size, const content::Uv& corner, bool mirror) {
    const double w = std::floor(size[0]), h = std::floor(size[1]), d = std::floor(size[2]);
    const std::array<UvRect, 6> unfolded{{{0, d, d, d + h},
                                          {d + w, d, 2 * d + w, d + h},
                                          {d + w, d, d, 0},
                                          {d + 2 * w, 0, d + w, d},
                                          {2 * d + w, d, 2 * d + 2 * w, d + h},
                                          {d, d, d + w, d + h}}};
    UvRect rect = unfolded[mirror && side < 2 ? 1 - side : side];
    if (mirror) std::swap(rect[0], rect[2]);
    for (std::size_t edge = 0; edge < rect.size(); ++edge) rect[edge] += corner[edge % 2];
    return rect;
}

UvRect face_uv(const Document& file, const Json& face, std::uint32_t side, const Vector& size) {
    const bool is_level = side / 2 == 1;
    const auto [u, v] = read_numbers<2>(file, file.need(face, "uv"));
    const auto [across, down] = face.get("uv_size") != nullptr
                                    ? read_numbers<2>(file, *face.get("uv_size"))
                                    : content::Uv{size[side < 2 ? 2 : 0], size[is_level ? 2 : 1]};
    return is_level ? UvRect{u + across, v + down, u, v} : UvRect{u, v, u + across, v + down};
}

std::uint32_t quarter_turns_of(const Document& file, const Json* degrees) {
    const double turns = number_or(file, degrees, 0) / 90;
    if (turns != std::floor(turns)) file.refuse(*degrees, "a face turns only by quarters; write 0, 90, 180 or 270");
    return u32(turns - 4 * std::floor(turns / 4));
}

class GeometryReader {
public:
    explicit GeometryReader(base::Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    Geometry read(std::span<const WrittenGeometry> lineage) {
        if (lineage[0].json->get("description") == nullptr) texture_size_ = {64, 64};
        for (const WrittenGeometry& written : lineage) add_generation(*written.file, *written.json);
        for (Bone& bone : bones_) find_parent(bone);
        for (std::uint32_t bone = 0; bone < bones_.size(); ++bone) break_cycle(bone);
        for (std::uint32_t bone = 0; bone < bones_.size(); ++bone) add_cubes(bone);
        return std::move(geometry_);
    }

private:
    struct Source {
        const Document* file = nullptr;
        const Json* json = nullptr;
    };

    struct Bone {
        std::vector<Source> sources{};  ///< an inherited bone has several, and the last overrules
        Source parent_name{};
        std::optional<std::uint32_t> parent{};
        std::optional<Transform> turn{};
    };

    void add_generation(const Document& file, const Json& json) {
        const Json* const description = json.get("description");
        const Json* const width = description != nullptr ? description->get("texture_width") : json.get("texturewidth");
        const Json* const height =
            description != nullptr ? description->get("texture_height") : json.get("textureheight");
        texture_size_ = {number_or(file, width, texture_size_[0], 1), number_or(file, height, texture_size_[1], 1)};
        const std::size_t inherited = bones_.size();
        for (const Json& bone : file.list(json.get("bones"))) add_bone(file, bone, inherited);
        for (const Json& pose : file.members(json.get("item_display_transforms"))) {
            const auto context =
                u32(std::ranges::find(content::display_contexts, pose.key) - content::display_contexts.begin());
            if (context == content::display_contexts.size()) continue;
            geometry_.display[context] = {read_vector(file, pose.get("rotation")),
                                          read_vector(file, pose.get("translation")),
                                          read_vector(file, pose.get("scale"), {1, 1, 1})};
        }
    }

    void add_bone(const Document& file, const Json& json, std::size_t inherited) {
        const Json& name = file.need(json, "name");
        auto index = geometry_.bone_named(file.string(name));
        if (index >= inherited) {
            diagnostics_.add(base::Code::loose_json, file.position(name).place(),
                             base::format("an earlier bone is named {} too; rename one", base::quote(name.text)));
        }
        if (!index || *index >= inherited) {
            if (bones_.size() == max_bones)
                file.refuse_size(json, base::format("this geometry has over {} bones; keep fewer", max_bones));
            index = u32(bones_.size());
            bones_.emplace_back();
            geometry_.bones.push_back(base::ascii_lower(name.text));
        }
        Bone& bone = bones_[*index];
        if (file.boolean(json.get("reset"), false)) bone.sources.clear();
        bone.sources.push_back({&file, &json});
        if (json.get("parent") != nullptr) bone.parent_name = {&file, json.get("parent")};
        if (const auto turn = turn_of(file, json, {})) bone.turn = turn;
        for (const char* key : {"poly_mesh", "texture_meshes"}) {
            if (json.get(key) == nullptr) continue;
            geometry_.has_mesh = true;
            diagnostics_.add(
                base::Code::not_drawn, file.position(*json.get(key)).place(),
                base::format("the {} of the bone {} is not drawn; build it from cubes", key, base::quote(name.text)));
        }
    }

    void find_parent(Bone& bone) {
        const auto [file, name] = bone.parent_name;
        if (name == nullptr || file->string(*name).empty()) return;
        bone.parent = geometry_.bone_named(name->text);
        if (bone.parent) return;
        diagnostics_.add(
            file->code, file->position(*name).place(),
            base::format(
                "this geometry has no bone {} to be the parent; {}", base::quote(name->text),
                base::Speller(name->text).among(geometry_.bones).advice("add that bone, or delete \"parent\"")));
    }

    void break_cycle(std::uint32_t index) {
        Bone& bone = bones_[index];
        std::optional<std::uint32_t> above = bone.parent;
        for (std::size_t steps = 0; above && above != index && steps < bones_.size(); ++steps)
            above = bones_[*above].parent;
        if (above != index) return;
        bone.parent.reset();
        const auto [file, name] = bone.parent_name;
        diagnostics_.add(file->code, file->position(*name).place(),
                         base::format("this makes the bone {} its own ancestor; delete \"parent\", or name another",
                                      base::quote(geometry_.bones[index])));
    }

    /// Returns the turns of a bone and its ancestors, in the order in which they apply.
    std::vector<Transform> turns_of(std::uint32_t index) const {
        std::vector<Transform> turns;
        std::size_t depth = 0;
        for (std::optional<std::uint32_t> bone = index; bone; bone = bones_[*bone].parent) {
            if (depth++ > max_ancestors) {
                const auto [file, name] = bones_[index].parent_name;
                file->refuse_size(*name, base::format("this bone has over {} ancestors; nest it less", max_ancestors));
            }
            if (const auto& turn = bones_[*bone].turn) turns.push_back(*turn);
        }
        return turns;
    }

    void add_cubes(std::uint32_t bone) {
        const std::vector<Transform> turns = turns_of(bone);
        const std::size_t first = geometry_.faces.size();
        std::uint32_t count = 0;
        for (const auto [file, json] : bones_[bone].sources) {
            for (const Json& cube : file->list(json->get("cubes"))) {
                if (++cubes_ > max_cubes)
                    file->refuse_size(cube, base::format("this geometry has over {} cubes; keep fewer", max_cubes));
                add_cube(*file, cube, *json, {{}, bone, count++});
            }
        }
        for (Face& face : std::span(geometry_.faces).subspan(first)) {
            for (const Transform& turn : turns) face.quad = content::tilted(face.quad, turn);
        }
    }

    void add_cube(const Document& file, const Json& cube, const Json& bone, Face face) {
        const auto setting = [&](const char* key) { return cube.get(key) != nullptr ? cube.get(key) : bone.get(key); };
        file.members(&cube);
        const Vector origin = read_vector(file, cube.get("origin")), size = read_vector(file, cube.get("size"));
        const double inflate = number_or(file, setting("inflate"), 0) / 16;
        const content::Box box{
            content::sum(to_block_axes({origin[0] + size[0], origin[1], origin[2]}), {1, 1, 1}, -inflate),
            content::sum(to_block_axes({origin[0], origin[1] + size[1], origin[2] + size[2]}), {1, 1, 1}, inflate)};
        const std::optional<Transform> turn = turn_of(file, cube, content::sum(origin, size, 0.5));
        const Json* const uv = cube.get("uv");
        for (std::uint32_t side = 0; side < content::side_names.size(); ++side) {
            UvRect rect{};
            std::uint32_t quarter_turns = 0;
            if (uv != nullptr && uv->is(Json::Kind::object)) {
                const Json* const own = uv->get(content::side_names[side]);
                if (own == nullptr) continue;
                rect = face_uv(file, *own, side, size);
                quarter_turns = quarter_turns_of(file, own->get("uv_rotation"));
                const Json* const instance = own->get("material_instance");
                face.instance = instance != nullptr ? file.string(*instance) : "";
            } else {
                rect = box_uv(side, size, uv != nullptr ? read_numbers<2>(file, *uv) : content::Uv{},
                              file.boolean(setting("mirror"), false));
            }
            for (std::size_t edge = 0; edge < rect.size(); ++edge) rect[edge] /= texture_size_[edge % 2];
            face.quad = content::box_side(box, side, rect, quarter_turns);
            if (turn) face.quad = content::tilted(face.quad, *turn);
            geometry_.faces.push_back(face);
        }
    }

    base::Diagnostics& diagnostics_;
    Geometry geometry_;
    std::vector<Bone> bones_;
    content::Uv texture_size_{16, 16};
    std::size_t cubes_ = 0;
};

}  // namespace

std::optional<std::uint32_t> Geometry::bone_named(std::string_view name) const {
    const auto found = std::ranges::find(bones, base::ascii_lower(name));
    return found != bones.end() ? std::optional(u32(found - bones.begin())) : std::nullopt;
}

Vector read_vector(const Document& file, const Json* value, const Vector& absent) {
    return value != nullptr ? read_numbers<3>(file, *value) : absent;
}

std::vector<WrittenGeometry> geometries_in(const Document& file) {
    std::vector<WrittenGeometry> found;
    for (const Json& json : file.list(file.root.get("minecraft:geometry"))) {
        const Json& identifier = file.need(file.need(json, "description"), "identifier");
        found.push_back({&file, &json, file.string(identifier), "", identifier.offset});
    }
    for (const Json& json : file.members(&file.root)) {
        if (!json.key.starts_with("geometry.")) continue;
        const std::size_t colon = json.key.find(":geometry.");
        found.push_back({&file, &json, json.key.substr(0, colon),
                         colon != std::string::npos ? json.key.substr(colon + 1) : "", json.key_offset});
    }
    return found;
}

Geometry read_geometry(std::span<const WrittenGeometry> lineage, base::Diagnostics& diagnostics) {
    return GeometryReader(diagnostics).read(lineage);
}

Geometry full_block(bool turns_bottom) {
    Geometry geometry{.bones = {""}, .is_cube = true};
    for (std::uint32_t side = 0; side < content::side_names.size(); ++side) {
        Face face{content::box_side({{0, 0, 0}, {1, 1, 1}}, side, {}, side == down_side && turns_bottom ? 2 : 0)};
        face.quad.cull = side;
        geometry.faces.push_back(face);
    }
    return geometry;
}

Geometry cross() {
    Geometry geometry{.bones = {""}, .has_backs = true};
    for (const content::Quad& quad : content::crossed_planes("*").quads) geometry.faces.push_back({quad});
    return geometry;
}

}  // namespace atlasbake::games::bedrock
