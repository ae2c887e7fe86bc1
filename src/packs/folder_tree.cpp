#include <algorithm>
#include <array>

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
                return entry.is_link && entry.is_folder && loops(folder, entry.name);
            });
            return entries;
        } catch (const std::system_error& error) {
            throw Unreadable(
                base::cat("cannot list this folder (", error.code().message(), "); check its permissions"));
        }
    }

    std::uint64_t read(const std::string& path, base::ByteBuffer& out, std::uint64_t enough) const override {
        try {
            out.clear();
            const std::uint64_t size =
                enough <= small_file ? read_start(path, out, enough) : read_sized(path, out, enough);
            if (size > base::max_file_size) throw too_large(size);
            return size;
        } catch (const std::system_error& error) {
            throw Unreadable(base::cat("cannot read this file (", error.code().message(),
                                       "); check its permissions, or where it links to"));
        }
    }

    std::string disk_path(const std::string& path) const override { return base::join_path(root_, path); }
    bool is_zip() const override { return false; }

private:
    std::uint64_t read_start(const std::string& path, base::ByteBuffer& out, std::size_t enough) const {
        std::array<std::uint8_t, small_file> start;
        const std::uint64_t size = base::File::read_start(disk_path(path), std::span(start).first(enough));
        out.resize(std::min<std::uint64_t>(size, enough));
        std::copy_n(start.begin(), out.size(), out.begin());
        return size;
    }

    std::uint64_t read_sized(const std::string& path, base::ByteBuffer& out, std::uint64_t enough) const {
        const base::File file = base::File::open(disk_path(path));
        if (file.size() <= base::max_file_size) out.resize(std::min(file.size(), enough));
        out.resize(file.read_at(0, out));
        return file.size();
    }

    /// Links are followed, as Bazel and Nix need, except to a folder that the way here already passed through.
    bool loops(std::string folder, const std::string& link) const {
        const std::string target = base::join_path(base::real_path(disk_path(base::join_path(folder, link))), "x");
        const std::string_view inside_target(target.data(), target.size() - 1);
        for (;; folder = base::parent_of(folder)) {
            if ((base::real_path(disk_path(folder)) + '/').starts_with(inside_target)) return true;
            if (folder.empty()) return false;
        }
    }

    std::string root_;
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
    return Unreadable{base::cat("this file has ", base::byte_size(size), " and the limit is ",
                                base::byte_size(base::max_file_size), "; shrink or remove it")};
}

}  // namespace atlasbake::packs
