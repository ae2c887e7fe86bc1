// KTX 2.0, as a 2D array with every level.
#include <zstd.h>

#include "base/strings.hpp"
#include "formats/image_writer.hpp"
#include "runtime/containers.hpp"

namespace atlasbake::formats {
namespace {

using base::u32;
using detail::Ktx2Header;
using detail::Ktx2Level;

/// Compresses a level as one zstd frame, since some readers take no more. It works in pieces, so that Ctrl-C can stop
/// it.
base::ByteBuffer zstd_frame(base::ByteView raw, int level) {
    constexpr std::size_t piece = 128 << 10;
    constexpr int first_level_with_huge_window = 20;
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), raw.size());
    // 8 MiB is the window that every decoder takes, and the tables for a larger one run to 700 MiB.
    if (level >= first_level_with_huge_window) ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, 23);

    base::ByteBuffer packed(ZSTD_compressBound(raw.size()));
    ZSTD_outBuffer out{packed.data(), packed.size(), 0};
    for (ZSTD_inBuffer in{raw.data(), 0, 0}; in.pos < raw.size();) {
        base::stop_if_interrupted();
        in.size = std::min(in.pos + piece, raw.size());
        const auto step = in.size == raw.size() ? ZSTD_e_end : ZSTD_e_continue;
        if (ZSTD_isError(ZSTD_compressStream2(context.get(), &out, &in, step)) != 0) throw std::bad_alloc();
    }
    packed.resize(out.pos);
    return packed;
}

/// Returns the Khronos Data Format Descriptor, which is seven words and then four for each sample.
std::vector<std::uint32_t> format_descriptor(Encoding encoding, bool srgb) {
    const auto sample = [srgb](std::uint32_t offset, std::uint32_t bits, std::uint32_t channel) {
        constexpr std::uint32_t alpha = 15;
        return offset | (bits - 1) << 16 | channel << 24 | (srgb && channel == alpha ? 1U << 28 : 0);
    };
    std::uint32_t model = 1;
    std::vector<std::uint32_t> samples{sample(0, 128, 0)};
    switch (encoding) {
    case Encoding::rgba8: samples = {sample(0, 8, 0), sample(8, 8, 1), sample(16, 8, 2), sample(24, 8, 15)}; break;
    case Encoding::bc7: model = 0x86; break;
    case Encoding::astc: model = 0xA2; break;
    case Encoding::bc3:
        model = 0x82;
        samples = {sample(0, 64, 15), sample(64, 64, 0)};
        break;
    }

    const bool blocks = encoding != Encoding::rgba8;
    const std::uint32_t size = 24 + 16 * u32(samples.size());
    const std::uint32_t color_space = srgb ? 0x020100 : 0x010000;  // BT.709 and sRGB; or no primaries, and linear
    std::vector<std::uint32_t> words{4 + size,         0, size << 16 | 2, model | color_space, blocks ? 0x303U : 0,
                                     blocks ? 16U : 4, 0};
    for (const std::uint32_t first : samples) words.insert(words.end(), {first, 0, 0, blocks ? UINT32_MAX : 255});
    return words;
}

std::string key_value(std::string_view key, std::string_view value) {
    const std::uint32_t size = u32(key.size() + value.size() + 2);
    std::string entry = base::format("{}{}{}{}{}", base::as_text(base::bytes_of(&size)), key, '\0', value, '\0');
    entry.resize(base::divide_up(entry.size(), std::size_t{4}) * 4);
    return entry;
}

class Ktx2Writer final : public ImageWriter {
public:
    explicit Ktx2Writer(const ImageTarget& target)
        : spec_(target.spec), file_(*target.files[0]), index_(spec_.layout.levels) {
        const auto descriptor = format_descriptor(spec_.encoding, spec_.map == Map::color);
        descriptor_ = base::as_text(base::bytes_of(descriptor.data(), descriptor.size()));
        keys_ = key_value("KTXorientation", spec_.layout.origin == Origin::top_left ? "rd" : "ru") +
                key_value("KTXwriter", target.stamp);
        for (std::uint32_t level = 0; level < index_.size(); ++level) {
            index_[level].size = index_[level].inflated_size =
                spec_.layout.page_bytes(spec_.encoding, level) * spec_.layout.pages;
            if (spec_.zstd_level != 0) held_.emplace_back(index_[level].size);
        }
        if (held_.empty()) write_header();
    }

    void put(std::uint32_t level, std::uint64_t offset, base::ByteView bytes) override {
        if (held_.empty()) return file_.write_at(index_[level].offset + offset, bytes);
        std::memcpy(&held_[level][offset], bytes.data(), bytes.size());
    }

    void finish(const base::Workers& workers) override {
        if (held_.empty()) return;
        workers.for_each("compressing", held_.size(), [&](std::size_t level, std::size_t) {
            held_[level] = zstd_frame(held_[level], spec_.zstd_level);
            index_[level].size = held_[level].size();
        });
        write_header();
        for (std::size_t level = 0; level < held_.size(); ++level) file_.write_at(index_[level].offset, held_[level]);
    }

private:
    /// Places the levels, the smallest first, and writes all that comes before them.
    void write_header() {
        const Layout& layout = spec_.layout;
        const std::uint32_t descriptor_offset = u32(sizeof(Ktx2Header) + index_.size() * sizeof(Ktx2Level));
        const std::uint32_t keys_offset = descriptor_offset + u32(descriptor_.size());
        Ktx2Header header{{},
                          detail::codes_of(spec_.encoding).vulkan[spec_.map == Map::color ? 1 : 0],
                          1,
                          layout.page_width(),
                          layout.page_height(),
                          0,
                          layout.pages,
                          1,
                          layout.levels,
                          held_.empty() ? 0 : detail::ktx2_zstd,
                          descriptor_offset,
                          u32(descriptor_.size()),
                          keys_offset,
                          u32(keys_.size()),
                          0,
                          0};
        detail::ktx2_magic.copy(header.magic.data(), header.magic.size());

        const std::uint64_t alignment = held_.empty() && spec_.encoding != Encoding::rgba8 ? 16 : 4;
        std::uint64_t end = base::divide_up(std::uint64_t{keys_offset} + keys_.size(), alignment) * alignment;
        for (auto level = index_.rbegin(); level != index_.rend(); ++level)
            level->offset = std::exchange(end, end + level->size);

        std::string bytes =
            base::format("{}{}{}{}", base::as_text(base::bytes_of(&header)),
                         base::as_text(base::bytes_of(index_.data(), index_.size())), descriptor_, keys_);
        bytes.resize(index_.back().offset);
        file_.resize(end);
        file_.write_at(0, base::as_bytes(bytes));
    }

    ImageSpec spec_;
    base::StagedFile& file_;
    std::vector<Ktx2Level> index_;
    std::string descriptor_, keys_;
    std::vector<base::ByteBuffer> held_;  ///< the levels, when they are to be compressed
};

}  // namespace

std::unique_ptr<ImageWriter> make_ktx2_writer(const ImageTarget& target) {
    return std::make_unique<Ktx2Writer>(target);
}

}  // namespace atlasbake::formats
