// Stands in for the commonest parent models, so that a mod can be baked without the game beneath it.
#include <algorithm>

#include "base/strings.hpp"
#include "content/simple_shapes.hpp"
#include "games/java/model.hpp"

namespace atlasbake::games::java {
namespace {

using content::boxes, content::Shape, content::side_names, content::Skin, content::slab, content::without;

Shape tinted(Shape shape) {
    for (content::Quad& quad : shape.quads) quad.tint = 0;
    return shape;
}

content::Display posed_as(content::Vector rotation, content::Vector translation, double scale) {
    return {rotation, translation, {scale, scale, scale}};
}

/// Adds the parents that have no shape, and only say how an item is posed and lit.
void add_roots(std::map<std::string, ModelFile>& parents) {
    const content::Display in_front = posed_as({0, -90, 25}, {1.13, 3.2, 1.13}, 0.68),
                           raised = posed_as({0, -90, 55}, {0, 4, 0.5}, 0.85);
    // Each list is in the order of content::display_contexts.
    const Displays block{content::block_in_gui,
                         posed_as({}, {0, 3, 0}, 0.25),
                         posed_as({}, {}, 0.5),
                         std::nullopt,
                         std::nullopt,
                         posed_as({0, 45, 0}, {}, 0.4),
                         posed_as({0, -225, 0}, {}, 0.4),
                         posed_as({75, 45, 0}, {0, 2.5, 0}, 0.375),
                         posed_as({75, -45, 0}, {0, 2.5, 0}, 0.375)};
    const Displays flat{std::nullopt,
                        posed_as({}, {0, 2, 0}, 0.5),
                        posed_as({0, 180, 0}, {}, 1),
                        posed_as({0, 180, 0}, {0, 13, 7}, 1),
                        std::nullopt,
                        in_front,
                        posed_as({0, 90, -25}, {-1.13, 3.2, 1.13}, 0.68),
                        posed_as({}, {0, 3, 1}, 0.55),
                        posed_as({}, {0, 3, 1}, 0.55)};
    const Displays tool{std::nullopt,
                        std::nullopt,
                        std::nullopt,
                        std::nullopt,
                        std::nullopt,
                        in_front,
                        posed_as({0, -90, 25}, {-1.13, 3.2, 1.13}, 0.68),
                        raised,
                        raised};
    parents["minecraft:builtin/generated"] = {.builtin = ModelFile::Builtin::generated};
    parents["minecraft:builtin/entity"] = {.builtin = ModelFile::Builtin::entity};
    parents["minecraft:block/block"] = {.display = std::make_shared<Displays>(block)};
    parents["minecraft:block/thin_block"] = {Reference{"minecraft:block/block"}};
    parents["minecraft:item/generated"] = {.parent = Reference{"minecraft:builtin/generated"},
                                           .front_lit = true,
                                           .display = std::make_shared<Displays>(flat)};
    parents["minecraft:item/handheld"] = {.parent = Reference{"minecraft:item/generated"},
                                          .display = std::make_shared<Displays>(tool)};
}

std::map<std::string, ModelFile> make_parents() {
    constexpr content::Vector low{0, 0, 0}, high{16, 16, 16};
    std::map<std::string, ModelFile> parents;
    const auto add = [&](const std::string& name, std::string_view particle, Shape shape) -> ModelFile& {
        return parents["minecraft:block/" + name] = {.parent = Reference{"minecraft:block/block"},
                                                     .textures = {{"particle", {base::format("#{}", particle)}}},
                                                     .shape = std::make_shared<Shape>(std::move(shape))};
    };
    const auto add_cube = [&](const std::string& name, const Skin& skin) -> ModelFile& {
        ModelFile model{Reference{"minecraft:block/cube"}, {{"particle", {base::format("#{}", skin[5])}}}};
        for (std::size_t side = 0; side < skin.size(); ++side)
            model.textures[std::string(side_names[side])] = {base::format("#{}", skin[side])};
        return parents["minecraft:block/" + name] = std::move(model);
    };
    add_roots(parents);

    constexpr Skin all{"all", "all", "all", "all", "all", "all"}, column{"side", "side", "end", "end", "side", "side"},
        step{"side", "side", "top", "bottom", "side", "side"};
    add("cube", "north", slab(16));
    add_cube("cube_all", all);
    add_cube("cube_column", column);
    add_cube("cube_bottom_top", step);
    add_cube("cube_top", {"side", "side", "top", "side", "side", "side"});
    add_cube("orientable_with_bottom", {"side", "side", "top", "bottom", "side", "front"});
    parents["minecraft:block/orientable"] = {Reference{"minecraft:block/orientable_with_bottom"},
                                             {{"bottom", {"#top"}}}};
    Shape lying = slab(16);
    auto& uvs = lying.quads[2].uvs;
    std::rotate(uvs.begin(), uvs.begin() + 2, uvs.end());
    add_cube("cube_column_horizontal", column).shape = std::make_shared<Shape>(std::move(lying));
    add("leaves", "all", tinted(slab(16, all)));
    add("cross", "cross", content::crossed_planes("cross")).occlusion = false;
    add("tinted_cross", "cross", tinted(content::crossed_planes("cross"))).occlusion = false;
    add("crop", "crop", content::crop_planes("crop")).occlusion = false;
    add("slab", "side", slab(8, step));
    add("slab_top", "side", boxes({{{0, 8, 0}, high, step}}));
    add("stairs", "side", content::stairs(step));
    add("outer_stairs", "side", boxes({{low, {16, 8, 16}, step}, {{8, 8, 8}, high, without(step, {3})}}));
    add("inner_stairs", "side",
        boxes({{low, {16, 8, 16}, step},
               {{8, 8, 0}, high, without(step, {3})},
               {{0, 8, 8}, {8, 16, 16}, without(step, {0, 3})}}));
    for (const std::string name : {"stairs", "outer_stairs", "inner_stairs"})
        parents["minecraft:block/" + name].display =
            std::make_shared<Displays>(Displays{posed_as({30, 135, 0}, {}, 0.625)});
    return parents;
}

}  // namespace

const ModelFile* builtin_parent(const std::string& location) {
    static const auto parents = make_parents();
    const auto found = parents.find(location);
    return found != parents.end() ? &found->second : nullptr;
}

}  // namespace atlasbake::games::java
