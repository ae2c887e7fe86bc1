// Reads zips in place. The offsets are those of PKWARE's APPNOTE.TXT, section 4.3.
#include <map>
#include <utility>

#include "base/inflate.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "content/names.hpp"
#include "packs/tree.hpp"

namespace atlasbake::packs {
namespace {

using base::ByteBuffer;
using base::ByteView;
using base::Code;
using base::u16_at;
using base::u32_at;
using base::u64_at;

constexpr std::string_view end_signature = "PK\5\6";
constexpr std::uint32_t local_signature = 0x04034B50;
constexpr std::uint32_t entry_signature = 0x02014B50;
constexpr std::uint32_t end64_signature = 0x06064B50;
constexpr std::uint32_t locator64_signature = 0x07064B50;
constexpr std::size_t end_size = 22;
constexpr std::size_t end64_size = 56;
constexpr std::size_t locator64_size = 20;
constexpr std::size_t entry_size = 46;
constexpr std::size_t local_size = 30;
constexpr std::uint32_t see_zip64 = 0xFFFFFFFF;
constexpr std::uint32_t method_stored = 0;
constexpr std::uint32_t method_deflate = 8;
constexpr std::string_view fetch_again = "; download the pack again";

struct Directory {
    std::uint64_t offset = 0, size = 0, entries = 0;
    std::uint64_t shift = 0;  ///< bytes put in front of the zip, as by a self-extractor
};

struct Entry {
    std::uint64_t header_offset = 0, packed_size = 0, size = 0;
    std::uint32_t method = 0, crc = 0;
    bool encrypted = false;
};

ByteView extra_field(ByteView fields, std::uint32_t id) {
    while (fields.size() >= 4 && 4 + u16_at(fields, 2) <= fields.size()) {
        if (u16_at(fields, 0) == id) return fields.subspan(4, u16_at(fields, 2));
        fields = fields.subspan(4 + u16_at(fields, 2));
    }
    return {};
}

/// Returns an entry's path in UTF-8 and with forward slashes. Many programs write UTF-8 without setting its flag, so we
/// go by whether the bytes are valid. Older Windows tools write backslashes.
std::string entry_path(ByteView name, ByteView fields) {
    const ByteView unicode = extra_field(fields, 0x7075);
    if (unicode.size() > 5 && u32_at(unicode, 1) == base::crc32(name)) name = unicode.subspan(5);
    std::string bytes(base::as_text(name));
    // In GBK, Big5 and Shift JIS, the second byte of a character may be a backslash.
    const bool double_bytes = !base::is_utf8(bytes) && bytes.find('/') != std::string::npos;
    for (std::size_t at = 1; double_bytes && at < bytes.size(); ++at) {
        if (bytes[at] == '\\' && base::u8(bytes[at - 1]) >= 0x80) bytes[at] = '_';
    }
    std::string path = base::replace_all(base::to_utf8(bytes, base::Charset::dos), "\\", "/");
    if (path.starts_with('/')) return path;
    auto parts = base::split(path, '/');
    const bool is_folder = parts.back().empty();
    std::erase_if(parts, [](std::string_view part) { return part.empty() || part == "."; });
    return base::join(parts, "/") + (is_folder ? "/" : "");
}

bool matters(std::string_view path) {
    return content::image_extension_of(path) || base::extension_of(path) == ".mcmeta" ||
           base::extension_of(path) == ".json";
}

class ZipTree final : public Tree {
public:
    ZipTree(base::Place zip, std::uint64_t size, ReadAt read_at, base::Diagnostics& diagnostics)
        : zip_(std::move(zip)), size_(size), read_at_(std::move(read_at)) {
        read_directory(find_directory(), diagnostics);
    }

    std::vector<base::FolderEntry> list(const std::string& folder) override {
        const std::string prefix = folder.empty() ? "" : folder + '/';
        std::vector<base::FolderEntry> found;
        for (auto at = entries_.lower_bound(prefix); at != entries_.end() && at->first.starts_with(prefix);) {
            const std::size_t slash = at->first.find('/', prefix.size());
            found.push_back(
                {at->first.substr(prefix.size(), slash - prefix.size()), slash != std::string::npos, false});
            // '0' follows '/', so this steps over the whole folder.
            at = found.back().is_folder ? entries_.lower_bound(at->first.substr(0, slash) + '0') : std::next(at);
        }
        std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
        return found;
    }

