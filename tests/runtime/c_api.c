/* Every function of the C header, from C99, on the example game. */
#define _POSIX_C_SOURCE 200809L
#include <atlasbake/atlasbake.h>
#include <string.h>

#include "expect.h"
#include "headless.h"

static const atlasbake_source named = {"named.atlas", NULL, 0, NULL};

static atlasbake_file read_file(const char* name) {
    atlasbake_file file = {name, NULL, 0};
    FILE* stream = fopen(name, "rb");
    EXPECT(stream != NULL && fseek(stream, 0, SEEK_END) == 0);
    file.size = (size_t)ftell(stream);
    void* data = malloc(file.size);
    rewind(stream);
    EXPECT(fread(data, 1, file.size, stream) == file.size);
    fclose(stream);
    file.data = data;
    return file;
}

static void check_queries(const atlasbake_atlas* atlas, const atlasbake_atlas* grid) {
    const atlasbake_layout layout = atlasbake_get_layout(atlas);
    const atlasbake_layout small = atlasbake_get_layout(grid);
    EXPECT(!layout.is_grid && !layout.is_top_left && layout.tile_width == 16 && layout.levels == 5);
    EXPECT(layout.pages == layout.tiles && layout.bytes == layout.tiles * 1364ULL && layout.alpha_cutoff == 0.5F);
    EXPECT(small.is_grid && small.tile_height == 8 && small.requested_tile_height == 32 && small.gutter == 1);
    EXPECT(atlasbake_level_for_tile_size(atlas, 4) == 2);

    EXPECT(atlasbake_contains(atlas, "stone") && !atlasbake_contains(atlas, "stones") &&
           !atlasbake_contains(atlas, NULL));
    EXPECT(atlasbake_tile(atlas, "stone") == 1 && atlasbake_id(atlas, "stones") == 0);
    const atlasbake_texture leaves = atlasbake_get_texture(atlas, atlasbake_id(atlas, "leaves"));
    EXPECT(strcmp(leaves.name, "leaves") == 0 && strstr(leaves.path, "leaves.png") != NULL);
    EXPECT(leaves.alpha == ATLASBAKE_CUTOUT && leaves.uses >= 6 && leaves.mean_color[1] > leaves.mean_color[2]);
    EXPECT(strcmp(atlasbake_get_pack(atlas, leaves.pack).kind, "plain") == 0);
    EXPECT(atlasbake_tile_uv(atlas, leaves.tile).page == leaves.tile &&
           atlasbake_tile_uv(atlas, layout.tiles).page == 0);
    EXPECT(atlasbake_tile_uv(grid, 1).u0 > 0 && atlasbake_tile_uv(grid, 1).v1 < 1);

    const atlasbake_texture water = atlasbake_get_texture(atlas, atlasbake_id(atlas, "water"));
    const atlasbake_frame frame = atlasbake_frame_at(atlas, water.id, atlasbake_get_step(atlas, water.id, 0).ticks);
    EXPECT(water.step_count > 1 && frame.step == 1 && frame.tile == atlasbake_get_step(atlas, water.id, 1).tile);

    atlasbake_block block;
    EXPECT(atlasbake_block_by_name(atlas, "Grass", &block) && block.id == 2 && strcmp(block.model, "cube") == 0);
    EXPECT(block.faces[ATLASBAKE_BOTTOM] == atlasbake_id(atlas, "dirt"));
    EXPECT(strcmp(atlasbake_get_property(atlas, &block, block.property_count).key, "") == 0);
    EXPECT(atlasbake_block_by_id(atlas, 8, &block) && block.all == water.id);
    EXPECT(atlasbake_block_at(atlas, 0, &block) && strcmp(block.name, "Stone") == 0);
    EXPECT(!atlasbake_block_at(atlas, layout.block_count, &block) && !atlasbake_block_by_id(atlas, 9999, &block));

    EXPECT(small.notice_count == 1 && strcmp(atlasbake_get_notice(grid, 0).code, "tile-size-reduced") == 0);
    EXPECT(strcmp(atlasbake_get_problem(atlas, layout.problem_count).text, "") == 0);
    EXPECT(atlasbake_meshes_valid_by_id(atlas, grid) && !atlasbake_meshes_valid_by_tile(atlas, grid));
}

