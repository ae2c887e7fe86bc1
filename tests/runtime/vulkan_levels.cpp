// Uploads one bake to Vulkan, updates it to a second, and writes every level that the device then holds to a file.
// It prints the bytes of the update.
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <vector>

#include "vulkan/upload.hpp"

int main(int argc, char** argv) try {
    if (argc != 4) throw std::runtime_error("usage: runtime_vulkan_levels FIRST.atlas SECOND.atlas OUT");
    const atlasbake::Atlas first = must(atlasbake::Atlas::open(argv[1])),
                           second = must(atlasbake::Atlas::open(argv[2]));
    const atlasbake::Pixels pixels = must(atlasbake::Pixels::open(second, argv[2]));
    if (!pixels.can_update(first)) throw std::runtime_error("the bakes do not lie alike");

    Gpu gpu;
    const Image image = upload_pages(gpu, first, must(atlasbake::Pixels::open(first, argv[1])));
    const std::vector<atlasbake::CopyRegion> changes = pixels.regions(&first);
    copy_regions(gpu, changes, image);
    const atlasbake::Layout& layout = second.layout();
    std::vector<Buffer> levels;
    for (std::uint32_t level = 0; level < layout.levels; ++level)
        levels.push_back(gpu.read(image, level, {layout.page_width(level), layout.page_height(level), layout.pages},
                                  pixels.level(level).size));
    gpu.finish();

    std::ofstream out(argv[3], std::ios::binary);
    for (std::uint32_t level = 0; level < layout.levels; ++level)
        out.write(reinterpret_cast<const char*>(levels[level].bytes),
                  static_cast<std::streamsize>(pixels.level(level).size));
    std::size_t bytes = 0;
    for (const atlasbake::CopyRegion& region : changes) bytes += region.bytes.size;
    std::printf("%zu\n", bytes);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
