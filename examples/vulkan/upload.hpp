// Uploads a bake to Vulkan. This is the part to copy into an engine.
#pragma once

#include <atlasbake/pixels.hpp>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "gpu.hpp"

template <class T>
T must(const atlasbake::Result<T>& result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *result;
}

/// For a reload, pass `pixels.regions(&old_atlas)` and the old image, if `pixels.can_update(old_atlas)`.
inline void copy_regions(Gpu& gpu, const std::vector<atlasbake::CopyRegion>& regions, const Image& image) {
    std::vector<VkBufferImageCopy> copies;
    VkDeviceSize size = 0;
    for (const atlasbake::CopyRegion& region : regions) {
        copies.push_back({.bufferOffset = size,
                          .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, region.level, region.page, region.pages},
                          .imageOffset = {static_cast<std::int32_t>(region.x), static_cast<std::int32_t>(region.y), 0},
                          .imageExtent = {region.width, region.height, 1}});
        size += region.bytes.size;
    }
    if (copies.empty()) return;
    const Buffer staging = gpu.make_buffer(size);
    for (std::size_t index = 0; index < copies.size(); ++index)
        std::memcpy(staging.bytes + copies[index].bufferOffset, regions[index].bytes.data, regions[index].bytes.size);
    vkCmdCopyBufferToImage(gpu.commands, staging.handle, image.handle, VK_IMAGE_LAYOUT_GENERAL,
                           static_cast<std::uint32_t>(copies.size()), copies.data());
    gpu.barrier();
}

inline Image upload_pages(Gpu& gpu, const atlasbake::Atlas& atlas, const atlasbake::Pixels& pixels) {
    const atlasbake::Layout& layout = atlas.layout();
    const Image image = gpu.make_image(static_cast<VkFormat>(pixels.format().vulkan),
                                       {layout.page_width(), layout.page_height(), layout.pages}, layout.levels,
                                       VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_USAGE_SAMPLED_BIT);
    copy_regions(gpu, pixels.regions(), image);
    return image;
}

/// The shader's functions find tiles and animations in this table.
inline Image upload_lookup(Gpu& gpu, const atlasbake::Atlas& atlas) {
    const auto texels = atlas.lookup_table();
    const std::uint32_t width = 1024, height = static_cast<std::uint32_t>(texels.size() / width);
    const Image image = gpu.make_image(VK_FORMAT_R32G32B32A32_UINT, {width, height, 1}, 1, VK_IMAGE_VIEW_TYPE_2D,
                                       VK_IMAGE_USAGE_SAMPLED_BIT);
    copy_regions(
        gpu,
        {{.pages = 1, .width = width, .height = height, .bytes = {texels.data(), texels.size() * sizeof texels[0]}}},
        image);
    return image;
}
