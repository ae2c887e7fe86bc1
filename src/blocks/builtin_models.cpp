// The shapes that need no file: the commonest parents of Java's models, and the models that definitions name.
#include "base/strings.hpp"
#include "blocks/java_model.hpp"

namespace atlasbake::blocks {
namespace {

/// A variable for each side, in the order of side_names. An empty one leaves the face out.
using Skin = std::array<std::string_view, 6>;

struct Plain {
    Vector from, to;
    Skin skin;
};

constexpr Vector low{0, 0, 0}, high{16, 16, 16};

/// A face on the block's boundary is hidden by the neighbour there.
Boxes plain_boxes(std::initializer_list<Plain> list) {
    Boxes model;
    for (const auto& [from, to, skin] : list) {
        Box& box = model.boxes.emplace_back(Box{from, to});
        for (std::uint32_t side = 0; side < skin.size(); ++side) {
            const bool outermost = side % 2 == 0 ? to[side / 2] == 16 : from[side / 2] == 0;
            if (!skin[side].empty())
                box.faces.push_back({side, model.slot_of(skin[side]), {}, 0, outermost ? side : no_side});
        }
    }
    return model;
}

Skin without(Skin skin, std::initializer_list<std::size_t> sides) {
    for (const std::size_t side : sides) skin[side] = "";
    return skin;
}

/// Upright planes across x and across z, seen from both sides.
Boxes planes(std::string_view variable, std::initializer_list<double> places, double inset, double bottom) {
    Boxes model{{}, {std::string(variable)}};
    for (const std::uint32_t axis : {2U, 0U}) {
        for (const double place : places) {
            Box& box = model.boxes.emplace_back(
                Box{.from = {inset, bottom, inset}, .to = {16 - inset, bottom + 16, 16 - inset}, .shade = false});
            box.from[axis] = box.to[axis] = place;
            for (const std::uint32_t side : {2 * axis + 1, 2 * axis}) {
                const bool inward = side % 2 == 0 ? place < 8 : place > 8;
                box.faces.push_back(
                    {side, 0, inward ? std::array{16.0, 0.0, 0.0, 16.0} : std::array{0.0, 0.0, 16.0, 16.0}});
            }
        }
    }
    return model;
}

Boxes cross(std::string_view variable) {
    Boxes model = planes(variable, {8}, 0.8, 0);
    for (Box& box : model.boxes) box.turn = rescaled(rotation({0, 45, 0}));
    return model;
}

Boxes tinted(Boxes model) {
    for (Box& box : model.boxes) {
        for (BoxFace& face : box.faces) face.tint = 0;
    }
    return model;
}

Boxes stairs(const Skin& skin) {
    return plain_boxes({{low, {16, 8, 16}, skin}, {{8, 8, 0}, high, without(skin, {3})}});
}

std::map<std::string, ModelFile> make_parents() {
    std::map<std::string, ModelFile> parents;
    const auto add = [&](const std::string& name, std::string_view particle, Boxes boxes) -> ModelFile& {
        return parents["minecraft:block/" + name] = {.textures = {{"particle", {base::format("#{}", particle)}}},
                                                     .boxes = std::make_shared<Boxes>(std::move(boxes))};
    };
    const auto add_cube = [&](const std::string& name, const Skin& skin) -> ModelFile& {
        ModelFile model{Reference{"minecraft:block/cube"}, {{"particle", {base::format("#{}", skin[5])}}}};
        for (std::size_t side = 0; side < skin.size(); ++side)
            model.textures[std::string(side_names[side])] = {base::format("#{}", skin[side])};
        return parents["minecraft:block/" + name] = std::move(model);
    };
    for (const std::string name :
         {"block/block", "block/thin_block", "item/generated", "item/handheld", "builtin/generated", "builtin/entity"})
        parents["minecraft:" + name] = {};

    constexpr Skin all{"all", "all", "all", "all", "all", "all"}, column{"side", "side", "end", "end", "side", "side"},
        step{"side", "side", "top", "bottom", "side", "side"};
    add("cube", "north", plain_boxes({{low, high, side_names}}));
    add_cube("cube_all", all);
    add_cube("cube_column", column);
    add_cube("cube_bottom_top", step);
    add_cube("cube_top", {"side", "side", "top", "side", "side", "side"});
    add_cube("orientable_with_bottom", {"side", "side", "top", "bottom", "side", "front"});
    parents["minecraft:block/orientable"] = {Reference{"minecraft:block/orientable_with_bottom"},
                                             {{"bottom", {"#top"}}}};
    Boxes lying = plain_boxes({{low, high, side_names}});
    lying.boxes[0].faces[2].quarter_turns = 2;
    add_cube("cube_column_horizontal", column).boxes = std::make_shared<Boxes>(std::move(lying));
    add("leaves", "all", tinted(plain_boxes({{low, high, all}})));
    add("cross", "cross", cross("cross")).occlusion = false;
    add("tinted_cross", "cross", tinted(cross("cross"))).occlusion = false;
    add("crop", "crop", planes("crop", {4, 12}, 0, -1)).occlusion = false;
    add("slab", "side", plain_boxes({{low, {16, 8, 16}, step}}));
    add("slab_top", "side", plain_boxes({{{0, 8, 0}, high, step}}));
    add("stairs", "side", stairs(step));
    add("outer_stairs", "side", plain_boxes({{low, {16, 8, 16}, step}, {{8, 8, 8}, high, without(step, {3})}}));
    add("inner_stairs", "side",
        plain_boxes({{low, {16, 8, 16}, step},
                     {{8, 8, 0}, high, without(step, {3})},
                     {{0, 8, 8}, {8, 16, 16}, without(step, {0, 3})}}));
    return parents;
}

std::map<std::string_view, Boxes> make_known_shapes() {
    const auto as_high_as = [](double height) { return plain_boxes({{low, {16, height, 16}, side_names}}); };
    // Their sides are drawn whole, but set in, so that what sticks out of the picture sticks out of the block.
    const auto pinched = [](double inset) {
        return plain_boxes({{low, high, without(side_names, {0, 1, 4, 5})},
                            {{inset, 0, 0}, {16 - inset, 16, 16}, without(side_names, {2, 3, 4, 5})},
                            {{0, 0, inset}, {16, 16, 16 - inset}, without(side_names, {0, 1, 2, 3})}});
    };
    std::map<std::string_view, Boxes> shapes{{"slab", as_high_as(8)},
                                             {"soil", as_high_as(15)},
                                             {"snow", as_high_as(2)},
                                             {"stairs", stairs(side_names)},
                                             {"flat", plain_boxes({{{0, 1, 0}, {16, 1, 16}, side_names}})},
                                             {"pressure_plate", plain_boxes({{{1, 0, 1}, {15, 1, 15}, side_names}})},
                                             {"cactus", pinched(1)},
                                             {"plant", cross("east")},
                                             {"cross", cross("east")},
                                             {"crop", planes("east", {4, 12}, 0, -1)}};
    for (const char* name : {"cube", "leaves", "glass", "tinted_glass", "liquid"}) shapes[name] = as_high_as(16);
    return shapes;
}

}  // namespace

const ModelFile* builtin_parent(const std::string& location) {
    static const auto parents = make_parents();
    const auto found = parents.find(location);
    return found != parents.end() ? &found->second : nullptr;
}

const Boxes* known_shape(std::string_view model) {
    static const auto shapes = make_known_shapes();
    const auto found = shapes.find(model);
    return found != shapes.end() ? &found->second : nullptr;
}

}  // namespace atlasbake::blocks
