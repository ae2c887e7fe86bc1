// Each C handle is the C++ object itself under another name.
#include <cstddef>
#include <cstdio>
#include <cstring>

#include "atlasbake/atlasbake.h"
#include "atlasbake/gl_cache.hpp"
#include "atlasbake/glsl.hpp"
#include "atlasbake/pixels.hpp"
#include "manifest_layout.hpp"

using namespace atlasbake;

namespace {

const Atlas& cpp(const atlasbake_atlas* atlas) {
    return *reinterpret_cast<const Atlas*>(atlas);
}
const Pixels& cpp(const atlasbake_pixels* pixels) {
    return *reinterpret_cast<const Pixels*>(pixels);
}
const gl::LoadedAtlas& cpp(const atlasbake_gl* loaded) {
    return *reinterpret_cast<const gl::LoadedAtlas*>(loaded);
}
gl::LoadedAtlas& cpp(atlasbake_gl* loaded) {
    return *reinterpret_cast<gl::LoadedAtlas*>(loaded);
}
const gl::Cache& cpp(const atlasbake_cache* cache) {
    return *reinterpret_cast<const gl::Cache*>(cache);
}
gl::Cache& cpp(atlasbake_cache* cache) {
    return *reinterpret_cast<gl::Cache*>(cache);
}
const State& cpp(const atlasbake_world_state* state) {
    return *reinterpret_cast<const State*>(state);
}
const Position* cpp(const int32_t* position) {
    return reinterpret_cast<const Position*>(position);
}
Block cpp(const atlasbake_atlas* atlas, const atlasbake_block* block) {
    return cpp(atlas).block_at(block->index);
}
const char* cpp(const char* text) {
    return text != nullptr ? text : "";
}

Decoders cpp(const atlasbake_decoders* decoders) {
    return decoders != nullptr ? *reinterpret_cast<const Decoders*>(decoders) : Decoders{};
}

Source cpp(const atlasbake_source* source) {
    if (source->file_count == 0) return {detail::string_of(cpp(source->path))};
    std::vector<MemoryFile> files(source->file_count);
    for (std::size_t index = 0; index < files.size(); ++index) {
        const atlasbake_file& file = source->files[index];
        files[index] = {cpp(file.name), {file.data, file.size}};
    }
    return Source(std::move(files));
}

gl::Options cpp(const atlasbake_gl_options* given, const atlasbake_decoders* decoders) {
    gl::Options options;
    options.decoders = cpp(decoders);
    if (given == nullptr) return options;
    if (given->min_filter != 0) options.min_filter = static_cast<gl::Filter>(given->min_filter);
    if (given->mag_filter != 0) options.mag_filter = static_cast<gl::Filter>(given->mag_filter);
    if (given->wrap != 0) options.wrap = static_cast<gl::Wrap>(given->wrap);
    options.max_tile_size = given->max_tile_size;
    options.srgb = given->srgb != 0;
    options.anisotropy = given->anisotropy;
    return options;
}

gl::Cache::Handle cache_handle(uint64_t handle) {
    return {static_cast<uint32_t>(handle), static_cast<uint32_t>(handle >> 32)};
}

bool report(bool is_done, const Error& failure, atlasbake_error* error) {
    if (error == nullptr) return is_done;
    error->code = is_done ? 0 : static_cast<int32_t>(failure.code);
    std::snprintf(error->message, sizeof error->message, "%s", failure.message.c_str());
    return is_done;
}

template <class T>
bool succeeded(const Result<T>& result, atlasbake_error* error) {
    return report(static_cast<bool>(result), result.error(), error);
}

template <class Handle, class T>
Handle* hand_over(Result<T> result, atlasbake_error* error) {
    return succeeded(result, error) ? reinterpret_cast<Handle*>(new T(std::move(*result))) : nullptr;
}

int give(const std::optional<Block>& found, atlasbake_block* block) {
    if (!found) return 0;
    *block = {found->name.data(), found->key.data(),    found->model.data(), found->index, found->id, {},
              found->all,         found->property_count};
    for (std::size_t face = 0; face < found->faces.size(); ++face) block->faces[face] = found->faces[face];
    return 1;
}

uint32_t give(Color color) {
    uint32_t packed = 0;
    std::memcpy(&packed, &color, sizeof packed);
    return packed;
}

atlasbake_message give(const Message& message) {
    return {message.code.data(), message.text.data(), message.file.data(), message.line, message.texture};
}

}  // namespace

