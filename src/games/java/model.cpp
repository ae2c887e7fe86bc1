#include "games/java/model.hpp"

#include <cmath>
#include <numbers>

#include "base/strings.hpp"
#include "content/names.hpp"
#include "content/simple_shapes.hpp"

namespace atlasbake::games::java {
namespace {

using base::Json;
using content::Quad, content::Shape, content::Vector;

std::string advice_on_side(const std::string& name) {
    return base::Speller(name).among(content::side_names).advice("use " + base::join(content::side_names));
}

double parse_angle(const JavaFile& file, const Json& json) {
    const double angle = file.number(json, -far_away, far_away);
    const bool is_fine = has_rule(file.oldest, Rule::fine_angles);
    if (!has_rule(file.oldest, Rule::free_rotation) &&
        (std::abs(angle) > 45 || (!is_fine && std::fmod(angle, 22.5) != 0)))
        file.tolerate(json, base::format("pack format {} refuses the angle {}; use {}, or raise the pack's format",
                                         file.oldest.major, json.text,
                                         is_fine ? "one from -45 to 45" : "-45, -22.5, 0, 22.5 or 45"));
    return angle;
}

content::Transform parse_turn(const JavaFile& file, const Json& json) {
    const Vector origin = numbers_in<3>(file, file.need(json, "origin"));
    Vector angles{};
    const bool rescales = file.boolean(json.get("rescale"), false);
    content::Transform stretch;
    if (json.get("axis") != nullptr || json.get("angle") != nullptr) {
        const Json& axis = file.need(json, "axis");
        const std::size_t index =
            axis.text.size() == 1 ? std::string_view("xyz").find(base::ascii_lower(axis.text)) : std::string_view::npos;
        if (index == std::string_view::npos) file.refuse(axis, "this is no axis; write x, y or z");
        angles[index] = parse_angle(file, file.need(json, "angle"));
        Vector factors{std::numbers::sqrt2, std::numbers::sqrt2, std::numbers::sqrt2};
        factors[index] = 1;
        if (rescales && angles[index] == 0 && file.has(Rule::quirky_rescale)) stretch = content::scaling(factors);
    } else {
        if (json.get("x") == nullptr && json.get("y") == nullptr && json.get("z") == nullptr)
            file.tolerate(json, R"(this rotation has no angle; give it an "axis" and an "angle", or delete it)");
        else if (!has_rule(file.oldest, Rule::free_rotation))
            file.tolerate(
                json,
                base::format(
                    "pack format {} needs an \"axis\" and an \"angle\" here; give those, or raise the pack's format",
                    file.oldest.major));
        for (std::size_t index = 0; index < angles.size(); ++index) {
            if (const Json* angle = json.get(std::string_view("xyz").substr(index, 1)))
                angles[index] = file.number(*angle, -far_away, far_away);
        }
    }
    const content::Transform turn = content::rotation(angles);
    return (rescales ? stretch.then(content::rescaled(turn)) : turn).about(content::sum({}, origin, 1.0 / 16));
}

Quad parse_face(const JavaFile& file, const Json& json, const content::Box& box, Shape& shape) {
    const std::uint32_t side = content::side_named(json.key);
    if (side == content::no_side)
        file.refuse(json, base::format("{} is no side; {}", base::quote(json.key), advice_on_side(json.key)));
    const std::string_view variable = file.string(file.need(json, "texture"));
    const std::uint32_t slot = shape.slot_of(variable.substr(variable.starts_with('#') ? 1 : 0));
    if (slot == max_variables)
        file.refuse_size(json, base::format("this model has over {} textures; split it", max_variables));
    std::optional<content::UvRect> uv;
    if (const Json* written = json.get("uv")) {
        uv = numbers_in<4>(file, *written);
        for (double& edge : *uv) edge /= 16;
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
    const Vector corner = numbers_in<3>(file, json);
    const auto* const outside = std::ranges::find_if(corner, [](double value) { return value < -16 || value > 32; });
    if (outside != corner.end()) {
        const Json& number = json.items[base::u32(outside - corner.begin())];
        file.tolerate(number,
                      base::format("this is {}, which is out of range; write a number from -16 to 32", number.text));
    }
    return corner;
}

void check_face(const JavaFile& file, const Json& face, const Quad& quad) {
    const Json* const cull = face.get("cullface");
    if (cull != nullptr && !cull->text.empty() && quad.cull == content::no_side) {
        const std::string cure = cull->text == "top"      ? "write 'up'"
                                 : cull->text == "bottom" ? "write 'down'"
                                                          : advice_on_side(cull->text);
        // The game ships one such face, and nobody can mend that.
        file.diagnostics.add(
            file.is_the_games ? base::Severity::note : base::Severity::warning, base::Code::model_flaw,
            file.position(*cull).place(),
            base::format("{} is no side, so this face is never culled; {}", base::quote(cull->text), cure));
    }
    // Editors leave small overshoots, which no texel's centre reaches.
    constexpr double slack = 0.25 / 16;
    const auto is_outside = [](const content::Uv& uv) {
        return std::min(uv[0], uv[1]) < -slack || std::max(uv[0], uv[1]) > 1 + slack;
    };
    if (std::ranges::none_of(quad.uvs, is_outside) || content::finished({quad}).empty()) return;
    const Json* const uv = face.get("uv");
    file.flag(base::Code::model_flaw, (uv != nullptr ? *uv : face).offset,
              uv != nullptr ? "this uv leaves 0 to 16, so the face shows the textures beside its own in the atlas; "
                              "keep it within 0 to 16, whatever the image's size"
                            : "this face reaches out of the block and has no uv, so it shows the textures beside its "
                              "own in the atlas; give it a uv within 0 to 16");
}

/// Applies the colour, light and occlusion that Forge and NeoForge let an element or a face give its quads.
void apply_face_data(const JavaFile& file, const Json& owner, Quad& quad, std::vector<content::Tint>& colors) {
    const Json* const data =
        owner.get("neoforge_data") != nullptr ? owner.get("neoforge_data") : owner.get("forge_data");
    if (data == nullptr) return;
    if (const Json* light = data->get("block_light")) quad.light = base::u8(file.number(*light, 0, 15));
    quad.occlusion = file.boolean(data->get("ambient_occlusion"), quad.occlusion);
    const Json* const color = data->get("color");
    if (color == nullptr) return;
    const auto argb = color->is(Json::Kind::string)
                          ? base::parse_whole(color->text.substr(color->text.starts_with("0x") ? 2 : 0), 16)
                          : static_cast<std::int64_t>(file.number(*color, INT32_MIN, UINT32_MAX));
    if (!argb) file.refuse(*color, "this is no colour; write eight hex digits, with alpha first");
    quad.tint = first_color_index + static_cast<std::int32_t>(colors.size());
    colors.push_back({quad.tint, content::TintKind::constant, content::rgb(base::u32(*argb))});
    colors.back().color[3] = base::u8(*argb >> 24);
}

void add_element(const JavaFile& file, const Json& json, Shape& shape, ModelFile& model) {
    const Vector from = parse_corner(file, file.need(json, "from")), to = parse_corner(file, file.need(json, "to"));
    const auto turn =
        json.get("rotation") != nullptr ? std::optional(parse_turn(file, *json.get("rotation"))) : std::nullopt;
    const bool shade = file.boolean(json.get("shade"), json.get("shade_direction_override") == nullptr);
    const Json* const light = json.get("light_emission");
    const Json& faces = file.need(json, "faces");
    const std::size_t first = shape.quads.size();
    for (const Json& face : file.members(&faces)) {
        if (faces.get(face.key) != &face) continue;  // of two faces for one side, the last counts
        Quad quad = parse_face(file, face, content::box_in_texels(from, to), shape);
        quad.shade = shade;
        quad.light = light != nullptr ? base::u8(file.number(*light, 0, 15)) : 0;
        for (const Json* owner : {&json, &face}) apply_face_data(file, *owner, quad, model.colors);
        if (quad.slot == model.first_faces.size())
            model.first_faces.push_back(file.position(file.need(face, "texture")));
        if (file.thorough) check_face(file, face, quad);
        shape.quads.push_back(turn ? content::tilted(quad, *turn) : quad);
    }
    // Equal elements are then stored once, in whatever order their faces are written.
    std::ranges::sort(std::span(shape.quads).subspan(first), {}, &Quad::box_side);
    if (shape.quads.size() == first) file.tolerate(faces, "this element has no face; give it one, or delete it");
}

Loader parse_loader(const JavaFile& file, const Json& root, const Json& name) {
    Loader loader{.name = {name.text, file.position(name)}};
    const auto is = [&](std::string_view kind) {
        return name.text == base::format("forge:{}", kind) || name.text == base::format("neoforge:{}", kind);
    };
    const auto add_child = [&](const Json& child) {
        loader.children.emplace_back(child.key, std::make_shared<ModelFile>(parse_model(file, child)));
    };
    if (name.text.ends_with(":empty")) {
        loader.kind = Loader::Kind::empty;
    } else if (is("item_layers") || is("item-layers")) {
        loader.kind = Loader::Kind::layers;
    } else if (is("composite")) {
        loader.kind = Loader::Kind::composite;
        std::ranges::for_each(file.members(root.get(root.get("children") != nullptr ? "children" : "parts")),
                              add_child);
    } else if (is("separate_transforms") || is("separate-perspective")) {
        loader.kind = Loader::Kind::separate_transforms;
        add_child(file.need(root, "base"));
        if (const Json* gui = member_of(root, "perspectives").get("gui")) add_child(*gui);
    } else if (is("obj")) {
        loader.kind = Loader::Kind::obj;
        loader.obj = parse_location(file, file.need(root, "model"));
        if (const Json* materials = root.get("mtl_override"))
            loader.materials = parse_location(file, *materials).target;
        loader.flip_v = file.boolean(root.get("flip_v"), file.boolean(root.get("flip-v"), false));
        loader.culls = file.boolean(root.get("automatic_culling"), true);
        loader.shades = file.boolean(root.get("shade_quads"), true);
    }
    return loader;
}

Override parse_override(const JavaFile& file, const Json& json) {
    // Every property of a fresh item is 0, except the light block's level, which is 1.
    const auto is_reached = [](const Json& test) { return test.number().value_or(1) <= (test.key == "level" ? 1 : 0); };
    return {parse_location(file, file.need(json, "model")),
            std::ranges::all_of(file.members(json.get("predicate")), is_reached)};
}

void refuse_misspelt_keys(const JavaFile& file, const Json& root) {
    for (const Json& member : file.members(&root)) {
        const std::string meant = base::Speller(member.key).among(std::array{"parent", "elements"}).best();
        if (!meant.empty() && meant != member.key)
            file.refuse(member, base::format("the game ignores {}, so this model has no shape; did you mean {}?",
                                             base::quote(member.key), base::quote(meant)));
    }
}

Reference parse_texture(const JavaFile& file, const Json& json) {
    if (json.text.starts_with('#')) return {json.text, file.position(json)};
    if (!json.is(Json::Kind::object)) return parse_location(file, json);
    if (!has_rule(file.oldest, Rule::texture_objects))
        file.tolerate(json, base::format("pack format {} takes only a name here; write {}, or raise the pack's format",
                                         file.oldest.major, base::quote(file.need(json, "sprite").text)));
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

ModelFile parse_model(const JavaFile& file, const Json& root) {
    ModelFile model{.position = file.position(root.get("textures") != nullptr ? *root.get("textures") : root)};
    if (const Json* parent = root.get("parent"); parent != nullptr && !file.string(*parent).empty())
        model.parent = parse_location(file, *parent);
    for (const Json& texture : file.members(root.get("textures")))
        model.textures[texture.key] = parse_texture(file, texture);
    if (model.textures.size() > max_variables)
        file.refuse_size(root, base::format("this model has over {} textures; split it", max_variables));
    if (const Json* occlusion = root.get("ambientocclusion")) model.occlusion = file.boolean(occlusion, true);
    for (const Json& other : file.list(root.get("overrides"))) model.overrides.push_back(parse_override(file, other));
    if (!model.overrides.empty() && has_rule(file.oldest, Rule::item_definitions))
        file.flag(base::Code::dead_item, root.get("overrides")->key_offset,
                  "since 1.21.4 the game ignores overrides; choose among the models in the item's file in items/, and "
                  "delete them here");
    if (const Json* light = root.get("gui_light")) model.front_lit = light->text == "front";
    if (const Json* display = root.get("display"))
        model.display = std::make_shared<Displays>(parse_displays(file, *display));
    if (const Json* transform = root.get("transform"); transform != nullptr && transform->is(Json::Kind::object))
        model.transform = parse_transform(file, *transform, {1, 1, 1});
    for (const Json& shown : file.members(root.get("visibility")))
        model.visibility[shown.key] = file.boolean(&shown, true);
    if (const Json* type = root.get("render_type")) {
        constexpr std::array<std::string_view, 6> types{"solid",       "cutout",  "cutout_mipped", "cutout_mipped_all",
                                                        "translucent", "tripwire"};
        const std::string name = content::with_namespace(type->text), plain = name.substr(name.find(':') + 1);
        if (name.starts_with("minecraft:") && std::ranges::count(types, plain) == 0)
            file.flag(base::Code::model_flaw, type->offset,
                      base::format("{} is no render_type; {}", base::quote(type->text),
                                   base::Speller(plain).among(types).advice("use one of " + base::join(types))));
        if (type->text.find("cutout") != std::string::npos) model.alpha = content::AlphaRequest::cutout_if_clear;
        if (type->text.ends_with("translucent")) model.alpha = content::AlphaRequest::translucent_if_clear;
    }
    for (const char* key : {"loader", "fabric:type"}) {
        if (const Json* loader = root.get(key))
            model.loader = std::make_shared<Loader>(parse_loader(file, root, *loader));
    }

    if (!model.parent && !model.loader && root.get("elements") == nullptr) refuse_misspelt_keys(file, root);

    const auto elements = file.list(model.loader ? nullptr : root.get("elements"));
    if (elements.size() > max_boxes)
        file.refuse_size(root, base::format("this model has over {} elements; simplify it", max_boxes));
    if (elements.empty() && !(file.has(Rule::empty_elements) && root.get("elements") != nullptr)) return model;
    const auto shape = std::make_shared<Shape>();
    for (const Json& element : elements) add_element(file, element, *shape, model);
    model.shape = shape;
    return model;
}

}  // namespace atlasbake::games::java
