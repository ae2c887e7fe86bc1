#include "packs/folders.hpp"

#include "base/strings.hpp"

namespace atlasbake::packs {

using base::Code;
using base::FolderEntry;
using base::join_path;

const std::vector<FolderEntry>& Folders::list(const std::string& folder) {
    const auto [known, added] = listings_.try_emplace(folder);
    if (!added) return known->second;
    const base::Place place{join_path(pack_.location, folder), join_path(pack_.name, folder)};
    try {
        known->second = pack_.tree->list(folder);
    } catch (const Unreadable& error) {
        diagnostics_.emplace_back(Code::unreadable_input, place, error.what());
    }
    std::erase_if(known->second,
                  [](const FolderEntry& entry) { return entry.name.starts_with('.') || entry.name == "__MACOSX"; });
    if (!pack_.tree->is_zip()) pack_.consulted.push_back(pack_.tree->disk_path(folder));
    pack_.files_seen += base::u32(std::ranges::count(known->second, false, &FolderEntry::is_folder));
    entries_seen_ += known->second.size() + 1;
    if (entries_seen_ > max_pack_entries ||
        base::u32(std::count(folder.begin(), folder.end(), '/')) >= max_folder_depth) {
        base::fail(
            Code::limit_exceeded, {pack_.location, pack_.name},
            base::format(
                "this pack has over {} entries, or folders more than {} deep; give the folder that holds the textures",
                max_pack_entries, max_folder_depth));
    }
    return known->second;
}

bool Folders::has(const std::string& folder, std::string_view name, bool is_folder) {
    const auto& entries = list(folder);
    const auto name_of = [](const FolderEntry& entry) -> std::string_view { return entry.name; };
    return std::ranges::count(std::ranges::lower_bound(entries, name, {}, name_of),
                              std::ranges::upper_bound(entries, name, {}, name_of), is_folder,
                              &FolderEntry::is_folder) != 0;
}

bool Folders::has_file(const std::string& folder, std::string_view path) {
    const std::string inner = base::parent_of(path);
    return inner.empty() ? has(folder, path, false)
                         : has_folder(folder, inner) && has(join_path(folder, inner), base::file_name(path), false);
}

std::string Folders::peek(const std::string& stored, std::uint64_t enough) const {
    base::ByteBuffer bytes;
    try {
        pack_.tree->read(stored, bytes, enough);
    } catch (const Unreadable&) {
        return "";
    }
    return std::string(base::Text({}, bytes).content());
}

bool Folders::has_folder(std::string folder, std::string_view path) {
    for (const std::string_view name : base::split(path, '/')) {
        if (!has(folder, name, true)) return false;
        folder = join_path(folder, name);
    }
    return true;
}

void Folders::walk(const std::string& top, const std::function<void(const std::string&, std::string_view)>& visit) {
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

}  // namespace atlasbake::packs
