// Checks what a mesher asks, on a frozen bake. The other languages are held to these answers by
// answers.cpp, and C is checked here.
#include <atlasbake/atlasbake.h>

#include <atlasbake/atlas.hpp>
#include <cmath>
#include <cstring>
#include <vector>

#include "expect.h"

namespace {

using namespace atlasbake;

constexpr int middle = 13, east = 1, south = 3, up = 9;

bool near(float a, float b) {
    return std::abs(a - b) < 1e-4F;
}

bool is(Color color, std::uint32_t rgb) {
    return color.r == rgb >> 16 && color.g == (rgb >> 8 & 255) && color.b == (rgb & 255) && color.a == 255;
}

std::vector<Quad> quads_of(const Atlas& atlas, const State& state, std::uint32_t visible = all_sides) {
    std::vector<Quad> quads(state.quad_count);
    quads.resize(atlas.quads(state, std::nullopt, quads.data(), state.quad_count, visible));
    return quads;
}

std::vector<Quad> fluid_in(const Atlas& atlas, const Surroundings& around) {
    std::vector<Quad> quads(6);
    quads.resize(atlas.fluid_quads(around, quads.data()));
    return quads;
}

void states(const Atlas& atlas) {
    for (const char* text : {"m:slab", "m:slab[]", "m:slab[type=bottom]", "m:slab[untested=1]"})
        EXPECT(atlas.state(text).kind == StateKind::model && atlas.state(text).covers == 1U << 3);
    EXPECT(atlas.state("m:slab[waterlogged=true,type=top]").hides(Face::top));
    EXPECT(atlas.state("minecraft:stone").covers == all_sides && atlas.state("stone").covers == all_sides);
    for (const char* text :
         {"", "[", "absent", "m:slab[type=tpo]", "m:slab[type=top", "m:post[north=ture]", "m:post[east=odd]"})
        EXPECT(atlas.state(text).kind == StateKind::unknown && atlas.state(text).quad_count == 0);
    EXPECT(atlas.state("air").kind == StateKind::empty && atlas.state("m:post").kind == StateKind::empty);
    EXPECT(atlas.state("m:post[north=true,east=odd]").kind == StateKind::model);
    EXPECT(atlas.state("m:machine").kind == StateKind::code && atlas.state("water").kind == StateKind::fluid);
    EXPECT(atlas.state("m:slab[waterlogged=true]").waterlogged && !atlas.state("m:slab").waterlogged);
    EXPECT(atlas.state("kelp[waterlogged=false]").waterlogged && !atlas.state("water").waterlogged);
}

void culling(const Atlas& atlas) {
    const State stone = atlas.state("stone"), glass = atlas.state("glass"), water = atlas.state("water[level=3]");
    const State slab = atlas.state("m:slab[waterlogged=true]");
    EXPECT(glass.hidden_by(glass, Face::east) && glass.hidden_by(stone, Face::east) &&
           !stone.hidden_by(glass, Face::east));
    EXPECT(stone.hidden_by(slab, Face::top) && !stone.hidden_by(slab, Face::bottom) && !stone.hidden_by({}, Face::top));
    EXPECT(water.hidden_by(slab, Face::east) && water.hidden_by(stone, Face::east) &&
           !water.hidden_by(stone, Face::top));
    EXPECT(!water.hidden_by(atlas.state("lava"), Face::east) && !slab.hidden_by(water, Face::east));
    EXPECT(quads_of(atlas, stone, 0).empty() && quads_of(atlas, stone).size() == 6);
    EXPECT(quads_of(atlas, stone, 1U << 4).size() == 1 && quads_of(atlas, stone, 1U << 4)[0].cull == Face::south);
    EXPECT(quads_of(atlas, slab, 0).size() == 1 && quads_of(atlas, slab, 0)[0].facing == Face::top);
}

void colors_and_items(const Atlas& atlas) {
    // The map's quarters are red, (unreachable), green and blue.
    EXPECT(is(atlas.climate_color(TintKind::grass, 1, 1), 0xC80A14) &&
           is(atlas.climate_color(TintKind::grass, 9, 0), 0x0AC814));
    EXPECT(is(atlas.climate_color(TintKind::grass, -1, NAN), 0x0A14C8) &&
           atlas.climate_color(TintKind::water, 1, 1).a == 0);
    const Quad grass = quads_of(atlas, atlas.state("grass_block"))[0], stone = quads_of(atlas, atlas.state("stone"))[0];
    EXPECT(grass.tint_kind == TintKind::grass && is(grass.color, 0x0AC814));
    EXPECT(stone.tint_kind == TintKind::none && is(stone.color, 0xFFFFFF) && !stone.two_sided);

    const Item wand = atlas.item("m:wand");
    EXPECT(wand.front_lit && wand.state.kind == StateKind::model && quads_of(atlas, wand.state).size() >= 2);
    EXPECT(wand.display(DisplayContext::ground).translation[1] == 3 && wand.display(DisplayContext::gui).scale[2] == 1);
    EXPECT(atlas.item("stone").key == "minecraft:stone" && atlas.item("wand").state.kind == StateKind::unknown);
}

void fluids(const Atlas& atlas) {
    const State air, stone = atlas.state("stone"), glass = atlas.state("glass"), source = atlas.state("water");
    const State lower = atlas.state("water[level=4]"), slab = atlas.state("m:slab[waterlogged=true]");
    Surroundings around;
    around.fill(&stone);
    EXPECT(fluid_in(atlas, around).empty());
    around[middle] = &source;
    std::vector<Quad> quads = fluid_in(atlas, around);
    EXPECT(quads.size() == 1 && quads[0].facing == Face::top && quads[0].texture == atlas.id("water_still"));
    EXPECT(near(quads[0].positions[2][1], 8.0F / 9) && quads[0].tint_kind == TintKind::water && quads[0].two_sided);

    // The top's corners are north-west, south-west, south-east and north-east. The current runs toward greater v.
    around[middle + east] = &lower;
    const Quad top = fluid_in(atlas, around)[0];
    EXPECT(near(top.positions[0][1], 8.0F / 9) && near(top.positions[3][1], (80.0F + 4) / 9 / 11));
    EXPECT(top.texture == atlas.id("water_flow") && near(top.uvs[0][1], 0.25F) && near(top.uvs[3][1], 0.75F));
    around[middle + east + up] = &source;
    EXPECT(fluid_in(atlas, around)[0].positions[3][1] == 1);

    around.fill(&air);
    around[middle] = &slab;
    around[middle + south] = &glass;
    quads = fluid_in(atlas, around);
    EXPECT(quads.size() == 5 && quads[3].facing == Face::south && quads[3].texture == atlas.id("water_overlay"));
    EXPECT(quads[4].texture == atlas.id("water_flow") && near(quads[4].positions[0][1], 80.0F / 9 / 12));
    EXPECT(near(quads[4].uvs[0][1], (1 - quads[4].positions[0][1]) / 2) && quads[4].uvs[2][0] == 0.5F);
}

void from_c(const char* path) {
    const atlasbake_source source{path, nullptr, 0, nullptr};
    atlasbake_atlas* const atlas = atlasbake_open(&source, nullptr);
    const atlasbake_world_state grass = atlasbake_find_state(atlas, "minecraft:grass_block"),
                                air = atlasbake_find_state(atlas, "air"),
                                water = atlasbake_find_state(atlas, "water[level=2]");
    EXPECT(atlasbake_find_state(atlas, nullptr).kind == ATLASBAKE_KIND_UNKNOWN && air.kind == ATLASBAKE_KIND_EMPTY);
    EXPECT(atlasbake_hidden_by(&water, &grass, ATLASBAKE_EAST) && !atlasbake_hidden_by(&water, &grass, ATLASBAKE_TOP));
    atlasbake_world_quad quads[6];
    EXPECT(atlasbake_visible_quads(atlas, &grass, nullptr, quads, 6, 0b1100) == 2);
    EXPECT(quads[1].tint_kind == ATLASBAKE_TINT_GRASS && quads[1].color[1] == 200 && quads[1].base.cull / 2 == 1);

    // The first struct for quads is shorter, and nothing may be written past it.
    atlasbake_quad older[2];
    std::memset(older, 0x55, sizeof older);
    EXPECT(atlasbake_get_quads(atlas, &grass.base, nullptr, older, 1) == 1 && older[1].positions[0][0] > 1);

    const atlasbake_world_state* around[27];
    for (auto& one : around) one = &air;
    around[middle] = &water;
    EXPECT(atlasbake_fluid_quads(atlas, around, quads) == 6 && quads[5].two_sided &&
           water.fluid == ATLASBAKE_FLUID_WATER);
    EXPECT(atlasbake_climate_color(atlas, ATLASBAKE_TINT_GRASS, 1, 1) == 0xFF140AC8);
    atlasbake_item item;
    EXPECT(atlasbake_find_item(atlas, "m:wand", 0, &item) && item.displays[ATLASBAKE_GROUND].translation[1] == 3);
    EXPECT(item.front_lit && atlasbake_visible_quads(atlas, &item.state, nullptr, quads, 2, ATLASBAKE_ALL_SIDES) == 2);
    EXPECT(atlasbake_find_item(atlas, nullptr, 1, &item) && std::strcmp(item.key, "minecraft:stone") == 0);
    EXPECT(!atlasbake_find_item(atlas, nullptr, 2, &item));
    atlasbake_close(atlas);
}

}  // namespace

int main() {
    const Atlas atlas = *Atlas::open(FROZEN "/v1-world/a.atlas");
    states(atlas);
    culling(atlas);
    colors_and_items(atlas);
    fluids(atlas);
    from_c(FROZEN "/v1-world/a.atlas");

    // A manifest from before defaults and tints has no default state, and its block's one colour.
    const Atlas older = *Atlas::open(FROZEN "/v1-states/a.atlas");
    EXPECT(older.state("m:slab").quad_count == 0 && older.item_count() == 0);
    const Quad quad = quads_of(older, older.state("m:slab[half=low]"))[0];
    EXPECT(quad.tint_kind == TintKind::constant && quad.color.g == older.block("m:slab")->tint.g);
}
