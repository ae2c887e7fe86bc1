/* The atlasbake runtime for C99 and for other languages' FFI. It mirrors atlas.hpp, pixels.hpp, gl.hpp and
 * gl_cache.hpp, whose comments apply here too.
 *
 * Strings are UTF-8. Those handed out belong to the atlas, and last until it is closed or reloaded.
 * A function that can fail returns NULL or 0 and fills in `error`, which may be NULL.
 * The structs keep their size and layout in every release. */
#ifndef ATLASBAKE_H
#define ATLASBAKE_H

/* NOLINTBEGIN(modernize-*): this is C */
#include <stddef.h>
#include <stdint.h>

#if defined(ATLASBAKE_EXPORT) && defined(_WIN32)
#define ATLASBAKE_API __declspec(dllexport)
#elif defined(ATLASBAKE_EXPORT)
#define ATLASBAKE_API __attribute__((visibility("default")))
#else
#define ATLASBAKE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct atlasbake_atlas atlasbake_atlas;
typedef struct atlasbake_pixels atlasbake_pixels;
typedef struct atlasbake_gl atlasbake_gl;
typedef struct atlasbake_cache atlasbake_cache;

enum {
    ATLASBAKE_CANNOT_READ = 1,
    ATLASBAKE_MALFORMED,
    ATLASBAKE_NEWER_VERSION,
    ATLASBAKE_MISMATCHED,
    ATLASBAKE_NEEDS_EXTRAS,
    ATLASBAKE_NO_CONTEXT,
    ATLASBAKE_DEVICE_LIMIT,
    ATLASBAKE_UNSUPPORTED_ENCODING,
    ATLASBAKE_OUT_OF_MEMORY,
    ATLASBAKE_GL_FAILURE,
    ATLASBAKE_BAD_ARGUMENT
};
enum { ATLASBAKE_OPAQUE, ATLASBAKE_CUTOUT, ATLASBAKE_TRANSLUCENT };
enum { ATLASBAKE_COLOR, ATLASBAKE_NORMAL, ATLASBAKE_SPECULAR };
enum { ATLASBAKE_RGBA8, ATLASBAKE_BC7, ATLASBAKE_BC3, ATLASBAKE_ASTC };
enum { ATLASBAKE_EAST, ATLASBAKE_WEST, ATLASBAKE_TOP, ATLASBAKE_BOTTOM, ATLASBAKE_SOUTH, ATLASBAKE_NORTH };
enum { ATLASBAKE_ALL_SIDES = 63 };
enum { ATLASBAKE_KIND_MODEL, ATLASBAKE_KIND_FLUID, ATLASBAKE_KIND_EMPTY, ATLASBAKE_KIND_CODE, ATLASBAKE_KIND_UNKNOWN };
enum { ATLASBAKE_FLUID_NONE, ATLASBAKE_FLUID_WATER, ATLASBAKE_FLUID_LAVA, ATLASBAKE_FLUID_OTHER };
enum {
    ATLASBAKE_TINT_GRASS,
    ATLASBAKE_TINT_FOLIAGE,
    ATLASBAKE_TINT_DRY_FOLIAGE,
    ATLASBAKE_TINT_WATER,
    ATLASBAKE_TINT_CONSTANT,
    ATLASBAKE_TINT_NONE
};
enum {
    ATLASBAKE_GUI,
    ATLASBAKE_GROUND,
    ATLASBAKE_FIXED,
    ATLASBAKE_HEAD,
    ATLASBAKE_ON_SHELF,
    ATLASBAKE_FIRSTPERSON_RIGHTHAND,
    ATLASBAKE_FIRSTPERSON_LEFTHAND,
    ATLASBAKE_THIRDPERSON_RIGHTHAND,
    ATLASBAKE_THIRDPERSON_LEFTHAND
};

typedef struct atlasbake_error {
    int32_t code;
    char message[508];
} atlasbake_error;

typedef struct atlasbake_file {
    const char* name;
    const void* data;
    size_t size;
} atlasbake_file;

/* Set either `path`, or `files` with the manifest first. Leave the rest zero. */
typedef struct atlasbake_source {
    const char* path;
    const atlasbake_file* files;
    size_t file_count;
    const struct atlasbake_decoders* decoders; /* from atlasbake_extras_decoders(), or NULL */
} atlasbake_source;

typedef struct atlasbake_layout {
    uint32_t is_grid; /* 0 for layers, 1 for a grid and 2 if packed */
    uint32_t is_top_left, edge_wraps;
    uint32_t tile_width, tile_height, requested_tile_width, requested_tile_height;
    uint32_t gutter, columns, rows, pages, tiles, levels;
    uint32_t texture_count, block_count, pack_count, notice_count, problem_count, cycle_ticks;
    float alpha_cutoff;
    uint64_t bytes, hash;
} atlasbake_layout;

