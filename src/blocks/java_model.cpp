#include "blocks/java_model.hpp"

#include <cmath>

#include "base/strings.hpp"
#include "base/texture_names.hpp"

namespace atlasbake::blocks {
namespace {

using base::Json;
using packs::Rule;

constexpr double far_away = 1e6;

template <std::size_t count>
std::array<double, count> numbers_in(const JavaFile& file, const Json& list, double least, double most) {
    if (file.list(&list).size() != count)
        file.refuse(list, base::format("{} has {}; give {}", base::quote(list.key),
                                       base::counted(list.items.size(), "number"), count));
    std::array<double, count> numbers{};
    std::ranges::transform(list.items, numbers.begin(),
                           [&](const Json& item) { return file.number(item, least, most); });
    return numbers;
}

std::uint32_t side_named(std::string_view name) {
    const auto* const found = std::ranges::find(side_names, name);
    return found != side_names.end() ? base::u32(found - side_names.begin()) : no_side;
}

double parse_angle(const JavaFile& file, const Json& json) {
    const double angle = file.number(json, -far_away, far_away);
    const bool is_fine = file.has(Rule::fine_angles);
    if (!file.has(Rule::free_rotation) && (std::abs(angle) > 45 || (!is_fine && std::fmod(angle, 22.5) != 0)))
        file.tolerate(json, base::format("pack format {} refuses the angle {}; use {}, or raise the pack's format",
                                         file.format.major, json.text,
                                         is_fine ? "one from -45 to 45" : "-45, -22.5, 0, 22.5 or 45"));
    return angle;
}

void parse_turn(const JavaFile& file, const Json& json, Box& box) {
    box.origin = numbers_in<3>(file, file.need(json, "origin"), -far_away, far_away);
    Vector angles{};
    if (json.get("axis") != nullptr || json.get("angle") != nullptr) {
        const Json& axis = file.need(json, "axis");
        const std::size_t index =
            axis.text.size() == 1 ? std::string_view("xyz").find(base::ascii_lower(axis.text)) : std::string_view::npos;
        if (index == std::string_view::npos) file.refuse(axis, "this is no axis; write x, y or z");
        angles[index] = parse_angle(file, file.need(json, "angle"));
    } else {
        if (!file.has(Rule::free_rotation))
            file.tolerate(
                json,
                base::format(
                    "pack format {} needs an \"axis\" and an \"angle\" here; give those, or raise the pack's format",
                    file.format.major));
        for (std::size_t index = 0; index < angles.size(); ++index) {
            if (const Json* angle = json.get(std::string_view("xyz").substr(index, 1)))
                angles[index] = file.number(*angle, -far_away, far_away);
        }
    }
    box.turn = file.boolean(json.get("rescale"), false) ? rescaled(rotation(angles)) : rotation(angles);
}

BoxFace parse_face(const JavaFile& file, const Json& json, Boxes& model) {
    BoxFace face{side_named(json.key)};
    if (face.side == no_side)
        file.refuse(json,
                    base::format("{} is no side; {}", base::quote(json.key),
                                 base::Speller(json.key).among(side_names).advice("use " + base::join(side_names))));
    const std::string_view variable = file.string(file.need(json, "texture"));
    face.slot = model.slot_of(variable.substr(variable.starts_with('#') ? 1 : 0));
    if (face.slot == max_variables)
        file.refuse_size(json, base::format("this model has over {} textures; split it", max_variables));
    if (const Json* uv = json.get("uv")) face.uv = numbers_in<4>(file, *uv, -far_away, far_away);
    if (const Json* cull = json.get("cullface")) face.cull = side_named(cull->text);
    if (const Json* tint = json.get("tintindex"))
        face.tint = static_cast<std::int32_t>(file.number(*tint, -far_away, INT32_MAX));
    if (const Json* turn = json.get("rotation")) {
        const auto degrees = static_cast<int>(file.number(*turn, -far_away, far_away));
        if (degrees % 90 != 0) file.refuse(*turn, "a texture turns only by quarters; write 0, 90, 180 or 270");
        face.quarter_turns = base::u32(degrees / 90) % 4;
    }
    return face;
}

Vector parse_corner(const JavaFile& file, const Json& json) {
    const Vector corner = numbers_in<3>(file, json, -far_away, far_away);
    const auto* const outside = std::ranges::find_if(corner, [](double value) { return value < -16 || value > 32; });
    if (outside != corner.end()) {
        const Json& number = json.items[base::u32(outside - corner.begin())];
        file.tolerate(number,
                      base::format("this is {}, which is out of range; write a number from -16 to 32", number.text));
    }
    return corner;
}

Box parse_box(const JavaFile& file, const Json& json, Boxes& model) {
    Box box{parse_corner(file, file.need(json, "from")), parse_corner(file, file.need(json, "to"))};
    if (const Json* turn = json.get("rotation")) parse_turn(file, *turn, box);
    box.shade = file.boolean(json.get("shade"), json.get("shade_direction_override") == nullptr);
    if (const Json* light = json.get("light_emission")) box.light = base::u32(file.number(*light, 0, 15));
    const Json& faces = file.need(json, "faces");
    for (const Json& face : file.members(&faces)) {
        if (faces.get(face.key) == &face)
            box.faces.push_back(parse_face(file, face, model));  // the last of a name counts
    }
    std::ranges::sort(box.faces, {}, &BoxFace::side);  // so that equal boxes are stored once, however they are written
    if (box.faces.empty()) file.tolerate(faces, "this element has no face; give it one, or delete it");
    return box;
}

Reference parse_texture(const JavaFile& file, const Json& json) {
    if (json.text.starts_with('#')) return {json.text, file.spot(json)};
    if (!json.is(Json::Kind::object)) return parse_location(file, json);
    Reference sprite = parse_location(file, file.need(json, "sprite"));
    sprite.translucent = file.boolean(json.get("force_translucent"), false);
    return sprite;
}

}  // namespace

Reference parse_location(const JavaFile& file, const Json& json) {
    const std::string& name = file.string(json);
    if (!base::is_game_location(file.has(Rule::capitals_in_names) ? base::ascii_lower(name) : name)) {
        file.tolerate(json,
                      base::format("the game drops a file that holds a name like {}; use only a-z, 0-9, _, -, . and /",
                                   base::quote(json.text)));
    }
    return {base::with_namespace(json.text), file.spot(json)};
}

ModelFile parse_model(const JavaFile& file) {
    const Json& root = file.root;
    ModelFile model{.spot = file.spot(root.get("textures") != nullptr ? *root.get("textures") : root)};
    if (const Json* parent = root.get("parent"); parent != nullptr && !file.string(*parent).empty())
        model.parent = parse_location(file, *parent);
    for (const Json& texture : file.members(root.get("textures")))
        model.textures[texture.key] = parse_texture(file, texture);
    if (model.textures.size() > max_variables)
        file.refuse_size(root, base::format("this model has over {} textures; split it", max_variables));
    if (const Json* occlusion = root.get("ambientocclusion")) model.occlusion = file.boolean(occlusion, true);
    for (const Json& other : file.list(root.get("overrides")))
        model.other_models.push_back(parse_location(file, file.need(other, "model")));
    if (const Json* type = root.get("render_type")) {
        if (type->text.find("cutout") != std::string::npos) model.alpha = base::AlphaWish::cutout_if_clear;
        if (type->text.ends_with("translucent")) model.alpha = base::AlphaWish::translucent_if_clear;
    }
    for (const char* key : {"loader", "fabric:type"}) {
        if (const Json* loader = root.get(key)) model.loader = {loader->text, file.spot(*loader)};
    }

    for (const Json& member : file.members(model.parent || model.loader || root.get("elements") ? nullptr : &root)) {
        const std::string meant = base::Speller(member.key).among(std::array{"parent", "elements"}).best();
        if (!meant.empty() && meant != member.key)
            file.refuse(member, base::format("the game ignores {}, so this model has no shape; did you mean {}?",
                                             base::quote(member.key), base::quote(meant)));
    }

    const auto elements = file.list(model.loader ? nullptr : root.get("elements"));
    if (elements.size() > max_boxes)
        file.refuse_size(root, base::format("this model has over {} elements; simplify it", max_boxes));
    if (elements.empty() && !(file.has(Rule::empty_elements) && root.get("elements") != nullptr)) return model;
    const auto boxes = std::make_shared<Boxes>();
    for (const Json& element : elements) boxes->boxes.push_back(parse_box(file, element, *boxes));
    model.boxes = boxes;
    return model;
}

}  // namespace atlasbake::blocks
