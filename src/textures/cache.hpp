// Stores finished work under a hash of all that decides it. Nothing that goes wrong here costs more than time.
//
// On disk, each bake adds one file with what was new to it: the entries, an index of them, and a trailer. It is renamed
// into place when whole and never changed after, so bakes can share a folder and be killed at any point.
#pragma once

#include <array>
#include <mutex>
#include <unordered_map>

#include "base/platform.hpp"

namespace atlasbake::textures {

/// Raise this when a recipe or a tile would come out otherwise than before.
inline constexpr std::uint32_t cache_method = 2;
inline constexpr std::uint64_t max_cache_bytes = 1 << 30;
inline constexpr std::size_t max_cache_files = 200;

/// The entries that the last bake of --watch used.
using Memory = std::unordered_map<std::uint64_t, std::string>;

enum class Work { frames, tile };

struct Reuse {
    bool consulted = false;
    std::array<std::size_t, 2> reused{}, made{};  ///< counts, indexed by Work
    std::size_t known = 0, damaged = 0;           ///< how many entries it had at the start, and how many proved unsound
    bool kept = true;                             ///< false if the new work could not be written
};

/// Safe on several threads at once.
class Cache {
public:
    /// The folder may be empty, and the memory may be null.
    Cache(const std::string& folder, Memory* memory);
    /// What was finished is kept even if the bake fails.
    ~Cache();

    bool is_in_memory() const { return memory_ != nullptr; }
    bool find(Work work, std::uint64_t key, std::string& value);
    void keep(std::uint64_t key, std::string_view value);
    Reuse finish();

private:
    struct Entry {
        std::uint64_t key, offset, size, checksum;
    };

    struct CacheFile {
        std::string path;
        base::File file;
        bool used = false;
    };

    void read_index(const std::string& path);
    void write_new_file();
    void drop_oldest() const;

    std::string folder_, new_path_;
    Memory* memory_;
    Memory earlier_;
    std::vector<CacheFile> files_;
    std::unordered_multimap<std::uint64_t, std::pair<std::size_t, Entry>> index_;

    std::mutex mutex_;
    std::optional<base::File> new_file_;
    std::vector<Entry> new_entries_;
    std::uint64_t new_size_ = 0, memory_size_ = 0;
    Reuse reuse_{.consulted = true};
};

}  // namespace atlasbake::textures