    std::uint64_t read(const std::string& path, ByteBuffer& out, std::uint64_t enough) const override {
        const Entry& entry = entries_.at(path);
        const bool stored = entry.method == method_stored;
        if (!stored && entry.method != method_deflate) {
            const char* const name = entry.method == 9    ? "Deflate64"
                                     : entry.method == 12 ? "bzip2"
                                     : entry.method == 14 ? "LZMA"
                                                          : "an unusual method";
            throw Unreadable(base::format(
                "this entry is compressed with {}; zip the pack again with plain Deflate, or unpack it", name));
        }
        if (std::max(entry.size, entry.packed_size) > base::max_file_size)
            throw too_large(std::max(entry.size, entry.packed_size));
        const auto damaged = [] { return Unreadable(base::format("this zip entry is damaged{}", fetch_again)); };
        const ByteBuffer header = bytes_at(entry.header_offset, local_size);
        if (u32_at(header, 0) != local_signature ||
            entry.size > entry.packed_size * (stored ? 1 : base::max_deflate_ratio))
            throw damaged();

        const std::uint64_t start = entry.header_offset + local_size + u16_at(header, 26) + u16_at(header, 28);
        if (stored) {
            out = bytes_at(start, std::min(entry.size, enough));
            if (out.size() != std::min(entry.size, enough)) throw damaged();
        } else {
            const ByteBuffer packed = bytes_at(start, entry.packed_size);
            if (packed.size() != entry.packed_size) throw damaged();
            out.clear();
            out.resize(entry.size);
            const base::Inflated result = base::Inflater().inflate(packed, out);
            if (result.status != base::Inflated::Status::done || result.written != entry.size) throw damaged();
        }
        if (out.size() == entry.size && base::crc32(out) != entry.crc) throw damaged();
        return entry.size;
    }

    std::string disk_path(const std::string&) const override { return zip_.file; }
    bool is_zip() const override { return true; }

private:
    /// Reads part of the zip. At the end of the file it returns fewer bytes.
    ByteBuffer bytes_at(std::uint64_t offset, std::uint64_t size) const {
        ByteBuffer bytes(offset < size_ ? std::min(size, size_ - offset) : 0);
        if (!bytes.empty()) bytes.resize(read_at_(offset, bytes));
        return bytes;
    }

    [[noreturn]] void refuse(const std::string& message, Code code = Code::bad_zip) const {
        base::fail(code, zip_, message);
    }

    [[noreturn]] void refuse_other_format() const {
        const ByteBuffer head = bytes_at(0, 64);
        const std::string_view text = base::as_text(head);
        if (text.empty()) refuse(base::format("this file is empty{}", fetch_again));
        if (text.starts_with("PK")) refuse(base::format("this zip is cut off before its directory{}", fetch_again));
        if (text.starts_with("version https://git-lfs"))
            refuse("this is a Git LFS pointer, not the zip itself; run git lfs pull");
        const char* const kind = text.starts_with("Rar!")       ? "a RAR archive, "
                                 : text.starts_with("7z\xBC")   ? "a 7z archive, "
                                 : text.starts_with("\x1F\x8B") ? "a gzip archive, "
                                                                : "";
        refuse(base::format("this is {}not a zip; give a folder, .zip or .jar", kind));
    }

