// Zips inside a pack: the jars in a mod's jar, and the packs in an add-on.
#include <map>
#include <utility>

#include "base/strings.hpp"
#include "packs/tree.hpp"

namespace atlasbake::packs {
namespace {

class NestedTree final : public Tree {
public:
    explicit NestedTree(std::unique_ptr<Tree> outer) : outer_(std::move(outer)) {}

    void mount(const std::string& path, const base::Place& place, base::Diagnostics& diagnostics) {
        const auto bytes = std::make_shared<base::ByteBuffer>();
        try {
            held_ += read(path, *bytes, base::max_file_size);
        } catch (const Unreadable& error) {
            base::fail(base::Code::bad_zip, place, error.what());
        }
        if (held_ > max_nested_bytes) {
            base::fail(
                base::Code::limit_exceeded, place,
                base::format("the zips in this pack take over {}; unpack them", base::byte_size(max_nested_bytes)));
        }
        const auto read_at = [bytes](std::uint64_t offset, std::span<std::uint8_t> out) {
            std::copy_n(bytes->data() + offset, out.size(), out.data());
            return out.size();
        };
        mounts_[path + '/'] = {open_zip(place, bytes->size(), read_at, diagnostics), disk_path(path)};
    }

    std::vector<base::FolderEntry> list(const std::string& folder) override {
        const auto [mount, start] = find(folder + '/');
        return mount != nullptr ? mount->zip->list(folder.substr(std::min(start, folder.size())))
                                : outer_->list(folder);
    }

    std::uint64_t read(const std::string& path, base::ByteBuffer& out, std::uint64_t enough) const override {
        const auto [mount, start] = find(path);
        return (mount != nullptr ? mount->zip : outer_)->read(path.substr(start), out, enough);
    }

    std::string disk_path(const std::string& path) const override {
        const Mount* const mount = find(path + '/').first;
        return mount != nullptr ? mount->disk_path : outer_->disk_path(path);
    }

    bool is_zip() const override { return outer_->is_zip(); }

private:
    struct Mount {
        std::unique_ptr<Tree> zip;
        std::string disk_path;
    };

    /// Returns the innermost zip that holds a path, or null, and the offset at which the path inside that zip starts.
    std::pair<const Mount*, std::size_t> find(std::string_view path) const {
        for (std::size_t end = path.size(); end-- > 0;) {
            if (path[end] != '/') continue;
            if (const auto found = mounts_.find(path.substr(0, end + 1)); found != mounts_.end())
                return {&found->second, end + 1};
        }
        return {nullptr, 0};
    }

    std::unique_ptr<Tree> outer_;
    std::map<std::string, Mount, std::less<>> mounts_;
    std::uint64_t held_ = 0;
};

}  // namespace

void mount_zip(std::unique_ptr<Tree>& tree, const std::string& path, const base::Place& place,
               base::Diagnostics& diagnostics) {
    if (dynamic_cast<NestedTree*>(tree.get()) == nullptr) tree = std::make_unique<NestedTree>(std::move(tree));
    dynamic_cast<NestedTree&>(*tree).mount(path, place, diagnostics);
}

}  // namespace atlasbake::packs
