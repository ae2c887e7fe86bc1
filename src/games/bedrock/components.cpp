#include "games/bedrock/components.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/strings.hpp"
#include "games/bedrock/molang.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Code;
using base::Document;
using base::Json;
using content::Vector;

/// Returns the bone of this name. If there is none it only warns, since the game passes over such a name.
std::optional<std::uint32_t> find_bone(const Geometry& geometry, const std::string& name, const base::TextPosition& use,
                                       base::Diagnostics& diagnostics) {
    const auto bone = geometry.bone_named(name);
    if (!bone) {
        diagnostics.add(Code::loose_json, use.place(),
                        base::format("the geometry has no bone {}, so this has no effect; {}", base::quote(name),
                                     base::Speller(name).among(geometry.bones).advice("delete it, or add the bone")),
                        name);
    }
    return bone;
}

std::uint32_t read_side(const Document& file, const Json& name) {
    const std::uint32_t side = content::side_named(file.string(name));
    if (side == content::no_side)
        file.refuse(name, base::format("{} is no side; write one of {}", base::quote(name.text),
                                       base::join(content::side_names)));
    return side;
}

void apply_culling_rule(const Document& file, const Json& rule, Shaping& shaping, base::Diagnostics& diagnostics) {
    const Json& part = file.need(rule, "geometry_part");
    const Json& name = file.need(part, "bone");
    const std::uint32_t direction = read_side(file, file.need(rule, "direction"));
    const std::uint32_t side = part.get("face") != nullptr ? read_side(file, *part.get("face")) : content::no_side;
    const double cube = part.get("cube") != nullptr ? file.number(*part.get("cube"), 0, max_cubes) : -1;
    // This rule would apply only to some neighbours, which a quad's cull side cannot express.
    if (!file.boolean(rule.get("cull_against_full_and_opaque"), true)) return;
    shaping.joins |= rule.get("condition") != nullptr && rule.get("condition")->text.starts_with("same_");
    const auto bone = shaping.geometry->is_cube
                          ? std::nullopt
                          : find_bone(*shaping.geometry, file.string(name), file.position(name), diagnostics);
    for (std::size_t index = 0; index < shaping.culls.size(); ++index) {
        const Face& face = shaping.geometry->faces[index];
        if (face.bone == bone && (cube < 0 || face.cube == cube) &&
            (side == content::no_side || face.quad.box_side == side))
            shaping.culls[index] = direction;
    }
}

void read_culling(const BlockFile& block, const Json& identifier, Shaping& shaping) {
    const Document* const file =
        block.library.culling(block.document.string(identifier), block.document.position(identifier));
    if (file == nullptr) return;
    for (const Json& rule : file->list(file->need(file->root, "minecraft:block_culling_rules").get("rules"))) {
        block.decisions.count_steps(shaping.culls.size() / 16);
        base::attempt(block.diagnostics, [&] { apply_culling_rule(*file, rule, shaping, block.diagnostics); });
    }
}

void read_visibility(const BlockFile& block, const Json& entry, Shaping& shaping) {
    const auto bone =
        find_bone(*shaping.geometry, entry.key, {block.document.text, entry.key_offset}, block.diagnostics);
    if (!bone) return;
    const bool is_read = base::attempt(block.diagnostics, [&] {
        shaping.shown[*bone] = read_condition(block.document, entry, block.states, block.decisions, block.diagnostics);
    });
    if (is_read) return;
    shaping.shown[*bone] = never;
    shaping.why_code = base::format("the condition of its bone {} is not read", base::quote(entry.key));
}

void read_uv_lock(const BlockFile& block, const Json& lock, Shaping& shaping) {
    const Document& file = block.document;
    if (!lock.is(Json::Kind::array)) return shaping.locked.assign(shaping.locked.size(), file.boolean(&lock, false));
    for (const Json& name : lock.items) {
        if (const auto bone = find_bone(*shaping.geometry, file.string(name), file.position(name), block.diagnostics))
            shaping.locked[*bone] = true;
    }
}

}  // namespace

Shaping showing_all(const Geometry* geometry) {
    if (geometry == nullptr) return {};
    Shaping shaping{geometry, std::vector(geometry->bones.size(), always), std::vector<bool>(geometry->bones.size())};
    for (const Face& face : geometry->faces) shaping.culls.push_back(face.quad.cull);
    if (geometry->has_mesh) shaping.why_code = "its geometry has a mesh";
    return shaping;
}

Shaping read_shaping(const BlockFile& block, const Json& component) {
    const Document& file = block.document;
    const Json& identifier = component.is(Json::Kind::object) ? file.need(component, "identifier") : component;
    Shaping shaping =
        showing_all(block.library.geometry(file.string(identifier), file.position(identifier), block.is_old));
    shaping.position = file.position(identifier);
    if (shaping.geometry == nullptr) {
        shaping.why_code = base::format("the geometry {} is missing or broken", base::quote(identifier.text));
        return shaping;
    }
    block.decisions.count_steps(shaping.culls.size());
    for (const Json& entry : file.members(component.get("bone_visibility"))) read_visibility(block, entry, shaping);
    if (const Json* lock = component.get("uv_lock")) read_uv_lock(block, *lock, shaping);
    if (const Json* culling = component.get("culling")) read_culling(block, *culling, shaping);
    if (const Json* rotation = component.get("n_way_visual_rotation")) {
        shaping.why_code = "its n_way_visual_rotation is not read";
        block.diagnostics.add(Code::not_drawn, file.position(*rotation).place(),
                              "n_way_visual_rotation is not read, so the quads do not turn; let the engine turn them");
    }
    return shaping;
}

Pose read_pose(const BlockFile& block, const Json& component) {
    const Document& file = block.document;
    const Json* const angles = component.is(Json::Kind::object) ? component.get("rotation") : &component;
    const Vector degrees = read_vector(file, angles), scale = read_vector(file, component.get("scale"), {1, 1, 1}),
                 turn_pivot = read_vector(file, component.get("rotation_pivot")),
                 scale_pivot = read_vector(file, component.get("scale_pivot")),
                 shift = read_vector(file, component.get("translation"));
    const bool is_square = std::ranges::all_of(degrees, [](double angle) { return std::fmod(angle, 90) == 0; });
    if (!is_square) {
        block.diagnostics.add(Code::loose_json, file.position(*angles).place(),
                              "the game turns a block only by multiples of 90 degrees; turn a bone instead");
    }
    const content::Transform turn = content::rotation(degrees);
    return {turn.about(content::sum(content::block_centre, turn_pivot))
                .then(content::scaling(scale).about(content::sum(content::block_centre, scale_pivot)))
                .then(content::translation(shift)),
            turn, is_square && scale == Vector{1, 1, 1} && shift == Vector{} && turn_pivot == Vector{}};
}

}  // namespace atlasbake::games::bedrock
