// What only shows from inside: every instruction set against the plain one, and our PNG decoder against stb_image.
#include <filesystem>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "image/block_codec.hpp"
#include "image/decode.hpp"
#include "image/kernels.hpp"
#include "image/mips.hpp"
#include "support.hpp"

#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>

namespace atlasbake::test {
namespace {

using image::Image;

template <class Work>
void with_each_instruction_set(const Work& work) {
    for (const image::Kernels& kernels : image::available_kernels()) {
        INFO(kernels.name);
        image::use_kernels(kernels);
        work();
    }
    image::use_kernels(image::available_kernels().front());
}

/// Smooth in parts and noisy in parts, with opaque, hidden and soft areas, so that every BC7 mode gets its turn.
Image varied(image::Size size, std::uint32_t seed) {
    Image picture = noise(size, seed);
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x) {
            image::Texel& value = picture.row(y)[x];
            const std::uint32_t alpha = std::array{255U, 255U, 0U, image::alpha_of(value)}[(x / 7 + y / 9) % 4];
            const image::Texel smooth =
                image::texel(3 * x % 192, 2 * y % 192, (x + y) % 192, 0) + (value & 0x010101 * ((1U << y % 7) - 1));
            value = image::with_alpha(x / 8 % 3 == 0 ? value : smooth, alpha);
        }
    }
    return picture;
}

/// Rule 2 by trying every visible texel. Ties go left, then up.
Image filled_slowly(const Image& picture) {
    std::vector<std::array<std::int64_t, 3>> visible;
    for (std::uint32_t x = 0; x < picture.width(); ++x) {
        for (std::uint32_t y = 0; y < picture.height(); ++y) {
            if (image::alpha_of(picture.row(y)[x]) != 0) visible.push_back({x, y, picture.row(y)[x]});
        }
    }
    Image filled(picture.size());
    for (std::uint32_t at = 0; at < picture.size().area(); ++at) {
        const auto distance = [x = at % picture.width(), y = at / picture.width()](const auto& to) {
            return (to[0] - x) * (to[0] - x) + (to[1] - y) * (to[1] - y);
        };
        const auto nearest = std::min_element(visible.begin(), visible.end(),
                                              [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
        filled.data()[at] = image::with_alpha(base::u32((*nearest)[2]), image::alpha_of(picture.data()[at]));
    }
    return filled;
}

/// Each texel of `noise` stays visible by a chance of `share`, and so does one in a corner.
Image sparse(image::Size size, double share) {
    Image picture = noise(size, size.width + size.height);
    for (image::Texel& value : picture.texels()) {
        if ((value & 0xFFFFFF) >= share * (1 << 24)) value &= ~image::alpha_mask;
    }
    picture.texels().back() |= image::alpha_mask;
    return picture;
}

}  // namespace

TEST_CASE("hidden texels take the nearest visible colour, at any size and on every instruction set") {
    constexpr std::uint32_t longest = image::max_fill_side;
    base::Buffer<std::int32_t> memory;
    for (const image::Size size : {image::Size{1, 1},
                                   {2, 2},
                                   {1, 40},
                                   {7, 5},
                                   {16, 16},
                                   {17, 9},
                                   {33, 47},
                                   {150, 10},
                                   {longest, 2},
                                   {2, longest}}) {
        for (const double share : {0.0, 0.002, 0.03, 0.5, 0.97}) {
            if (share * static_cast<double>(size.area()) > 1600) continue;  // too slow to check
            INFO(size.width, "x", size.height, " at ", share);
            const Image picture = sparse(size, share);
            const Image wanted = filled_slowly(picture);
            with_each_instruction_set([&] {
                Image ours;
                ours.assign(size, picture.data());
                image::kernels().fill_hidden(ours, memory);
                CHECK((base::as_text(ours.bytes()) == base::as_text(wanted.bytes())));
            });
        }
    }
}

TEST_CASE("a 64-bit processor runs vector kernels") {
    const std::string name = image::kernels().name;
    MESSAGE("kernels: ", name);
    CHECK((name.starts_with("NEON") || name == "AVX2" || name == "SSE4"));
}

TEST_CASE("every instruction set gives the same mips and BC7 blocks") {
    std::vector<std::string> results;
    with_each_instruction_set([&] {
        std::string& bytes = results.emplace_back();
        image::MipMaker mips;
        for (const image::Size size : {image::Size{64, 64}, {16, 16}, {40, 24}, {2, 34}, {7, 5}}) {
            mips.make(size, varied(size, size.width).data(), 3, {image::Content::color, image::Cutoff(0.5), true});
            for (std::uint32_t level = 0; level < 3; ++level) bytes += base::as_text(mips.level(level).bytes());
            for (const auto effort : {image::Effort::fast, image::Effort::best}) {
                base::ByteBuffer blocks(64 * 64);
                std::fill(blocks.begin(), blocks.end(), 0);
                image::BlockCodec(image::BlockFormat::bc7, effort).encode(mips.level(0), 128, blocks.data(), 256);
                bytes += base::as_text(blocks);
            }
        }
        CHECK((bytes == results.front()));
    });
    CHECK(results.size() == image::available_kernels().size());
}

TEST_CASE("a block that breaks an alpha promise sways the same neighbours on every instruction set") {
    Image picture = noise({256, 64}, 9);
    for (std::uint32_t at = 0; at < picture.size().area(); ++at) {
        const std::uint32_t soft = 120 + image::alpha_of(picture.data()[at]) / 2;
        picture.data()[at] = image::with_alpha(picture.data()[at] & 0x0F0F0F, at % 44 == 0 ? 255 : soft);
    }
    std::vector<std::string> results;
    with_each_instruction_set([&] {
        std::string& blocks = results.emplace_back(picture.size().area(), '\0');
        image::BlockCodec(image::BlockFormat::bc7)
            .encode(picture, 0, reinterpret_cast<std::uint8_t*>(blocks.data()), 1024);
        CHECK((blocks == results.front()));
    });
}

TEST_CASE("the PNG decoder equals stb_image on every real image" * doctest::skip(no_shared())) {
    std::size_t compared = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(shared("data"))) {
        const std::string path = entry.path().generic_string();
        if (!path.ends_with(".png") || path.find("pngsuite/x") != std::string::npos) continue;
        INFO(path);
        const base::ByteBuffer file = base::read_file(path, base::Code::bad_image);
        int width = 0;
        int height = 0;
        const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> wanted(
            stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, nullptr, 4),
            stbi_image_free);
        REQUIRE(wanted != nullptr);
        with_each_instruction_set([&] {
            Image ours;
            std::vector<image::Flaw> flaws;
            image::Decoder().decode(file, ours, flaws);
            REQUIRE(ours.size() == image::Size{base::u32(width), base::u32(height)});
            CHECK(std::memcmp(ours.data(), wanted.get(), ours.bytes().size()) == 0);
        });
        ++compared;
    }
    CHECK(compared > 1900);
}

}  // namespace atlasbake::test
