// No query may allocate. This program counts every operator new.
#include <atlasbake/pixels.hpp>
#include <cstdlib>
#include <new>

#include "expect.h"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t size) {
    ++allocations;
    if (void* const memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

int main() {
    using namespace atlasbake;
    const auto opened = Atlas::open("named.atlas");
    const auto grid = Atlas::open("grid.atlas");
    const auto models = Atlas::open("models.atlas");
    EXPECT(opened && grid && models);
    const auto pixels = Pixels::open(*opened, "named.atlas");
    EXPECT(pixels);
    const std::size_t before = allocations;
    EXPECT(before > 0);

    const Atlas atlas = *opened;  // NOLINT(performance-unnecessary-copy-initialization): copying is free too
    std::array<std::uint8_t, 1024> icon{};
    for (std::uint32_t id = 0; id < atlas.texture_count(); ++id) {
        const std::string_view name = atlas.texture(id).name;
        EXPECT(atlas.contains(name) && atlas.id(name) == id && atlas.texture(name).id == id);
        EXPECT(atlas.tile(name) == id && atlas.uv(name).page == id && atlas.tile_source(id).texture == id);
        EXPECT(atlas.frame_uv(id, 1).page == atlas.step(id, 1).tile);
        EXPECT(atlas.uv_at(id, 12.5).page == atlas.frame_at(id, 12.5).tile);
        EXPECT(atlas.detail(id, 99).text.empty());
        EXPECT(pixels->copy_tile(id, atlas.layout().level_for_tile_size(8), icon.data(), icon.size()));
    }
    for (std::uint32_t index = 0; index < atlas.block_count(); ++index) {
        const Block block = atlas.block_at(index);
        EXPECT(atlas.block(block.id) && atlas.block(block.name) && atlas.property(block, 99).key.empty());
    }
    EXPECT(atlas.id("a name that is too long for any string to keep inside itself") == 0);
    EXPECT(atlas.cycle_ticks() > 1 && atlas.bytes() > pixels->level(0).size &&
           atlas.content_id() != grid->content_id());
    EXPECT(atlas.pack(atlas.pack_count() - 1).tiles > 0 && atlas.image_file(0) == "named.ktx2");
    EXPECT(grid->has_map(Map::normal) && grid->image(0).zstd && !grid->animation_map_file().empty());
    EXPECT(!grid->notice(grid->notice_count() - 1).text.empty() && atlas.problem(atlas.problem_count()).text.empty());
    EXPECT(meshes_valid_by_id(atlas, *grid) && meshes_valid_by_tile(atlas, atlas));
    std::array<Quad, 64> quads;
    const State fence = models->state("cottage:fence[north=true, east=true, south=false]");
    EXPECT(models->quads(fence, Position{1, 2, 3}, quads.data(), quads.size()) == fence.quad_count &&
           fence.quad_count > 6);
    EXPECT(models->variant(models->id("stone"), {1, 2, 3}) != 0);
    EXPECT(allocations == before);
    return 0;
}