    Directory find_directory() const {
        const std::uint64_t tail_start = size_ - std::min<std::uint64_t>(size_, 0xFFFF + end_size + locator64_size);
        const ByteBuffer tail = bytes_at(tail_start, size_);
        // A comment may follow the end record, and may itself hold the signature.
        for (std::size_t at = tail.size();
             at > 0 && (at = base::as_text(tail).rfind(end_signature, at - 1)) != std::string_view::npos;) {
            if (at + end_size > tail.size()) continue;
            std::uint64_t end = tail_start + at;
            Directory directory{u32_at(tail, at + 16), u32_at(tail, at + 12), u16_at(tail, at + 10), 0};
            if (at >= locator64_size && u32_at(tail, at - locator64_size) == locator64_signature) {
                const std::uint64_t stated = u64_at(tail, at - locator64_size + 8);
                end = u32_at(bytes_at(stated, 4), 0) == end64_signature ? stated : end - locator64_size - end64_size;
                const ByteBuffer record = bytes_at(end, end64_size);
                if (u32_at(record, 0) != end64_signature) continue;
                directory = {u64_at(record, 48), u64_at(record, 40), u64_at(record, 32), 0};
            }
            if (directory.size > end || directory.offset > end - directory.size) continue;
            directory.shift = end - directory.size - directory.offset;
            directory.offset += directory.shift;
            if (directory.size == 0 ? end == 0 : u32_at(bytes_at(directory.offset, 4), 0) == entry_signature)
                return directory;
        }
        refuse_other_format();
    }

    static Entry read_entry(ByteView record, ByteView fields, std::uint64_t shift) {
        Entry entry{u32_at(record, 42), u32_at(record, 20), u32_at(record, 24),
                    u16_at(record, 10), u32_at(record, 16), (u16_at(record, 8) & 1) != 0};
        const ByteView wide = extra_field(fields, 0x0001);
        std::size_t next = 0;
        for (std::uint64_t* field : {&entry.size, &entry.packed_size, &entry.header_offset}) {
            if (*field == see_zip64 && next + 8 <= wide.size()) *field = u64_at(wide, std::exchange(next, next + 8));
        }
        entry.header_offset += shift;
        return entry;
    }

    void read_directory(const Directory& directory, base::Diagnostics& diagnostics) {
        const auto too_many = base::format("this zip has over {} entries; split the pack", max_pack_entries);
        if (directory.entries > max_pack_entries || directory.size > base::max_file_size)
            refuse(too_many, Code::limit_exceeded);
        const ByteBuffer bytes = bytes_at(directory.offset, directory.size);
        std::uint64_t expansion = 0;
        std::size_t count = 0;
        // The stated count wraps at 65,536 in zips from some programs, so the records themselves are counted.
        for (ByteView rest = bytes; !rest.empty();) {
            const std::size_t name_size = u16_at(rest, 28);
            const std::size_t record_size = entry_size + name_size + u16_at(rest, 30) + u16_at(rest, 32);
            if (u32_at(rest, 0) != entry_signature || record_size > rest.size())
                refuse(base::format("this zip's directory is damaged{}", fetch_again));
            if (++count > max_pack_entries) refuse(too_many, Code::limit_exceeded);
            const ByteView fields = rest.subspan(entry_size + name_size, u16_at(rest, 30));
            const std::string path = entry_path(rest.subspan(entry_size, name_size), fields);
            const Entry entry = read_entry(rest, fields, directory.shift);
            const bool is_link = (u32_at(rest, 38) >> 16 & 0xF000) == 0xA000;
            rest = rest.subspan(record_size);

            if (path.empty() || path.ends_with('/')) continue;
            if (is_link || !stays_inside(path)) {
                diagnostics.add(
                    Code::unsafe_path, zip_,
                    base::format("the entry {}{} and is skipped; zip the real files, from inside the pack's folder",
                                 base::quote(path), is_link ? " is a link" : " leads out of the pack"));
                continue;
            }
            if (matters(path) && entry.encrypted)
                refuse("this zip is encrypted; unpack it with its password, and give the folder");
            if (matters(path) && (expansion += std::min(entry.size, max_zip_expansion + 1)) > max_zip_expansion) {
                refuse(base::format("this zip's textures expand to over {}; split the pack",
                                    base::byte_size(max_zip_expansion)),
                       Code::limit_exceeded);
            }
            entries_[path] = entry;  // the later of two wins, as on unpacking
        }
    }

    base::Place zip_;
    std::uint64_t size_;
    ReadAt read_at_;
    std::map<std::string, Entry> entries_;
};

}  // namespace

std::unique_ptr<Tree> open_zip(const base::Place& zip, std::uint64_t size, ReadAt read_at,
                               base::Diagnostics& diagnostics) {
    return std::make_unique<ZipTree>(zip, size, std::move(read_at), diagnostics);
}

}  // namespace atlasbake::packs
