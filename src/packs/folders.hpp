// A pack's tree of files, with each folder listed once and without the litter of operating systems.
#pragma once

#include <functional>
#include <map>

#include "packs/tree.hpp"

namespace atlasbake::packs {

/// Listings are cached, so only one thread at a time may list.
class Folders {
public:
    Folders(std::unique_ptr<Tree> files, base::Place pack) : tree(std::move(files)), pack_(std::move(pack)) {}

    std::unique_ptr<Tree> tree;
    /// The folders listed and the files peeked at, as paths on disk. A change to any of them can change the pack.
    mutable std::vector<std::string> consulted;

    /// Throws if the folder cannot be listed, or at a limit.
    const std::vector<base::FolderEntry>& list(const std::string& folder) const;
    /// `path` may be several folders deep.
    bool has_file(const std::string& folder, std::string_view path) const;
    bool has_folder(std::string folder, std::string_view path) const;
    /// Returns at least the first `enough` bytes of a file as text, or "" if it cannot be read.
    std::string peek(const std::string& stored, std::uint64_t enough = 64 << 10) const;

    /// Visits every file below `top`, with its path in the tree and its path below `top`.
    void walk(const std::string& top, const std::function<void(const std::string&, std::string_view)>& visit) const;
    /// Returns the paths of the files with this name in the folders that have been listed so far.
    std::vector<std::string> listed_as(std::string_view name) const;
    /// Returns how many files those folders hold.
    std::size_t files_seen() const;
    /// Returns the names of the folders inside those that have not been listed themselves.
    std::vector<std::string> passed_over() const;

private:
    bool has(const std::string& folder, std::string_view name, bool is_folder) const;

    base::Place pack_;
    mutable std::map<std::string, std::vector<base::FolderEntry>> listings_;
    mutable std::size_t entries_seen_ = 0;
};

inline std::string_view path_below(std::string_view folder, std::string_view path) {
    return path.substr(folder.empty() ? 0 : folder.size() + 1);
}

}  // namespace atlasbake::packs
