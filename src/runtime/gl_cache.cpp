#include "atlasbake/gl_cache.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace atlasbake::gl {
namespace {

/// One spelling for "a/b.atlas", "./a/b.atlas" and a link to it.
std::string identity_of(const std::string& path) {
    std::error_code error;
    const auto resolved = std::filesystem::weakly_canonical(std::filesystem::u8path(path), error).u8string();
    return error ? path : std::string(resolved.begin(), resolved.end());
}

}  // namespace

Result<Cache::Handle> Cache::acquire(const std::string& path, std::uint32_t max_tile_size) {
    const std::string identity = identity_of(path);
    Slot* chosen = nullptr;
    for (Slot& slot : slots_) {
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
        const auto vacant = std::find_if(slots_.begin(), slots_.end(), [](const Slot& slot) { return !slot.loaded; });
        chosen = vacant != slots_.end() ? &*vacant : &slots_.emplace_back();
        *chosen = {identity, std::make_unique<LoadedAtlas>(std::move(*loaded)), 0, chosen->generation + 1};
    }
    ++chosen->uses;
    return Handle{static_cast<std::uint32_t>(chosen - slots_.data()), chosen->generation};
}

void Cache::release(Handle handle) {
    if (get(handle) != nullptr && --slots_[handle.slot].uses == 0) slots_[handle.slot].loaded = nullptr;
}

LoadedAtlas* Cache::get(Handle handle) const {
    const bool current = handle.slot < slots_.size() && slots_[handle.slot].generation == handle.generation;
    return current ? slots_[handle.slot].loaded.get() : nullptr;
}

std::uint32_t Cache::use_count(Handle handle) const {
    return get(handle) != nullptr ? slots_[handle.slot].uses : 0;
}

std::uint32_t Cache::size() const {
    return static_cast<std::uint32_t>(
        std::count_if(slots_.begin(), slots_.end(), [](const Slot& slot) { return slot.loaded != nullptr; }));
}

void Cache::clear() {
    for (Slot& slot : slots_) slot.loaded = nullptr;
}

void Cache::abandon() {
    for (const Slot& slot : slots_) {
        if (slot.loaded) slot.loaded->release();
    }
    clear();
}

}  // namespace atlasbake::gl