atlasbake_atlas* atlasbake_open(const atlasbake_source* source, atlasbake_error* error) {
    return hand_over<atlasbake_atlas>(Atlas::open(cpp(source), cpp(source->decoders)), error);
}

void atlasbake_close(atlasbake_atlas* atlas) {
    delete reinterpret_cast<Atlas*>(atlas);
}

uint32_t atlasbake_min_filter(const atlasbake_atlas* atlas) {
    return static_cast<uint32_t>(gl::min_filter_for(cpp(atlas)));
}

atlasbake_layout atlasbake_get_layout(const atlasbake_atlas* atlas) {
    const Atlas& a = cpp(atlas);
    const Layout& layout = a.layout();
    return {static_cast<uint32_t>(layout.kind),
            layout.origin == Origin::top_left,
            layout.edge == Edge::wrap,
            layout.tile_width,
            layout.tile_height,
            layout.requested_tile_width,
            layout.requested_tile_height,
            layout.gutter,
            layout.columns,
            layout.rows,
            layout.pages,
            layout.tiles,
            layout.levels,
            a.texture_count(),
            a.block_count(),
            a.pack_count(),
            a.notice_count(),
            a.problem_count(),
            a.cycle_ticks(),
            static_cast<float>(layout.alpha_cutoff),
            a.bytes(),
            layout.hash};
}

int atlasbake_contains(const atlasbake_atlas* atlas, const char* name) {
    return cpp(atlas).contains(cpp(name));
}
uint32_t atlasbake_id(const atlasbake_atlas* atlas, const char* name) {
    return cpp(atlas).id(cpp(name));
}
uint32_t atlasbake_tile(const atlasbake_atlas* atlas, const char* name) {
    return cpp(atlas).tile(cpp(name));
}

atlasbake_texture atlasbake_get_texture(const atlasbake_atlas* atlas, uint32_t id) {
    const Texture texture = cpp(atlas).texture(id);
    const Color mean = texture.mean_color;
    return {texture.name.data(),
            texture.path.data(),
            texture.id,
            texture.tile,
            static_cast<uint32_t>(texture.alpha),
            texture.uses,
            texture.pack,
            texture.step_count,
            texture.interpolate,
            static_cast<float>(texture.alpha_cutoff),
            {mean.r, mean.g, mean.b, mean.a}};
}

atlasbake_uv atlasbake_tile_uv(const atlasbake_atlas* atlas, uint32_t tile) {
    const Layout& layout = cpp(atlas).layout();
    const UvRect uv = layout.uv(tile < layout.tiles ? tile : 0);
    return {uv.page, uv.u0, uv.v0, uv.u1, uv.v1};
}

atlasbake_rect atlasbake_tile_rect(const atlasbake_atlas* atlas, uint32_t tile, uint32_t level) {
    const Layout& layout = cpp(atlas).layout();
    const TexelRect rect = layout.tile_rect(tile < layout.tiles ? tile : 0, level);
    return {rect.page, rect.x, rect.y, rect.width, rect.height, layout.page_width(level), layout.page_height(level)};
}

size_t atlasbake_lookup_table(const atlasbake_atlas* atlas, uint32_t* out, size_t capacity) {
    const auto texels = cpp(atlas).lookup_table();
    if (4 * texels.size() <= capacity) std::memcpy(out, texels.data(), sizeof texels[0] * texels.size());
    return 4 * texels.size();
}

atlasbake_step atlasbake_get_step(const atlasbake_atlas* atlas, uint32_t id, uint32_t index) {
    const Step step = cpp(atlas).step(id, index);
    return {step.tile, step.ticks};
}

atlasbake_frame atlasbake_frame_at(const atlasbake_atlas* atlas, uint32_t id, double ticks) {
    const Frame frame = cpp(atlas).frame_at(id, ticks);
    return {frame.step, frame.next_step, frame.tile, frame.next_tile, frame.blend};
}