typedef struct atlasbake_uv {
    uint32_t page;
    float u0, v0, u1, v1;
} atlasbake_uv;

typedef struct atlasbake_rect {
    uint32_t page, x, y, width, height, page_width, page_height;
} atlasbake_rect;

typedef struct atlasbake_texture {
    const char *name, *path;
    uint32_t id, tile, alpha, uses;
    uint32_t pack; /* UINT32_MAX if none supplied it */
    uint32_t step_count, interpolate;
    float alpha_cutoff;
    uint8_t mean_color[4];
} atlasbake_texture;

typedef struct atlasbake_step {
    uint32_t tile, ticks;
} atlasbake_step;

typedef struct atlasbake_frame {
    uint32_t step, next_step, tile, next_tile;
    float blend;
} atlasbake_frame;

typedef struct atlasbake_block {
    const char *name, *key, *model;
    uint32_t index, id, faces[6], all, property_count;
} atlasbake_block;

typedef struct atlasbake_property {
    const char *key, *value;
} atlasbake_property;

typedef struct atlasbake_variant {
    uint32_t texture, weight;
} atlasbake_variant;

typedef struct atlasbake_slot {
    const char* name;
    uint32_t texture;
} atlasbake_slot;

/* The last two members are the runtime's own. */
typedef struct atlasbake_state {
    uint32_t quad_count, covers, passes, first_part, parts[16];
} atlasbake_state;

typedef struct atlasbake_quad {
    float positions[4][3], uvs[4][2], tile_uvs[4][2], atlas_uvs[4][2];
    uint32_t page, texture, alpha;
    uint32_t cull; /* UINT32_MAX for none */
    uint32_t facing;
    int32_t tint;
    uint8_t shade, ambient_occlusion;
    uint16_t light;
} atlasbake_quad;

/* These two are the whole of a State and a Quad. `mesh` and `tint` are the runtime's own. */
typedef struct atlasbake_world_state {
    atlasbake_state base;
    uint32_t kind, block, fluid;
    float fluid_height;
    uint32_t sides, mesh;
    uint8_t tint[4], waterlogged, joins;
} atlasbake_world_state;

typedef struct atlasbake_world_quad {
    atlasbake_quad base;
    uint32_t tint_kind;
    uint8_t color[4], two_sided;
} atlasbake_world_quad;

typedef struct atlasbake_display {
    float rotation[3], translation[3], scale[3];
} atlasbake_display;

typedef struct atlasbake_item {
    const char* key;
    atlasbake_world_state state;
    atlasbake_display displays[9];
    uint32_t front_lit;
} atlasbake_item;

typedef struct atlasbake_pack {
    const char *name, *kind;
    uint32_t resolution, textures, tiles;
} atlasbake_pack;

typedef struct atlasbake_message {
    const char *code, *text, *file;
    uint32_t line, texture;
} atlasbake_message;

/* The manifest */
ATLASBAKE_API atlasbake_atlas* atlasbake_open(const atlasbake_source* source, atlasbake_error* error);
ATLASBAKE_API void atlasbake_close(atlasbake_atlas* atlas);
ATLASBAKE_API atlasbake_layout atlasbake_get_layout(const atlasbake_atlas* atlas);
/* The GL minification filter under which the cutouts keep their coverage, such as GL_NEAREST_MIPMAP_LINEAR. */
ATLASBAKE_API uint32_t atlasbake_min_filter(const atlasbake_atlas* atlas);
ATLASBAKE_API int atlasbake_contains(const atlasbake_atlas* atlas, const char* name);
ATLASBAKE_API uint32_t atlasbake_id(const atlasbake_atlas* atlas, const char* name);
ATLASBAKE_API uint32_t atlasbake_tile(const atlasbake_atlas* atlas, const char* name);
ATLASBAKE_API atlasbake_texture atlasbake_get_texture(const atlasbake_atlas* atlas, uint32_t id);
ATLASBAKE_API atlasbake_uv atlasbake_tile_uv(const atlasbake_atlas* atlas, uint32_t tile);
ATLASBAKE_API atlasbake_rect atlasbake_tile_rect(const atlasbake_atlas* atlas, uint32_t tile, uint32_t level);
/* Returns how many numbers the table has, and writes them if they fit. */
ATLASBAKE_API size_t atlasbake_lookup_table(const atlasbake_atlas* atlas, uint32_t* out, size_t capacity);
ATLASBAKE_API atlasbake_step atlasbake_get_step(const atlasbake_atlas* atlas, uint32_t id, uint32_t index);
ATLASBAKE_API atlasbake_frame atlasbake_frame_at(const atlasbake_atlas* atlas, uint32_t id, double ticks);
ATLASBAKE_API uint32_t atlasbake_level_for_tile_size(const atlasbake_atlas* atlas, uint32_t max_side);
ATLASBAKE_API uint32_t atlasbake_pick_variant(const atlasbake_atlas* atlas, uint32_t id, int32_t x, int32_t y,
                                              int32_t z);
