#include "atlasbake/gl_cache.hpp"

#include "file.hpp"

namespace atlasbake::gl {

Result<Cache::Handle> Cache::acquire(const std::string& path, std::uint32_t max_tile_size) {
    const std::string identity = detail::full_path(path);
    Slot *chosen = nullptr, *vacant = nullptr;
    for (Slot& slot : slots_) {
        if (!slot.loaded && vacant == nullptr) vacant = &slot;
        if (!slot.loaded || slot.path != identity) continue;
        const std::uint32_t level = slot.loaded->first_level();
        if (max_tile_size != 0 && level != slot.loaded->atlas().layout().level_for_tile_size(max_tile_size)) continue;
        if (chosen == nullptr || level < chosen->loaded->first_level()) chosen = &slot;
    }

    if (chosen == nullptr) {
        Options options = options_;
        if (max_tile_size != 0) options.max_tile_size = max_tile_size;
        auto loaded = load(path, loader_, options);
        if (!loaded) return loaded.error();
        chosen = vacant != nullptr ? vacant : &slots_.emplace_back();
        chosen->path = identity;
        chosen->loaded = std::make_unique<LoadedAtlas>(std::move(*loaded));
        chosen->uses = 0;
        ++chosen->generation;
    }
    ++chosen->uses;
    return Handle{static_cast<std::uint32_t>(chosen - slots_.data()), chosen->generation};
}

LoadedAtlas* Cache::get(Handle handle) const {
    const bool current = handle.slot < slots_.size() && slots_[handle.slot].generation == handle.generation;
    return current ? slots_[handle.slot].loaded.get() : nullptr;
}

}  // namespace atlasbake::gl