uint32_t atlasbake_level_for_tile_size(const atlasbake_atlas* atlas, uint32_t max_side) {
    return cpp(atlas).layout().level_for_tile_size(max_side);
}

uint32_t atlasbake_pick_variant(const atlasbake_atlas* atlas, uint32_t id, int32_t x, int32_t y, int32_t z) {
    return cpp(atlas).variant(id, {x, y, z});
}

atlasbake_variant atlasbake_get_variant(const atlasbake_atlas* atlas, uint32_t id, uint32_t index) {
    const Variant variant = cpp(atlas).variant_at(id, index);
    return {variant.texture, variant.weight};
}

int atlasbake_block_at(const atlasbake_atlas* atlas, uint32_t index, atlasbake_block* block) {
    return index < cpp(atlas).block_count() ? give(cpp(atlas).block_at(index), block) : 0;
}

int atlasbake_block_by_id(const atlasbake_atlas* atlas, uint32_t id, atlasbake_block* block) {
    return give(cpp(atlas).block(id), block);
}
int atlasbake_block_by_name(const atlasbake_atlas* atlas, const char* name, atlasbake_block* block) {
    return give(cpp(atlas).block(cpp(name)), block);
}

atlasbake_property atlasbake_get_property(const atlasbake_atlas* atlas, const atlasbake_block* block, uint32_t index) {
    const Property property = cpp(atlas).property(cpp(atlas, block), index);
    return {property.key.data(), property.value.data()};
}

uint32_t atlasbake_slot_texture(const atlasbake_atlas* atlas, const atlasbake_block* block, const char* name) {
    return cpp(atlas).slot(cpp(atlas, block), cpp(name));
}

atlasbake_slot atlasbake_get_slot(const atlasbake_atlas* atlas, const atlasbake_block* block, uint32_t index) {
    const Slot slot = cpp(atlas).slot_at(cpp(atlas, block), index);
    return {slot.name.data(), slot.texture};
}

static_assert(sizeof(atlasbake_state) == offsetof(State, kind) && sizeof(atlasbake_quad) == offsetof(Quad, tint_kind) &&
              offsetof(atlasbake_quad, light) == offsetof(Quad, light));
static_assert(sizeof(atlasbake_world_state) == sizeof(State) &&
              offsetof(atlasbake_world_state, joins) == offsetof(State, joins) &&
              sizeof(atlasbake_world_quad) == sizeof(Quad) &&
              offsetof(atlasbake_world_quad, two_sided) == offsetof(Quad, two_sided));

atlasbake_state atlasbake_get_state(const atlasbake_atlas* atlas, const atlasbake_block* block,
                                    const char* properties) {
    const State state = properties != nullptr ? cpp(atlas).state(cpp(atlas, block), properties)
                                              : cpp(atlas).first_state(cpp(atlas, block));
    atlasbake_state given;
    std::memcpy(&given, &state, sizeof given);
    return given;
}

atlasbake_property atlasbake_get_value(const atlasbake_atlas* atlas, const atlasbake_block* block, uint32_t index) {
    const Property value = cpp(atlas).value(cpp(atlas, block), index);
    return {value.key.data(), value.value.data()};
}

uint32_t atlasbake_block_tint(const atlasbake_atlas* atlas, const atlasbake_block* block) {
    return give(cpp(atlas, block).tint);
}

uint32_t atlasbake_get_quads(const atlasbake_atlas* atlas, const atlasbake_state* state, const int32_t* position,
                             atlasbake_quad* out, uint32_t capacity) {
    State whole;
    std::memcpy(static_cast<void*>(&whole), state, sizeof *state);
    return detail::AtlasAccess::write_quads(cpp(atlas), whole, cpp(position), out, capacity, ~0U, sizeof *out);
}

atlasbake_world_state atlasbake_find_state(const atlasbake_atlas* atlas, const char* text) {
    const State state = cpp(atlas).state(cpp(text));
    atlasbake_world_state given;
    std::memcpy(&given, &state, sizeof given);
    return given;
}