static void check_gl(const atlasbake_atlas* atlas, const atlasbake_source* grid) {
    atlasbake_error error;
    atlasbake_file files[2];
    files[0] = read_file("named.atlas");
    files[1] = read_file("named.ktx2");
    const atlasbake_source memory = {NULL, files, 2, NULL};
    const atlasbake_gl_options options = {GL_LINEAR, 0, 0, 8, 0, 0};
    atlasbake_gl* loaded = atlasbake_gl_load(&memory, eglGetProcAddress, &options, &error);
    EXPECT(loaded != NULL && error.code == 0);
    free((void*)files[0].data);
    free((void*)files[1].data);

    size_t size = 0;
    unsigned char icon[256];
    atlasbake_pixels* pixels = atlasbake_pixels_open(atlas, &named, ATLASBAKE_COLOR, 1, NULL);
    const unsigned char* level = atlasbake_pixels_level(pixels, 1, &size);
    EXPECT(atlasbake_pixels_encoding(pixels) == ATLASBAKE_RGBA8 && size == atlasbake_get_layout(atlas).tiles * 256ULL);
    EXPECT(atlasbake_pixels_copy_tile(pixels, 1, 1, icon, sizeof icon) && memcmp(icon, level + 256 + 7 * 32, 32) == 0);
    const GLuint texture = atlasbake_gl_texture(loaded, ATLASBAKE_COLOR);
    void* held = malloc(size);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glGetTexImage(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA, GL_UNSIGNED_BYTE, held);
    EXPECT(memcmp(held, level, size) == 0);
    free(held);
    atlasbake_copy_region regions[3] = {{0}};
    EXPECT(atlasbake_pixels_regions(pixels, NULL, regions, 2) == atlasbake_get_layout(atlas).levels);
    EXPECT(regions[1].level == 1 && regions[1].width == 8 && regions[1].data == level && regions[1].size == size);
    EXPECT(regions[2].size == 0 && atlasbake_pixels_format(pixels, 1).vulkan == 43);
    EXPECT(atlasbake_pixels_can_update(pixels, atlas) && atlasbake_pixels_regions(pixels, atlas, NULL, 0) == 0);
    atlasbake_pixels_close(pixels);

    GLint filter = 0;
    const atlasbake_source without_extras = {"grid.atlas", NULL, 0, NULL};
    EXPECT(!atlasbake_gl_reload(loaded, &without_extras, NULL, &error) && error.code == ATLASBAKE_NEEDS_EXTRAS);
    EXPECT(atlasbake_gl_reload(loaded, grid, NULL, &error) && atlasbake_get_layout(atlasbake_gl_atlas(loaded)).is_grid);
    glGetTexParameteriv(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, &filter);
    EXPECT(!atlasbake_gl_is_outdated(loaded));
    EXPECT(filter == GL_LINEAR && glIsTexture(atlasbake_gl_texture(loaded, ATLASBAKE_SPECULAR)));
    EXPECT(glIsTexture(atlasbake_gl_lookup_texture(loaded)) && glIsTexture(atlasbake_gl_animation_map_texture(loaded)));
    atlasbake_gl_free(loaded);
    EXPECT(!glIsTexture(texture));

    loaded = atlasbake_gl_load(&named, eglGetProcAddress, NULL, NULL);
    const GLuint kept = atlasbake_gl_release(loaded);
    atlasbake_gl_free(loaded);
    EXPECT(glIsTexture(kept));
    EXPECT(strstr(atlasbake_glsl_vertex_source(), atlasbake_glsl_fragment_source()) != NULL);
}

