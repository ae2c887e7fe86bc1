#include "games/java/model.hpp"

#include <cmath>

#include "base/strings.hpp"
#include "content/names.hpp"
#include "content/simple_shapes.hpp"

namespace atlasbake::games::java {
namespace {

using base::Json;
using content::Quad, content::Shape, content::Vector;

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

double parse_angle(const JavaFile& file, const Json& json) {
    const double angle = file.number(json, -far_away, far_away);
    const bool is_fine = file.has(Rule::fine_angles);
    if (!file.has(Rule::free_rotation) && (std::abs(angle) > 45 || (!is_fine && std::fmod(angle, 22.5) != 0)))
        file.tolerate(json, base::format("pack format {} refuses the angle {}; use {}, or raise the pack's format",
                                         file.format.major, json.text,
                                         is_fine ? "one from -45 to 45" : "-45, -22.5, 0, 22.5 or 45"));
    return angle;
}

content::Transform parse_turn(const JavaFile& file, const Json& json) {
    const Vector origin = numbers_in<3>(file, file.need(json, "origin"), -far_away, far_away);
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
    const content::Transform turn = content::rotation(angles);
    return (file.boolean(json.get("rescale"), false) ? content::rescaled(turn) : turn)
        .about(content::sum({}, origin, 1.0 / 16));
}

Quad parse_face(const JavaFile& file, const Json& json, const content::Box& box, Shape& shape) {
    const std::uint32_t side = content::side_named(json.key);
    if (side == content::no_side)
        file.refuse(
            json,
            base::format(
                "{} is no side; {}", base::quote(json.key),
                base::Speller(json.key).among(content::side_names).advice("use " + base::join(content::side_names))));
    const std::string_view variable = file.string(file.need(json, "texture"));
    const std::uint32_t slot = shape.slot_of(variable.substr(variable.starts_with('#') ? 1 : 0));
    if (slot == max_variables)
        file.refuse_size(json, base::format("this model has over {} textures; split it", max_variables));
    std::optional<content::UvRect> uv;
    if (const Json* written = json.get("uv")) {
        for (double& edge : uv.emplace(numbers_in<4>(file, *written, -far_away, far_away))) edge /= 16;
    }
    const Json* const turn = json.get("rotation");
    const int degrees = turn != nullptr ? static_cast<int>(file.number(*turn, -far_away, far_away)) : 0;
    if (degrees % 90 != 0) file.refuse(*turn, "a texture turns only by quarters; write 0, 90, 180 or 270");

    Quad quad = content::box_side(box, side, uv, base::u32(degrees / 90) % 4);
    quad.slot = slot;
    if (const Json* cull = json.get("cullface")) quad.cull = content::side_named(cull->text);
    if (const Json* tint = json.get("tintindex"))
        quad.tint = static_cast<std::int32_t>(file.number(*tint, -far_away, INT32_MAX));
    return quad;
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

void add_element(const JavaFile& file, const Json& json, Shape& shape) {
    const Vector from = parse_corner(file, file.need(json, "from")), to = parse_corner(file, file.need(json, "to"));
    const auto turn =
        json.get("rotation") != nullptr ? std::optional(parse_turn(file, *json.get("rotation"))) : std::nullopt;
    const bool shade = file.boolean(json.get("shade"), json.get("shade_direction_override") == nullptr);
    const Json* const light = json.get("light_emission");
    const Json& faces = file.need(json, "faces");
    const std::size_t first = shape.quads.size();
    for (const Json& face : file.members(&faces)) {
        if (faces.get(face.key) != &face) continue;  // the last of a name counts
        Quad quad = parse_face(file, face, content::box_in_texels(from, to), shape);
        quad.shade = shade;
        quad.light = light != nullptr ? base::u8(file.number(*light, 0, 15)) : 0;
        shape.quads.push_back(turn ? content::tilted(quad, *turn) : quad);
    }
    // Equal elements are then stored once, in whatever order their faces are written.
    std::ranges::sort(std::span(shape.quads).subspan(first), {}, &Quad::box_side);
    if (shape.quads.size() == first) file.tolerate(faces, "this element has no face; give it one, or delete it");
}

Reference parse_texture(const JavaFile& file, const Json& json) {
    if (json.text.starts_with('#')) return {json.text, file.position(json)};
    if (!json.is(Json::Kind::object)) return parse_location(file, json);
    Reference sprite = parse_location(file, file.need(json, "sprite"));
    sprite.translucent = file.boolean(json.get("force_translucent"), false);
    return sprite;
}

}  // namespace

Reference parse_location(const JavaFile& file, const Json& json) {
    const std::string& name = file.string(json);
    if (!is_game_location(file.has(Rule::capitals_in_names) ? base::ascii_lower(name) : name)) {
        file.tolerate(json,
                      base::format("the game drops a file that holds a name like {}; use only a-z, 0-9, _, -, . and /",
                                   base::quote(json.text)));
    }
    return {content::with_namespace(json.text), file.position(json)};
}

ModelFile parse_model(const JavaFile& file) {
    const Json& root = file.root;
    ModelFile model{.position = file.position(root.get("textures") != nullptr ? *root.get("textures") : root)};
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
        if (type->text.find("cutout") != std::string::npos) model.alpha = content::AlphaRequest::cutout_if_clear;
        if (type->text.ends_with("translucent")) model.alpha = content::AlphaRequest::translucent_if_clear;
    }
    for (const char* key : {"loader", "fabric:type"}) {
        if (const Json* loader = root.get(key)) model.loader = {loader->text, file.position(*loader)};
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
    const auto shape = std::make_shared<Shape>();
    for (const Json& element : elements) add_element(file, element, *shape);
    model.shape = shape;
    return model;
}

}  // namespace atlasbake::games::java
