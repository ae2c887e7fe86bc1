// A tree's folders, each listed once and without litter.
#pragma once

#include <map>

#include "packs/pack.hpp"

namespace atlasbake::packs {

class Folders {
public:
    /// What it lists joins the pack's `consulted`.
    Folders(Pack& pack, base::Diagnostics& diagnostics) : pack_(pack), diagnostics_(diagnostics) {}

    const std::vector<base::FolderEntry>& list(const std::string& folder);
    /// `path` may be several folders deep.
    bool has_file(const std::string& folder, std::string_view path);
    bool has_folder(std::string folder, std::string_view path);

    /// The start of a file, or nothing, for recognising a pack by it.
    std::string peek(const std::string& stored, std::uint64_t enough = 64 << 10) const;

    /// `visit` gets each file's path in the tree, and its path below `top`.
    void walk(const std::string& top, const std::function<void(const std::string&, std::string_view)>& visit);

private:
    bool has(const std::string& folder, std::string_view name, bool is_folder);

    Pack& pack_;
    base::Diagnostics& diagnostics_;
    std::map<std::string, std::vector<base::FolderEntry>> listings_;
    std::size_t entries_seen_ = 0;
};

inline std::string_view path_below(std::string_view folder, std::string_view path) {
    return path.substr(folder.empty() ? 0 : folder.size() + 1);
}

}  // namespace atlasbake::packs
