// A folder or a zip, seen alike. Paths use "/" and start at the tree's root, which is "".
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/files.hpp"

namespace atlasbake::packs {

inline constexpr std::size_t max_pack_entries = 1'000'000;
inline constexpr std::size_t max_folder_depth = 64;
inline constexpr std::size_t max_ways_to_a_link = 64;
/// This bounds the unpacked size of all textures and metadata of one zip.
inline constexpr std::uint64_t max_zip_expansion = 16ULL << 30;

/// Its text is "cause; cure".
struct Unreadable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Tree {
public:
    virtual ~Tree() = default;

    /// Returns the entries in byte order. Throws Unreadable.
    virtual std::vector<base::FolderEntry> list(const std::string& folder) = 0;
    /// Returns the file's size, having read all of it or at least `enough` bytes. Safe on several threads at once.
    /// Throws Unreadable.
    virtual std::uint64_t read(const std::string& path, base::ByteBuffer& out, std::uint64_t enough) const = 0;
    /// Returns what is on disk for this path: the file or folder itself, or the zip that holds it.
    virtual std::string disk_path(const std::string& path) const = 0;
    virtual bool is_zip() const = 0;
};

std::unique_ptr<Tree> open_folder(const std::string& path);

/// Fills its span from an offset, and returns how many bytes there were.
using ReadAt = std::function<std::size_t(std::uint64_t, std::span<std::uint8_t>)>;

/// Reads only the directory; entries are inflated when asked for. Throws if there is no sound directory.
std::unique_ptr<Tree> open_zip(const base::Place& zip, std::uint64_t size, ReadAt read_at,
                               base::Diagnostics& diagnostics);

/// Zips inside a pack are held in memory, and this bounds their total size.
inline constexpr std::uint64_t max_nested_bytes = 1 << 30;

/// Makes `tree` show the zip at `path` as a folder too. Throws if it cannot be opened.
void mount_zip(std::unique_ptr<Tree>& tree, const std::string& path, const base::Place& place,
               base::Diagnostics& diagnostics);

/// True if a path stays below the folder that it starts from.
bool stays_inside(std::string_view path);

Unreadable too_large(std::uint64_t size);

}  // namespace atlasbake::packs