int atlasbake_hidden_by(const atlasbake_world_state* state, const atlasbake_world_state* neighbour, uint32_t side) {
    return side < 6 && cpp(state).hidden_by(cpp(neighbour), static_cast<Face>(side));
}

uint32_t atlasbake_visible_quads(const atlasbake_atlas* atlas, const atlasbake_world_state* state,
                                 const int32_t* position, atlasbake_world_quad* out, uint32_t capacity,
                                 uint32_t visible) {
    visible |= all_sides + 1;
    if ((state->sides & visible) == 0) return 0;
    return detail::AtlasAccess::write_quads(cpp(atlas), cpp(state), cpp(position), out, capacity, visible, sizeof *out);
}

uint32_t atlasbake_fluid_quads(const atlasbake_atlas* atlas, const atlasbake_world_state* const around[27],
                               atlasbake_world_quad out[6]) {
    return cpp(atlas).fluid_quads(*reinterpret_cast<const Surroundings*>(around), reinterpret_cast<Quad*>(out));
}

uint32_t atlasbake_climate_color(const atlasbake_atlas* atlas, uint32_t kind, float temperature, float downfall) {
    return give(cpp(atlas).climate_color(static_cast<TintKind>(kind), temperature, downfall));
}

int atlasbake_find_item(const atlasbake_atlas* atlas, const char* key, uint32_t index, atlasbake_item* item) {
    const Item found = key != nullptr ? cpp(atlas).item(key) : cpp(atlas).item_at(index);
    item->key = found.key.data();
    std::memcpy(&item->state, &found.state, sizeof item->state);
    std::memcpy(item->displays, &found.displays, sizeof item->displays);
    item->front_lit = found.front_lit;
    return found.state.kind != StateKind::unknown;
}

atlasbake_pack atlasbake_get_pack(const atlasbake_atlas* atlas, uint32_t index) {
    const Pack pack = cpp(atlas).pack(index);
    return {pack.name.data(), pack.kind.data(), pack.resolution, pack.textures, pack.tiles};
}

atlasbake_message atlasbake_get_notice(const atlasbake_atlas* atlas, uint32_t index) {
    return give(cpp(atlas).notice(index));
}
atlasbake_message atlasbake_get_problem(const atlasbake_atlas* atlas, uint32_t index) {
    return give(cpp(atlas).problem(index));
}
int atlasbake_meshes_valid_by_tile(const atlasbake_atlas* before, const atlasbake_atlas* after) {
    return meshes_valid_by_tile(cpp(before), cpp(after));
}
int atlasbake_meshes_valid_by_id(const atlasbake_atlas* before, const atlasbake_atlas* after) {
    return meshes_valid_by_id(cpp(before), cpp(after));
}

atlasbake_pixels* atlasbake_pixels_open(const atlasbake_atlas* atlas, const atlasbake_source* source, uint32_t map,
                                        int require_rgba8, atlasbake_error* error) {
    const PixelOptions options{static_cast<Map>(map), require_rgba8 != 0, cpp(source->decoders)};
    return hand_over<atlasbake_pixels>(Pixels::open(cpp(atlas), cpp(source), options), error);
}

void atlasbake_pixels_close(atlasbake_pixels* pixels) {
    delete reinterpret_cast<Pixels*>(pixels);
}
uint32_t atlasbake_pixels_encoding(const atlasbake_pixels* pixels) {
    return static_cast<uint32_t>(cpp(pixels).encoding());
}

const void* atlasbake_pixels_level(const atlasbake_pixels* pixels, uint32_t level, size_t* size) {
    const Bytes bytes = cpp(pixels).level(level);
    if (size != nullptr) *size = bytes.size;
    return bytes.data;
}

int atlasbake_pixels_copy_tile(const atlasbake_pixels* pixels, uint32_t tile, uint32_t level, void* out,
                               size_t capacity) {
    return cpp(pixels).copy_tile(tile, level, out, capacity);
}

atlasbake_pixel_format atlasbake_pixels_format(const atlasbake_pixels* pixels, int srgb) {
    const PixelFormat format = cpp(pixels).format(srgb != 0);
    return {format.vulkan, format.gl, format.dxgi};
}