/* Past the last one, the weight is 0. */
ATLASBAKE_API atlasbake_variant atlasbake_get_variant(const atlasbake_atlas* atlas, uint32_t id, uint32_t index);
/* These three return 0 if there is no such block. */
ATLASBAKE_API int atlasbake_block_at(const atlasbake_atlas* atlas, uint32_t index, atlasbake_block* block);
ATLASBAKE_API int atlasbake_block_by_id(const atlasbake_atlas* atlas, uint32_t id, atlasbake_block* block);
ATLASBAKE_API int atlasbake_block_by_name(const atlasbake_atlas* atlas, const char* name, atlasbake_block* block);
ATLASBAKE_API atlasbake_property atlasbake_get_property(const atlasbake_atlas* atlas, const atlasbake_block* block,
                                                        uint32_t index);
ATLASBAKE_API uint32_t atlasbake_slot_texture(const atlasbake_atlas* atlas, const atlasbake_block* block,
                                              const char* name);
/* Past the last one, the name is empty. */
ATLASBAKE_API atlasbake_slot atlasbake_get_slot(const atlasbake_atlas* atlas, const atlasbake_block* block,
                                                uint32_t index);
/* NULL properties give the first state. Past the last value, the key is empty. */
ATLASBAKE_API atlasbake_state atlasbake_get_state(const atlasbake_atlas* atlas, const atlasbake_block* block,
                                                  const char* properties);
ATLASBAKE_API atlasbake_property atlasbake_get_value(const atlasbake_atlas* atlas, const atlasbake_block* block,
                                                     uint32_t index);
/* As 0xAABBGGRR. */
ATLASBAKE_API uint32_t atlasbake_block_tint(const atlasbake_atlas* atlas, const atlasbake_block* block);
/* `position` is x, y and z, or NULL. */
ATLASBAKE_API uint32_t atlasbake_get_quads(const atlasbake_atlas* atlas, const atlasbake_state* state,
                                           const int32_t* position, atlasbake_quad* out, uint32_t capacity);
ATLASBAKE_API atlasbake_pack atlasbake_get_pack(const atlasbake_atlas* atlas, uint32_t index);
ATLASBAKE_API atlasbake_message atlasbake_get_notice(const atlasbake_atlas* atlas, uint32_t index);
ATLASBAKE_API atlasbake_message atlasbake_get_problem(const atlasbake_atlas* atlas, uint32_t index);
ATLASBAKE_API int atlasbake_meshes_valid_by_tile(const atlasbake_atlas* before, const atlasbake_atlas* after);
ATLASBAKE_API int atlasbake_meshes_valid_by_id(const atlasbake_atlas* before, const atlasbake_atlas* after);

/* Drawing a world. The text is a whole state, such as "minecraft:furnace[facing=east]". */
ATLASBAKE_API atlasbake_world_state atlasbake_find_state(const atlasbake_atlas* atlas, const char* text);
ATLASBAKE_API int atlasbake_hidden_by(const atlasbake_world_state* state, const atlasbake_world_state* neighbour,
                                      uint32_t side);
/* `position` is x, y and z, or NULL. `visible` has a bit for each side. */
ATLASBAKE_API uint32_t atlasbake_visible_quads(const atlasbake_atlas* atlas, const atlasbake_world_state* state,
                                               const int32_t* position, atlasbake_world_quad* out, uint32_t capacity,
                                               uint32_t visible);
ATLASBAKE_API uint32_t atlasbake_fluid_quads(const atlasbake_atlas* atlas,
                                             const atlasbake_world_state* const around[27],
                                             atlasbake_world_quad out[6]);
/* As 0xAABBGGRR, or 0 if the packs have no colour map for the kind. */
ATLASBAKE_API uint32_t atlasbake_climate_color(const atlasbake_atlas* atlas, uint32_t kind, float temperature,
                                               float downfall);
/* Finds an item by its key or, if that is NULL, by its index. Returns 0 if there is none. */
ATLASBAKE_API int atlasbake_find_item(const atlasbake_atlas* atlas, const char* key, uint32_t index,
                                      atlasbake_item* item);

/* Pixels. An image on disk is read into memory, so overwriting it afterwards does no harm. */
ATLASBAKE_API atlasbake_pixels* atlasbake_pixels_open(const atlasbake_atlas* atlas, const atlasbake_source* source,
                                                      uint32_t map, int require_rgba8, atlasbake_error* error);