static void check_models(void) {
    const atlasbake_source source = {"models.atlas", NULL, 0, NULL};
    atlasbake_atlas* atlas = atlasbake_open(&source, NULL);
    atlasbake_block block;
    atlasbake_quad quads[16];
    const int32_t position[3] = {4, -5, 6};
    EXPECT(atlasbake_block_by_name(atlas, "cottage:stairs", &block) && atlasbake_block_tint(atlas, &block) == 0);
    EXPECT(strcmp(atlasbake_get_value(atlas, &block, 0).key, "facing") == 0);
    atlasbake_state state = atlasbake_get_state(atlas, &block, "facing=north");
    EXPECT(state.covers == (1U << ATLASBAKE_BOTTOM | 1U << ATLASBAKE_NORTH) && state.passes == 1U << ATLASBAKE_OPAQUE);
    EXPECT(atlasbake_get_quads(atlas, &state, position, quads, 16) == 11 && state.quad_count == 11);
    EXPECT(atlasbake_get_quads(atlas, &state, NULL, quads, 2) == 2 &&
           quads[1].texture == atlasbake_id(atlas, "roof_tiles"));
    EXPECT(atlasbake_get_state(atlas, &block, "facing=up").quad_count == 0 &&
           atlasbake_get_state(atlas, &block, NULL).quad_count == 11);

    EXPECT(atlasbake_block_by_name(atlas, "Stone", &block) && atlasbake_get_state(atlas, &block, "").covers == 63);
    EXPECT(atlasbake_slot_texture(atlas, &block, "glow") == 0 && atlasbake_get_slot(atlas, &block, 0).name[0] == 0);
    EXPECT(atlasbake_get_variant(atlas, block.all, 0).weight == 3 &&
           atlasbake_get_variant(atlas, block.all, 3).weight == 0);
    int plain = 0;
    for (int32_t x = 0; x < 1000; ++x) plain += atlasbake_pick_variant(atlas, block.all, x, 0, 0) == block.all;
    EXPECT(plain > 550 && plain < 650);

    uint32_t table[4096];
    EXPECT(atlasbake_lookup_table(atlas, NULL, 0) == 4096 && atlasbake_lookup_table(atlas, table, 4096) == 4096);
    EXPECT(table[2] == 16 && table[4 * (2 + block.all)] == atlasbake_tile(atlas, "stone"));
    EXPECT(atlasbake_tile_rect(atlas, 1, 1).width == 8);
    atlasbake_close(atlas);
}

static void check_cache(void) {
    atlasbake_error error;
    atlasbake_cache* cache = atlasbake_cache_create(eglGetProcAddress, NULL, atlasbake_extras_decoders());
    const uint64_t handle = atlasbake_cache_acquire(cache, "grid.json", 0, &error);
    EXPECT(handle != 0 && atlasbake_cache_acquire(cache, "./grid.json", 0, NULL) == handle);
    EXPECT(atlasbake_cache_acquire(cache, "absent.atlas", 0, &error) == 0 && error.code == ATLASBAKE_CANNOT_READ);
    atlasbake_cache_release(cache, handle);
    EXPECT(atlasbake_cache_use_count(cache, handle) == 1 && atlasbake_cache_get(cache, 0) == NULL);
    GLuint texture = atlasbake_gl_texture(atlasbake_cache_get(cache, handle), ATLASBAKE_COLOR);
    EXPECT(glIsTexture(texture));
    atlasbake_cache_clear(cache);
    EXPECT(!glIsTexture(texture) && atlasbake_cache_get(cache, handle) == NULL);

    texture = atlasbake_gl_texture(atlasbake_cache_get(cache, atlasbake_cache_acquire(cache, "named.atlas", 0, NULL)),
                                   ATLASBAKE_COLOR);
    atlasbake_cache_abandon(cache);
    atlasbake_cache_destroy(cache);
    EXPECT(glIsTexture(texture));
}

int main(void) {
    atlasbake_error error;
    const atlasbake_source absent = {"absent.atlas", NULL, 0, NULL};
    const atlasbake_source json = {"grid.json", NULL, 0, atlasbake_extras_decoders()};
    EXPECT(atlasbake_open(&absent, &error) == NULL && strstr(error.message, "absent.atlas") != NULL);
    EXPECT(atlasbake_gl_load(&named, eglGetProcAddress, NULL, &error) == NULL && error.code == ATLASBAKE_NO_CONTEXT);

    atlasbake_atlas* atlas = atlasbake_open(&named, NULL);
    atlasbake_atlas* grid = atlasbake_open(&json, &error);
    EXPECT(atlas != NULL && grid != NULL);
    EXPECT(atlasbake_pixels_open(atlas, &named, ATLASBAKE_NORMAL, 0, &error) == NULL &&
           error.code == ATLASBAKE_BAD_ARGUMENT);
    EXPECT(atlasbake_min_filter(atlas) == GL_NEAREST_MIPMAP_LINEAR);
    check_queries(atlas, grid);
    check_models();

    EXPECT(headless_open(0));
    check_gl(atlas, &json);
    check_cache();
    EXPECT(glGetError() == GL_NO_ERROR);
    headless_close();
    atlasbake_close(atlas);
    atlasbake_close(grid);
    return 0;
}
