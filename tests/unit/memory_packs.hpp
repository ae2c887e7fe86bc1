// Packs that need no files.
#pragma once

#include <atomic>

#include "bake/games.hpp"
#include "image/png_encoder.hpp"
#include "packs/stack.hpp"

namespace atlasbake::test {

using Files = std::map<std::string, std::string>;

class MemoryTree final : public packs::Tree {
public:
    explicit MemoryTree(Files files) : files_(std::move(files)) {}

    std::vector<base::FolderEntry> list(const std::string& folder) override {
        const std::string prefix = folder.empty() ? "" : folder + '/';
        std::vector<base::FolderEntry> entries;
        for (const auto& [path, content] : files_) {
            if (!path.starts_with(prefix)) continue;
            const std::size_t slash = path.find('/', prefix.size());
            const std::string name = path.substr(prefix.size(), slash - prefix.size());
            if (entries.empty() || entries.back().name != name) entries.push_back({name, slash != std::string::npos});
        }
        return entries;
    }

    std::uint64_t read(const std::string& path, base::ByteBuffer& out, std::uint64_t) const override {
        ++reads;
        out.resize(files_.at(path).size());
        std::copy(files_.at(path).begin(), files_.at(path).end(), out.begin());
        return out.size();
    }

    std::string disk_path(const std::string& path) const override { return path; }
    bool is_zip() const override { return false; }

    mutable std::atomic<int> reads{0};

private:
    Files files_;
};

inline std::string png(const image::Image& picture) {
    return image::encode_png(picture.size(), picture.data());
}

/// Bottom first, named p0, p1...
inline packs::Stack stack_of(const std::vector<Files>& all) {
    std::vector<packs::Pack> opened;
    for (const Files& files : all) {
        const std::string name = 'p' + std::to_string(opened.size());
        opened.push_back({name, name, false, {std::make_unique<MemoryTree>(files), {name, name}}});
    }
    base::Diagnostics ignored;
    packs::Stack stack =
        packs::scan_stack(std::move(opened), bake::all_games(), {.maps = true, .documents = true}, ignored);
    packs::link_stack(stack, ignored);
    return stack;
}

}  // namespace atlasbake::test
