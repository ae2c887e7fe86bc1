// Shares loaded atlases between the parts of an engine that ask for the same file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "atlasbake/gl.hpp"

namespace atlasbake::gl {

/// Counts the uses of each loaded atlas. Call it from the thread that owns the context.
class Cache {
public:
    /// A freed slot is used again under a new generation, so a stale handle finds nothing.
    struct Handle {
        std::uint32_t slot = 0;
        std::uint32_t generation = 0;
    };

    explicit Cache(ProcLoader loader, const Options& options = {}) : loader_(loader), options_(options) {}

    /// Adds a use of the manifest at `path`, loading it if need be. With a `max_tile_size`, only a copy loaded from
    /// the same level is shared. Without one any copy will do, and the sharpest is chosen.
    Result<Handle> acquire(const std::string& path, std::uint32_t max_tile_size = 0);
    /// Takes a use away. The last one deletes the textures.
    void release(Handle handle) {
        if (get(handle) != nullptr && --slots_[handle.slot].uses == 0) slots_[handle.slot].loaded = nullptr;
    }

    /// Returns null for a stale handle. The pointer lasts until the atlas is freed.
    LoadedAtlas* get(Handle handle) const;
    std::uint32_t use_count(Handle handle) const { return get(handle) != nullptr ? slots_[handle.slot].uses : 0; }
    /// Returns how many atlases are loaded.
    std::uint32_t size() const {
        std::uint32_t count = 0;
        for (const Slot& slot : slots_) count += slot.loaded ? 1 : 0;
        return count;
    }

    /// Frees everything, whatever its uses. The context must be current.
    void clear() {
        for (Slot& slot : slots_) slot.loaded = nullptr;
    }
    /// Forgets everything without a GL call, for when the context is already gone.
    void abandon() {
        for (const Slot& slot : slots_) {
            if (slot.loaded) slot.loaded->release();
        }
        clear();
    }

private:
    struct Slot {
        std::string path;
        std::unique_ptr<LoadedAtlas> loaded;
        std::uint32_t uses = 0;
        std::uint32_t generation = 0;
    };

    ProcLoader loader_;
    Options options_;
    std::vector<Slot> slots_;
};

}  // namespace atlasbake::gl
