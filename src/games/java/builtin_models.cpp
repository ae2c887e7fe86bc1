// The commonest parent models, for a mod that is baked without the game beneath it.
#include <algorithm>

#include "base/strings.hpp"
#include "content/simple_shapes.hpp"
#include "games/java/model.hpp"

namespace atlasbake::games::java {
namespace {

using content::boxes, content::Shape, content::side_names, content::Skin, content::without;

Shape tinted(Shape shape) {
    for (content::Quad& quad : shape.quads) quad.tint = 0;
    return shape;
}

std::map<std::string, ModelFile> make_parents() {
    constexpr content::Vector low{0, 0, 0}, high{16, 16, 16};
    std::map<std::string, ModelFile> parents;
    const auto add = [&](const std::string& name, std::string_view particle, Shape shape) -> ModelFile& {
        return parents["minecraft:block/" + name] = {.textures = {{"particle", {base::format("#{}", particle)}}},
                                                     .shape = std::make_shared<Shape>(std::move(shape))};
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
    add("cube", "north", boxes({{low, high, side_names}}));
    add_cube("cube_all", all);
    add_cube("cube_column", column);
    add_cube("cube_bottom_top", step);
    add_cube("cube_top", {"side", "side", "top", "side", "side", "side"});
    add_cube("orientable_with_bottom", {"side", "side", "top", "bottom", "side", "front"});
    parents["minecraft:block/orientable"] = {Reference{"minecraft:block/orientable_with_bottom"},
                                             {{"bottom", {"#top"}}}};
    Shape lying = boxes({{low, high, side_names}});
    std::ranges::rotate(lying.quads[2].uvs, lying.quads[2].uvs.begin() + 2);
    add_cube("cube_column_horizontal", column).shape = std::make_shared<Shape>(std::move(lying));
    add("leaves", "all", tinted(boxes({{low, high, all}})));
    add("cross", "cross", content::crossed_planes("cross")).occlusion = false;
    add("tinted_cross", "cross", tinted(content::crossed_planes("cross"))).occlusion = false;
    add("crop", "crop", content::crop_planes("crop")).occlusion = false;
    add("slab", "side", boxes({{low, {16, 8, 16}, step}}));
    add("slab_top", "side", boxes({{{0, 8, 0}, high, step}}));
    add("stairs", "side", content::stairs(step));
    add("outer_stairs", "side", boxes({{low, {16, 8, 16}, step}, {{8, 8, 8}, high, without(step, {3})}}));
    add("inner_stairs", "side",
        boxes({{low, {16, 8, 16}, step},
               {{8, 8, 0}, high, without(step, {3})},
               {{0, 8, 8}, {8, 16, 16}, without(step, {0, 3})}}));
    return parents;
}

}  // namespace

const ModelFile* builtin_parent(const std::string& location) {
    static const auto parents = make_parents();
    const auto found = parents.find(location);
    return found != parents.end() ? &found->second : nullptr;
}

}  // namespace atlasbake::games::java
