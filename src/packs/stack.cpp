#include "packs/stack.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace atlasbake::packs {
namespace {

using base::Code;

std::optional<FileRef> find_in(const std::unordered_map<std::string_view, std::uint32_t>& files, std::uint32_t pack,
                               const std::string& name) {
    const auto found = files.find(name);
    if (found == files.end()) return std::nullopt;
    return FileRef{pack, found->second};
}

}  // namespace

std::optional<FileRef> Stack::image(const std::string& name) const {
    std::optional<FileRef> found;
    for (auto pack = base::u32(packs.size()); !found && pack-- > 0;) found = image(pack, name);
    return found;
}

std::optional<FileRef> Stack::document(const std::string& name) const {
    std::optional<FileRef> found;
    for (auto pack = base::u32(packs.size()); !found && pack-- > 0;) found = find_in(packs[pack].documents, pack, name);
    return found;
}

std::vector<FileRef> Stack::documents(const std::string& name) const {
    std::vector<FileRef> all;
    for (std::uint32_t pack = 0; pack < packs.size(); ++pack) {
        for (auto index = base::u32(packs[pack].documents.contains(name) ? packs[pack].files.size() : 0);
             index-- > 0;) {
            const PackFile& one = packs[pack].files[index];
            if (one.role == PackFile::Role::document && one.name == name) all.push_back({pack, index});
        }
    }
    return all;
}

std::shared_ptr<const base::Text> Stack::read_text(FileRef ref, Code code) const {
    base::ByteBuffer bytes;
    if (read(ref, bytes, code, max_document_size) > max_document_size)
        base::stop_bake(code, place(ref), "this file is over 8 MiB; shorten it");
    return std::make_shared<base::Text>(place(ref), bytes);
}

std::optional<FileRef> Stack::image(std::uint32_t pack, const std::string& name) const {
    const auto found = find_in(packs[pack].images, pack, name);
    // Models leave out the namespace, as in "block/stone".
    if (found || !(name.starts_with("block/") || name.starts_with("blocks/"))) return found;
    return find_in(packs[pack].images, pack, name.substr(name.find('/') + 1));
}

std::optional<FileRef> Stack::metadata(std::uint32_t pack, const std::string& name) const {
    return find_in(packs[pack].metadata, pack, name);
}

bool Stack::has_image(const std::string& name) const {
    return std::any_of(packs.begin(), packs.end(), [&](const Pack& pack) { return pack.images.contains(name); });
}

const ComposedTexture* Stack::composed(const std::string& name) const {
    for (auto pack = base::u32(packs.size()); pack-- > 0;) {
        if (const auto found = packs[pack].composed.find(name); found != packs[pack].composed.end())
            return &found->second;
        if (image(pack, name)) break;
    }
    return nullptr;
}

bool Stack::is_block(const std::string& name) const {
    for (auto pack = base::u32(packs.size()); pack-- > 0;) {
        if (const auto found = packs[pack].composed.find(name); found != packs[pack].composed.end())
            return found->second.is_block;
        if (const auto found = image(pack, name)) return file(*found).is_block;
    }
    return true;
}

bool Stack::is_material_map(FileRef ref) const {
    const std::string& name = file(ref).name;
    if (!name.ends_with("_n") && !name.ends_with("_s")) return false;
    using Suffixes = Conventions::Suffixes;
    const Suffixes suffixes = packs[ref.pack].conventions.suffixes;
    return suffixes == Suffixes::always ||
           (suffixes == Suffixes::with_maps && options.maps && has_image(name.substr(0, name.size() - 2)));
}

std::uint64_t Stack::read(FileRef ref, base::ByteBuffer& out, Code code, std::uint64_t enough) const {
    if (const auto& content = file(ref).content) {
        out.assign(content->begin(), content->end());
        return out.size();
    }
    try {
        return packs[ref.pack].folders.tree->read(file(ref).stored, out, enough);
    } catch (const Unreadable& error) {
        base::stop_bake(code, place(ref), error.what());
    }
}

}  // namespace atlasbake::packs
