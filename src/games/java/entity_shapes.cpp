#include "games/java/entity_shapes.hpp"

#include <cmath>
#include <map>
#include <mutex>
#include <numbers>
#include <utility>

#include "base/strings.hpp"
#include "content/simple_shapes.hpp"

namespace atlasbake::games::java {
namespace {

using content::Quad, content::Transform, content::Vector;
using Quads = std::vector<Quad>;

/// This box's sides lie unfolded on a texture, starting at texel (u, v). Lengths are in sixteenths of a block.
struct SheetBox {
    Vector least, size;
    double u, v;
    Vector offset{}, degrees{};  ///< it is turned about the origin, and then moved
    double inflate = 0;
    bool is_mirrored = false;
};

constexpr double per_radian = 180 / std::numbers::pi;

Transform shift(const Vector& sixteenths) {
    return content::translation(content::sum({}, sixteenths, 1.0 / 16));
}

Quads moved(Quads quads, const Transform& transform) {
    for (Quad& quad : quads) quad = content::transformed(quad, transform);
    return quads;
}

Quads operator+(Quads first, const Quads& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Quads unfolded(double sheet_width, double sheet_height, std::initializer_list<SheetBox> boxes) {
    Quads quads;
    for (const SheetBox& one : boxes) {
        const auto [w, h, d] = one.size;
        const Vector margin{one.inflate, one.inflate, one.inflate};
        const content::Box box = content::box_in_texels(content::sum(one.least, margin, -1),
                                                        content::sum(content::sum(one.least, one.size), margin));
        // These are in the order of side_names. The game's models stand on their heads, so the sides are upside down.
        const std::array<content::UvRect, 6> rects{{{2 * d + w, d + h, d + w, d},
                                                    {d, d + h, 0, d},
                                                    {d + w, d, d + 2 * w, 0},
                                                    {d, 0, d + w, d},
                                                    {2 * d + 2 * w, d + h, 2 * d + w, d},
                                                    {d + w, d + h, d, d}}};
        const Transform mirror =
            content::scaling({one.is_mirrored ? -1.0 : 1.0, 1, 1}).about({(box.from[0] + box.to[0]) / 2, 0, 0});
        for (std::uint32_t side = 0; side < rects.size(); ++side) {
            const auto [left, top, right, bottom] = rects[side];
            Quad quad =
                content::box_side(box, side,
                                  content::UvRect{(one.u + left) / sheet_width, (one.v + top) / sheet_height,
                                                  (one.u + right) / sheet_width, (one.v + bottom) / sheet_height});
            quad.occlusion = false;
            quad.is_tilted = true;
            quads.push_back(
                content::transformed(quad, mirror.then(content::rotation(one.degrees)).then(shift(one.offset))));
        }
    }
    return quads;
}

/// Returns the usual pose of a model: upright, facing south, and with its origin at this point of the block.
Transform upright(const Vector& origin, double scale = 1) {
    return content::scaling({scale, -scale, -scale}).then(shift(origin));
}

Transform clockwise(double degrees) {
    return content::rotation({0, -degrees, 0}).about(content::block_centre);
}

/// Adds a state for each of the four directions, given the shape that faces south.
void add_facings(EntityFamily& family, const Quads& quads, std::string_view more = "", bool is_stand_in = false) {
    constexpr std::array<std::string_view, 4> facings{"south", "west", "north", "east"};
    for (std::size_t turns = 0; turns < facings.size(); ++turns)
        family.states.push_back({base::format("facing={}{}", facings[turns], more),
                                 {moved(quads, clockwise(90.0 * static_cast<double>(turns)))},
                                 is_stand_in});
}

void add_rotations(EntityFamily& family, const Quads& quads, std::string_view more = "") {
    for (int rotation = 0; rotation < 16; ++rotation)
        family.states.push_back(
            {base::format("rotation={}{}", rotation, more), {moved(quads, clockwise(22.5 * rotation))}});
}

/// Returns a family with one state, which looks like its item.
EntityFamily with_one_state(const Quads& quads, const Transform& pose = {}) {
    return {{{"", {moved(quads, pose)}}}, quads, pose};
}

EntityFamily with_facings(const Quads& quads, const Transform& pose) {
    EntityFamily family{{}, quads, pose};
    add_facings(family, moved(quads, pose));
    return family;
}

EntityFamily with_rotations(const Quads& quads, const Transform& pose, double first_degrees = 0) {
    EntityFamily family{{}, quads, pose};
    add_rotations(family, moved(quads, pose.then(clockwise(first_degrees))));
    return family;
}

Quads in_slot(std::uint32_t slot, Quads quads) {
    for (Quad& quad : quads) quad.slot = slot;
    return quads;
}

EntityFamily chest() {
    const auto body = [](double x, double width, double lock_x, double lock_width) {
        return unfolded(64, 64,
                        {{{x, 0, 1}, {width, 10, 14}, 0, 19},
                         {{x, 9, 1}, {width, 5, 14}, 0, 0},
                         {{lock_x, 7, 15}, {lock_width, 4, 1}, 0, 0}});
    };
    EntityFamily family{{}, body(1, 14, 7, 2)};
    add_facings(family, family.item, ",type=single");
    add_facings(family, in_slot(1, body(0, 15, 0, 1)), ",type=left");
    add_facings(family, in_slot(2, body(1, 15, 15, 1)), ",type=right");
    return family;
}

EntityFamily bed() {
    const Transform lying = Transform{{{{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}}}}.then(shift({16, 9, 16}));
    const Quads head = moved(unfolded(64, 64,
                                      {{{0, 0, 0}, {16, 16, 6}, 0, 0},
                                       {{0, 6, 0}, {3, 3, 3}, 50, 6, {}, {90, 0, 90}},
                                       {{-16, 6, 0}, {3, 3, 3}, 50, 18, {}, {90, 0, 180}}}),
                             lying);
    const Quads foot = moved(unfolded(64, 64,
                                      {{{0, 0, 0}, {16, 16, 6}, 0, 22},
                                       {{0, 6, -16}, {3, 3, 3}, 50, 0, {}, {90, 0, 0}},
                                       {{-16, 6, -16}, {3, 3, 3}, 50, 12, {}, {90, 0, 270}}}),
                             lying);
    EntityFamily family{{}, head + moved(foot, shift({0, 0, -16}))};
    add_facings(family, head, ",part=head");
    add_facings(family, foot, ",part=foot");
    return family;
}

EntityFamily shulker_box() {
    // The game shrinks it a little, so that it does not flicker against its neighbours.
    EntityFamily family{
        {},
        unfolded(64, 64, {{{-8, 16, -8}, {16, 8, 16}, 0, 28}, {{-8, 8, -8}, {16, 12, 16}, 0, 0, {}, {}, 0.002}}),
        upright({8, 23.992, 8}, 0.9995)};
    const Quads standing = moved(family.item, family.item_pose);
    family.states = {{"facing=up", {standing}},
                     {"facing=down", {moved(standing, content::rotation({180, 0, 0}).about(content::block_centre))}}};
    add_facings(family, moved(standing, content::rotation({90, 0, 0}).about(content::block_centre)));
    return family;
}

Quads sign_board() {
    return unfolded(64, 32, {{{-12, -14, -1}, {24, 12, 2}, 0, 0}});
}

/// A chain is flat. The game's textures paint only one of its faces, and the game shows each face from both sides.
Quads chain(const SheetBox& box) {
    Quads quads = unfolded(64, 32, {box});
    for (Quad& quad : quads) quad.two_sided = true;
    return quads;
}

Quads hanging_board(bool has_two_chains) {
    Quads quads = unfolded(64, 32, {{{-7, 0, -1}, {14, 10, 2}, 0, 12}});
    if (!has_two_chains) return quads + chain({{-6, -6, 0}, {12, 6, 0}, 14, 6});
    for (const double x : {-5, 5})
        quads = quads + chain({{-1.5, 0, 0}, {3, 6, 0}, 0, 6, {x, -6, 0}, {0, -45, 0}}) +
                chain({{-1.5, 0, 0}, {3, 6, 0}, 6, 6, {x, -6, 0}, {0, 45, 0}});
    return quads;
}

EntityFamily hanging_sign() {
    EntityFamily family{{}, hanging_board(true), upright({8, 10, 8})};
    add_rotations(family, moved(family.item, family.item_pose), ",attached=false");
    add_rotations(family, moved(hanging_board(false), family.item_pose), ",attached=true");
    return family;
}

/// Returns a banner's bar and cloth. The cloth has the second texture, and takes the dye's tint.
Quads banner_top() {
    Quads cloth = in_slot(1, unfolded(64, 64, {{{-10, -44, -2}, {20, 40, 1}, 0, 0}}));
    for (Quad& quad : cloth) quad.tint = 0;
    return cloth + unfolded(64, 64, {{{-10, -44, -1}, {20, 2, 2}, 0, 42}});
}

Quads head_of(Entity entity) {
    switch (entity) {
    case Entity::skull: return unfolded(64, 32, {{{-4, -8, -4}, {8, 8, 8}, 0, 0}});
    case Entity::head:
        return unfolded(64, 64, {{{-4, -8, -4}, {8, 8, 8}, 0, 0}, {{-4, -8, -4}, {8, 8, 8}, 32, 0, {}, {}, 0.25}});
    case Entity::piglin_head:
        return unfolded(64, 64,
                        {{{-5, -8, -4}, {10, 8, 8}, 0, 0},
                         {{-2, -4, -5}, {4, 4, 1}, 31, 1},
                         {{2, -2, -5}, {1, 2, 1}, 2, 4},
                         {{-3, -2, -5}, {1, 2, 1}, 2, 0},
                         {{0, 0, -2}, {1, 5, 4}, 51, 6, {4.5, -6, 0}, {0, 0, -0.7 * per_radian}},
                         {{-1, 0, -2}, {1, 5, 4}, 39, 6, {-4.5, -6, 0}, {0, 0, 0.7 * per_radian}}});
    default:
        return moved(unfolded(256, 256,
                              {{{-6, -1, -24}, {12, 5, 16}, 176, 44},
                               {{-8, -8, -10}, {16, 16, 16}, 112, 30},
                               {{-5, -12, -4}, {2, 4, 6}, 0, 0, {}, {}, 0, true},
                               {{-5, -3, -22}, {2, 2, 4}, 112, 0, {}, {}, 0, true},
                               {{3, -12, -4}, {2, 4, 6}, 0, 0},
                               {{3, -3, -22}, {2, 2, 4}, 112, 0},
                               {{-6, 0, -16}, {12, 4, 16}, 176, 65, {0, 4, -8}, {0.2 * per_radian, 0, 0}}}),
                     content::scaling({0.75, 0.75, 0.75}).then(shift({0, -5.99, 0})));
    }
}

EntityFamily decorated_pot() {
    Quads quads = unfolded(32, 32,
                           {{{4, 17, 4}, {8, 3, 8}, 0, 0, {0, 37, 16}, {180, 0, 0}, -0.1},
                            {{5, 20, 5}, {6, 1, 6}, 0, 5, {0, 37, 16}, {180, 0, 0}, 0.2},
                            {{1, 16, 1}, {14, 0, 14}, -14, 13},
                            {{1, 0, 1}, {14, 0, 14}, -14, 13}});
    for (const std::uint32_t side : {0, 1, 4, 5})
        quads.emplace_back(content::box_side(content::box_in_texels({1, 0, 1}, {15, 16, 15}), side)).slot = 1;
    return with_one_state(quads);
}

/// Makes a portal's faces glow, in place of the field of stars that the game draws with a shader.
EntityFamily portal(const content::Shape& shape) {
    Quads quads = in_slot(0, shape.quads);
    for (Quad& quad : quads) {
        quad.shade = quad.occlusion = false;
        quad.light = 15;
    }
    return with_one_state(quads);
}

EntityFamily golem_statue() {
    EntityFamily family{{},
                        unfolded(64, 64,
                                 {{{-4, 13, -3}, {8, 6, 6}, 0, 15},
                                  {{-4, 8, -5}, {8, 5, 10}, 0, 0},
                                  {{-1, 11, -6}, {2, 3, 2}, 56, 0},
                                  {{-1, 4, -1}, {2, 4, 2}, 37, 8},
                                  {{-2, 0, -2}, {4, 4, 4}, 37, 0},
                                  {{-7, 12, -2}, {3, 10, 4}, 36, 16},
                                  {{4, 12, -2}, {3, 10, 4}, 50, 16},
                                  {{-4, 19, -2}, {4, 5, 4}, 0, 27},
                                  {{0, 19, -2}, {4, 5, 4}, 16, 27}}),
                        upright({8, 24, 8})};
    for (const std::string pose : {"standing", "sitting", "running", "star"})
        add_facings(family, moved(family.item, family.item_pose), ",copper_golem_pose=" + pose, pose != "standing");
    // The game's model of the item stands on its feet, so its pose turns it over, and its displays turn it back.
    family.item = moved(family.item, shift({0, -24, 0}).then(content::rotation({0, 0, 180})));
    return family;
}

/// Returns a book whose halves are each opened by `opening` radians.
Quads book(double opening) {
    const double degrees = opening * per_radian;
    const Vector pages{std::sin(opening), 0, 0};
    return unfolded(64, 32,
                    {{{-6, -5, -0.005}, {6, 10, 0.005}, 0, 0, {0, 0, -1}, {0, 180 + degrees, 0}},
                     {{0, -5, -0.005}, {6, 10, 0.005}, 16, 0, {0, 0, 1}, {0, -degrees, 0}},
                     {{-1, -5, 0}, {2, 10, 0.005}, 12, 0, {}, {0, 90, 0}},
                     {{0, -4, -0.99}, {5, 8, 1}, 0, 10, pages, {0, degrees, 0}},
                     {{0, -4, -0.01}, {5, 8, 1}, 12, 10, pages, {0, -degrees, 0}}});
}

EntityFamily make_family(Entity entity, bool on_wall) {
    constexpr double small = 2.0 / 3;
    switch (entity) {
    case Entity::chest: return chest();
    case Entity::bed: return bed();
    case Entity::shulker_box: return shulker_box();
    case Entity::sign:
        if (on_wall) return with_facings(sign_board(), upright({8, 3, 1}, small));
        return with_rotations(sign_board() + unfolded(64, 32, {{{-1, -2, -1}, {2, 14, 2}, 0, 14}}),
                              upright({8, 8, 8}, small));
    case Entity::hanging_sign:
        if (!on_wall) return hanging_sign();
        return with_facings(hanging_board(true) + unfolded(64, 32, {{{-8, -6, -2}, {16, 2, 4}, 0, 0}}),
                            upright({8, 10, 8}));
    case Entity::banner:
        if (on_wall) return with_facings(banner_top(), upright({8, -47.0 / 3, 1}, small));
        return with_rotations(banner_top() + unfolded(64, 64, {{{-1, -42, -1}, {2, 42, 2}, 44, 0}}),
                              upright({8, 0, 8}, small));
    case Entity::skull:
    case Entity::head:
    case Entity::piglin_head:
    case Entity::dragon_head:
        if (on_wall) return with_facings(head_of(entity), upright({8, 4, 4}));
        return with_rotations(head_of(entity), upright({8, 0, 8}), 180);
    case Entity::conduit: return with_one_state(unfolded(32, 16, {{{-3, -3, -3}, {6, 6, 6}, 0, 0}}), shift({8, 8, 8}));
    case Entity::decorated_pot: return decorated_pot();
    case Entity::end_portal:
        return portal(content::boxes({{{0, 6, 0}, {16, 12, 16}, content::without(content::side_names, {0, 1, 4, 5})}}));
    case Entity::end_gateway: return portal(content::slab(16));
    case Entity::golem_statue: return golem_statue();
    case Entity::shield:
        return with_one_state(unfolded(64, 64, {{{-6, -11, -2}, {12, 22, 1}, 0, 0}, {{-1, -3, -1}, {2, 6, 6}, 26, 0}}),
                              upright({}));
    case Entity::trident:
        return with_one_state(unfolded(32, 32,
                                       {{{-0.5, 2, -0.5}, {1, 25, 1}, 0, 6},
                                        {{-1.5, 0, -0.5}, {3, 2, 1}, 4, 0},
                                        {{-2.5, -3, -0.5}, {1, 4, 1}, 4, 3},
                                        {{-0.5, -4, -0.5}, {1, 4, 1}, 0, 0},
                                        {{1.5, -3, -0.5}, {1, 4, 1}, 4, 3, {}, {}, 0, true}}),
                              upright({}));
    case Entity::bell:
        return with_one_state(unfolded(32, 32, {{{5, 6, 5}, {6, 7, 6}, 0, 0}, {{4, 4, 4}, {8, 2, 8}, 0, 13}}));
    case Entity::closed_book: return with_one_state(book(0), content::rotation({0, 0, 80}).then(shift({8, 13.6, 8})));
    case Entity::open_book: break;
    }
    return with_one_state(book(1.5), shift({0, -2, 0})
                                         .then(content::rotation({0, 0, 67.5}))
                                         .then(content::rotation({0, 90, 0}))
                                         .then(shift({8, 17, 8})));
}

}  // namespace

const EntityFamily& family_of(Entity entity, bool on_wall) {
    static std::mutex mutex;
    static std::map<std::pair<Entity, bool>, EntityFamily> families;
    const std::lock_guard lock(mutex);
    const auto [known, is_new] = families.try_emplace({entity, on_wall});
    if (is_new) known->second = make_family(entity, on_wall);
    return known->second;
}

}  // namespace atlasbake::games::java
