#include "packs/folders.hpp"

#include "base/strings.hpp"
#include "base/text.hpp"

namespace atlasbake::packs {

using base::Code;
using base::FolderEntry;
using base::join_path;

const std::vector<FolderEntry>& Folders::list(const std::string& folder) const {
    const auto [known, added] = listings_.try_emplace(folder);
    if (!added) return known->second;

    try {
        known->second = tree->list(folder);
    } catch (const Unreadable& error) {
        base::fail(Code::unreadable_input, {join_path(pack_.file, folder), join_path(pack_.label, folder)},
                   error.what());
    }
    std::erase_if(known->second,
                  [](const FolderEntry& entry) { return entry.name.starts_with('.') || entry.name == "__MACOSX"; });
    if (!tree->is_zip()) consulted.push_back(tree->disk_path(folder));

    entries_seen_ += known->second.size() + 1;
    if (entries_seen_ > max_pack_entries ||
        base::u32(std::count(folder.begin(), folder.end(), '/')) >= max_folder_depth) {
        base::fail(
            Code::limit_exceeded, pack_,
            base::format(
                "this pack has over {} entries, or folders more than {} deep; give the folder that holds the textures",
                max_pack_entries, max_folder_depth));
    }
    return known->second;
}

bool Folders::has(const std::string& folder, std::string_view name, bool is_folder) const {
    const auto& entries = list(folder);
    const auto name_of = [](const FolderEntry& entry) -> std::string_view { return entry.name; };
    return std::ranges::count(std::ranges::lower_bound(entries, name, {}, name_of),
                              std::ranges::upper_bound(entries, name, {}, name_of), is_folder,
                              &FolderEntry::is_folder) != 0;
}

bool Folders::has_file(const std::string& folder, std::string_view path) const {
    const std::string inner = base::parent_of(path);
    return inner.empty() ? has(folder, path, false)
                         : has_folder(folder, inner) && has(join_path(folder, inner), base::file_name(path), false);
}

std::string Folders::peek(const std::string& stored, std::uint64_t enough) const {
    consulted.push_back(tree->disk_path(stored));
    base::ByteBuffer bytes;
    try {
        tree->read(stored, bytes, enough);
    } catch (const Unreadable&) {
        return "";
    }
    return std::string(base::Text({}, bytes).content());
}

bool Folders::has_folder(std::string folder, std::string_view path) const {
    for (const std::string_view name : base::split(path, '/')) {
        if (!has(folder, name, true)) return false;
        folder = join_path(folder, name);
    }
    return true;
}

void Folders::walk(const std::string& top,
                   const std::function<void(const std::string&, std::string_view)>& visit) const {
    for (std::vector<std::string> waiting{top}; !waiting.empty();) {
        const std::string folder = std::move(waiting.back());
        waiting.pop_back();
        for (const FolderEntry& entry : list(folder)) {
            std::string stored = folder.empty() ? entry.name : folder + '/' + entry.name;
            if (entry.is_folder) {
                waiting.push_back(std::move(stored));
            } else {
                visit(stored, path_below(top, stored));
            }
        }
    }
}

std::vector<std::string> Folders::listed_as(std::string_view name) const {
    std::vector<std::string> paths;
    for (const auto& listing : listings_) {
        if (has(listing.first, name, false)) paths.push_back(join_path(listing.first, name));
    }
    return paths;
}

std::size_t Folders::files_seen() const {
    std::size_t files = 0;
    for (const auto& listing : listings_)
        files += base::u32(std::ranges::count(listing.second, false, &FolderEntry::is_folder));
    return files;
}

std::vector<std::string> Folders::passed_over() const {
    std::vector<std::string> names;
    for (const auto& [folder, entries] : listings_) {
        for (const FolderEntry& entry : entries) {
            if (entry.is_folder && !listings_.contains(join_path(folder, entry.name))) names.push_back(entry.name);
        }
    }
    return names;
}

}  // namespace atlasbake::packs
