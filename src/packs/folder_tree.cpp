
#include <unordered_map>

#include "base/platform.hpp"
#include "base/strings.hpp"
#include "packs/tree.hpp"

namespace atlasbake::packs {
namespace {

class FolderTree final : public Tree {
public:
    explicit FolderTree(std::string root) : root_(std::move(root)) {}

    std::vector<base::FolderEntry> list(const std::string& folder) override {
        try {
            auto entries = base::list_folder(disk_path(folder));
            std::erase_if(entries, [&](const base::FolderEntry& entry) {
                return entry.is_link && entry.is_folder && !follows(folder, entry.name);
            });
            return entries;
        } catch (const std::system_error& error) {
            throw Unreadable(
                base::format("cannot list this folder ({}); check its permissions", error.code().message()));
        }
    }

    std::uint64_t read(const std::string& path, base::ByteBuffer& out, std::uint64_t enough) const override {
        try {
            const base::File file = base::File::open(disk_path(path));
            if (file.size() > base::max_file_size) throw too_large(file.size());
            out.clear();
            out.resize(std::min(file.size(), enough));
            out.resize(file.read_at(0, out));
            return file.size();
        } catch (const std::system_error& error) {
            throw Unreadable(base::format("cannot read this file ({}); check its permissions, or where it links to",
                                          error.code().message()));
        }
    }

    std::string disk_path(const std::string& path) const override { return base::join_path(root_, path); }
    bool is_zip() const override { return false; }

private:
    const std::string& real_folder(const std::string& folder) {
        const auto [known, added] = real_folders_.try_emplace(folder);
        if (added) known->second = base::real_path(disk_path(folder)) + '/';
        return known->second;
    }

    /// True if a link to a folder is to be followed, as Bazel and Nix need. It is not if it leads back to a folder
    /// above it.
    bool follows(const std::string& folder, const std::string& link) {
        const std::string path = base::join_path(folder, link);
        const std::string real_link = real_folder(folder) + link;
        const std::string target = base::real_path(real_link);
        const std::string& inside = real_folders_[path] = target.ends_with('/') ? target : target + '/';
        for (std::string passed = folder;; passed = base::parent_of(passed)) {
            if (real_folder(passed).starts_with(inside)) return false;
            if (passed.empty()) break;
        }
        // Links to folders of links multiply: thirty pairs make a billion paths.
        if (++times_followed_[real_link] <= max_ways_to_a_link) return true;
        base::fail(
            base::Code::limit_exceeded, base::place_of_file(disk_path(path)),
            base::format("other links lead to this one in over {} ways; remove some of them", max_ways_to_a_link));
    }

    std::string root_;
    std::unordered_map<std::string, std::string> real_folders_;
    std::unordered_map<std::string, std::size_t> times_followed_;
};

}  // namespace

std::unique_ptr<Tree> open_folder(const std::string& path) {
    return std::make_unique<FolderTree>(path);
}

bool stays_inside(std::string_view path) {
    if (path.empty() || path[0] == '/' || path.find_first_of(std::string_view("\\\0", 2)) != std::string_view::npos)
        return false;
    const auto parts = base::split(path, '/');
    const bool has_drive = parts[0].size() == 2 && parts[0][1] == ':';
    return !has_drive && std::find(parts.begin(), parts.end(), "..") == parts.end();
}

Unreadable too_large(std::uint64_t size) {
    return Unreadable{base::format("this file has {} and the limit is {}; shrink or remove it", base::byte_size(size),
                                   base::byte_size(base::max_file_size))};
}

}  // namespace atlasbake::packs