int atlasbake_pixels_can_update(const atlasbake_pixels* pixels, const atlasbake_atlas* held) {
    return cpp(pixels).can_update(cpp(held));
}

size_t atlasbake_pixels_regions(const atlasbake_pixels* pixels, const atlasbake_atlas* held, atlasbake_copy_region* out,
                                size_t capacity) {
    static_assert(sizeof(atlasbake_copy_region) == sizeof(CopyRegion) &&
                  offsetof(atlasbake_copy_region, data) == offsetof(CopyRegion, bytes));
    return cpp(pixels).list_regions(held != nullptr ? &cpp(held) : nullptr, reinterpret_cast<CopyRegion*>(out),
                                    capacity);
}

atlasbake_gl* atlasbake_gl_load(const atlasbake_source* source, atlasbake_gl_loader loader,
                                const atlasbake_gl_options* options, atlasbake_error* error) {
    return hand_over<atlasbake_gl>(gl::load(cpp(source), loader, cpp(options, source->decoders)), error);
}

int atlasbake_gl_reload(atlasbake_gl* loaded, const atlasbake_source* source, const atlasbake_gl_options* options,
                        atlasbake_error* error) {
    gl::Options chosen = options != nullptr ? cpp(options, nullptr) : cpp(loaded).options();
    chosen.decoders = cpp(source->decoders);
    return succeeded(cpp(loaded).reload(cpp(source), chosen), error);
}

int atlasbake_gl_is_outdated(const atlasbake_gl* loaded) {
    return cpp(loaded).is_outdated();
}

void atlasbake_gl_free(atlasbake_gl* loaded) {
    delete reinterpret_cast<gl::LoadedAtlas*>(loaded);
}
uint32_t atlasbake_gl_release(atlasbake_gl* loaded) {
    return cpp(loaded).release();
}
const atlasbake_atlas* atlasbake_gl_atlas(const atlasbake_gl* loaded) {
    return reinterpret_cast<const atlasbake_atlas*>(&cpp(loaded).atlas());
}
uint32_t atlasbake_gl_texture(const atlasbake_gl* loaded, uint32_t map) {
    return cpp(loaded).texture(static_cast<Map>(map));
}
uint32_t atlasbake_gl_lookup_texture(const atlasbake_gl* loaded) {
    return cpp(loaded).lookup_texture();
}
uint32_t atlasbake_gl_animation_map_texture(const atlasbake_gl* loaded) {
    return cpp(loaded).animation_map_texture();
}
const char* atlasbake_glsl_vertex_source() {
    return glsl::vertex_source();
}
const char* atlasbake_glsl_fragment_source() {
    return glsl::fragment_source();
}

atlasbake_cache* atlasbake_cache_create(atlasbake_gl_loader loader, const atlasbake_gl_options* options,
                                        const atlasbake_decoders* decoders) {
    return reinterpret_cast<atlasbake_cache*>(new gl::Cache(loader, cpp(options, decoders)));
}

void atlasbake_cache_destroy(atlasbake_cache* cache) {
    delete reinterpret_cast<gl::Cache*>(cache);
}

uint64_t atlasbake_cache_acquire(atlasbake_cache* cache, const char* path, uint32_t max_tile_size,
                                 atlasbake_error* error) {
    const auto handle = cpp(cache).acquire(detail::string_of(cpp(path)), max_tile_size);
    return succeeded(handle, error) ? uint64_t{handle->generation} << 32 | handle->slot : 0;
}

void atlasbake_cache_release(atlasbake_cache* cache, uint64_t handle) {
    cpp(cache).release(cache_handle(handle));
}
atlasbake_gl* atlasbake_cache_get(const atlasbake_cache* cache, uint64_t handle) {
    return reinterpret_cast<atlasbake_gl*>(cpp(cache).get(cache_handle(handle)));
}
uint32_t atlasbake_cache_use_count(const atlasbake_cache* cache, uint64_t handle) {
    return cpp(cache).use_count(cache_handle(handle));
}
void atlasbake_cache_clear(atlasbake_cache* cache) {
    cpp(cache).clear();
}
void atlasbake_cache_abandon(atlasbake_cache* cache) {
    cpp(cache).abandon();
}
