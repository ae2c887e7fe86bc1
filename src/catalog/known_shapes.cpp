#include "catalog/known_shapes.hpp"

#include <map>

#include "content/simple_shapes.hpp"

namespace atlasbake::catalog {
namespace {

using content::boxes, content::side_names, content::slab, content::without;

std::map<std::string_view, content::Shape> make_known_shapes() {
    // A cactus's sides are drawn whole, but set in, so that the thorns stick out of the block.
    const content::Shape cactus = boxes({{{0, 0, 0}, {16, 16, 16}, without(side_names, {0, 1, 4, 5})},
                                         {{1, 0, 0}, {15, 16, 16}, without(side_names, {2, 3, 4, 5})},
                                         {{0, 0, 1}, {16, 16, 15}, without(side_names, {0, 1, 2, 3})}});
    std::map<std::string_view, content::Shape> shapes{{"slab", slab(8)},
                                                      {"soil", slab(15)},
                                                      {"snow", slab(2)},
                                                      {"stairs", content::stairs(side_names)},
                                                      {"flat", boxes({{{0, 1, 0}, {16, 1, 16}, side_names}})},
                                                      {"pressure_plate", boxes({{{1, 0, 1}, {15, 1, 15}, side_names}})},
                                                      {"cactus", cactus},
                                                      {"plant", content::crossed_planes("east")},
                                                      {"cross", content::crossed_planes("east")},
                                                      {"crop", content::crop_planes("east")}};
    for (const char* name : {"cube", "leaves", "glass", "tinted_glass", "liquid"}) shapes[name] = slab(16);
    return shapes;
}

}  // namespace

const content::Shape* known_shape(std::string_view model) {
    static const auto shapes = make_known_shapes();
    const auto found = shapes.find(model);
    return found != shapes.end() ? &found->second : nullptr;
}

}  // namespace atlasbake::catalog