ATLASBAKE_API void atlasbake_pixels_close(atlasbake_pixels* pixels);
ATLASBAKE_API uint32_t atlasbake_pixels_encoding(const atlasbake_pixels* pixels);
ATLASBAKE_API const void* atlasbake_pixels_level(const atlasbake_pixels* pixels, uint32_t level, size_t* size);
ATLASBAKE_API int atlasbake_pixels_copy_tile(const atlasbake_pixels* pixels, uint32_t tile, uint32_t level, void* out,
                                             size_t capacity);

/* The encoding as a VkFormat, as GL's internal format and as a DXGI_FORMAT. */
typedef struct atlasbake_pixel_format {
    uint32_t vulkan, gl, dxgi;
} atlasbake_pixel_format;
ATLASBAKE_API atlasbake_pixel_format atlasbake_pixels_format(const atlasbake_pixels* pixels, int srgb);

/* One copy into a level of a texture array. The bytes have no padding, and belong to the pixels. */
typedef struct atlasbake_copy_region {
    uint32_t level, page, pages, x, y, width, height;
    const void* data;
    size_t size;
} atlasbake_copy_region;
ATLASBAKE_API int atlasbake_pixels_can_update(const atlasbake_pixels* pixels, const atlasbake_atlas* held);
/* Lists the tiles that differ from those of `held`, or each level whole if that is NULL or cannot be updated. It writes
   at most `capacity` regions, and returns how many there are. */
ATLASBAKE_API size_t atlasbake_pixels_regions(const atlasbake_pixels* pixels, const atlasbake_atlas* held,
                                              atlasbake_copy_region* out, size_t capacity);

/* GL. glfwGetProcAddress and eglGetProcAddress have the loader's type; cast one that returns void*. */
typedef void (*atlasbake_gl_proc)(void);
typedef atlasbake_gl_proc (*atlasbake_gl_loader)(const char* name);

/* Zero selects the default. The filters and wrap are GL's constants. A NULL pointer to this means all defaults. */
typedef struct atlasbake_gl_options {
    uint32_t min_filter, mag_filter, wrap, max_tile_size, srgb;
    float anisotropy;
} atlasbake_gl_options;

ATLASBAKE_API atlasbake_gl* atlasbake_gl_load(const atlasbake_source* source, atlasbake_gl_loader loader,
                                              const atlasbake_gl_options* options, atlasbake_error* error);
/* NULL options keep the current ones. */
ATLASBAKE_API int atlasbake_gl_reload(atlasbake_gl* loaded, const atlasbake_source* source,
                                      const atlasbake_gl_options* options, atlasbake_error* error);
ATLASBAKE_API int atlasbake_gl_is_outdated(const atlasbake_gl* loaded);
/* Deletes the textures too, unless atlasbake_gl_release has given them up. */
ATLASBAKE_API void atlasbake_gl_free(atlasbake_gl* loaded);
ATLASBAKE_API uint32_t atlasbake_gl_release(atlasbake_gl* loaded);
ATLASBAKE_API const atlasbake_atlas* atlasbake_gl_atlas(const atlasbake_gl* loaded);
ATLASBAKE_API uint32_t atlasbake_gl_texture(const atlasbake_gl* loaded, uint32_t map);
ATLASBAKE_API uint32_t atlasbake_gl_lookup_texture(const atlasbake_gl* loaded);
ATLASBAKE_API uint32_t atlasbake_gl_animation_map_texture(const atlasbake_gl* loaded);
ATLASBAKE_API const char* atlasbake_glsl_vertex_source(void);
ATLASBAKE_API const char* atlasbake_glsl_fragment_source(void);

/* The cache. A handle is never 0. */
ATLASBAKE_API atlasbake_cache* atlasbake_cache_create(atlasbake_gl_loader loader, const atlasbake_gl_options* options,
                                                      const struct atlasbake_decoders* decoders);
ATLASBAKE_API void atlasbake_cache_destroy(atlasbake_cache* cache);
ATLASBAKE_API uint64_t atlasbake_cache_acquire(atlasbake_cache* cache, const char* path, uint32_t max_tile_size,
                                               atlasbake_error* error);
ATLASBAKE_API void atlasbake_cache_release(atlasbake_cache* cache, uint64_t handle);
/* The cache keeps ownership. */
ATLASBAKE_API atlasbake_gl* atlasbake_cache_get(const atlasbake_cache* cache, uint64_t handle);
ATLASBAKE_API uint32_t atlasbake_cache_use_count(const atlasbake_cache* cache, uint64_t handle);
ATLASBAKE_API void atlasbake_cache_clear(atlasbake_cache* cache);
ATLASBAKE_API void atlasbake_cache_abandon(atlasbake_cache* cache);

/* JSON manifests, PNG pages and zstd. This one function is in atlasbake::runtime_extras. */
const struct atlasbake_decoders* atlasbake_extras_decoders(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
#endif
