// The least of Vulkan 1.3 that the example needs. An engine has all this already; see upload.hpp for atlasbake's part.
#pragma once

#include <vulkan/vulkan.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

// Vulkan's structs are meant to be zero wherever they are not named.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

inline void must(VkResult result) {
    if (result < 0) throw std::runtime_error("Vulkan failed with the result " + std::to_string(result));
}

struct Buffer {
    VkBuffer handle;
    std::byte* bytes;
};

struct Image {
    VkImage handle;
    VkImageView view;
};

/// Owns the first device, and all that is made on it. It records into one command buffer.
class Gpu {
public:
    VkDevice device{};
    VkCommandBuffer commands{};

    Gpu() {
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_3};
        const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pApplicationInfo = &application};
        must(vkCreateInstance(&instance, nullptr, &instance_));
        std::uint32_t count = 1;
        must(vkEnumeratePhysicalDevices(instance_, &count, &physical_));
        if (count == 0) throw std::runtime_error("Vulkan has no device");

        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{
            .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
        VkPhysicalDeviceFeatures has{};
        vkGetPhysicalDeviceFeatures(physical_, &has);
        const VkPhysicalDeviceFeatures features{.textureCompressionASTC_LDR = has.textureCompressionASTC_LDR,
                                                .textureCompressionBC = has.textureCompressionBC};
        const VkPhysicalDeviceVulkan13Features newer{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                     .dynamicRendering = VK_TRUE};
        const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .pNext = &newer,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue,
                                      .pEnabledFeatures = &features};
        must(vkCreateDevice(physical_, &info, nullptr, &device));
        vkGetDeviceQueue(device, 0, 0, &queue_);

        const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
        const VkCommandBufferAllocateInfo allocation{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
            .commandPool = make(vkCreateCommandPool, vkDestroyCommandPool, pool),
            .commandBufferCount = 1};
        must(vkAllocateCommandBuffers(device, &allocation, &commands));
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        must(vkBeginCommandBuffer(commands, &begin));
    }

    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;

    ~Gpu() {
        for (; !destroyers_.empty(); destroyers_.pop_back()) destroyers_.back()();
        vkDestroyDevice(device, nullptr);
        vkDestroyInstance(instance_, nullptr);
    }

    template <class Handle, class Create, class Info>
    Handle make(Create create, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
        Handle handle{};
        must(create(device, &info, nullptr, &handle));
        destroyers_.emplace_back([this, destroy, handle] { destroy(device, handle, nullptr); });
        return handle;
    }

    Buffer make_buffer(VkDeviceSize size) {
        const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                      .size = size,
                                      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
        VkBuffer buffer = make(vkCreateBuffer, vkDestroyBuffer, info);
        VkMemoryRequirements needs{};
        vkGetBufferMemoryRequirements(device, buffer, &needs);
        VkDeviceMemory memory =
            allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        must(vkBindBufferMemory(device, buffer, memory, 0));
        void* bytes = nullptr;
        must(vkMapMemory(device, memory, 0, size, 0, &bytes));
        return {buffer, static_cast<std::byte*>(bytes)};
    }

    /// `size.depth` is the number of layers. The image stays in the general layout, which keeps the example short.
    Image make_image(VkFormat format, VkExtent3D size, std::uint32_t levels, VkImageViewType type,
                     VkImageUsageFlags usage) {
        usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        VkImageFormatProperties most{};
        if (vkGetPhysicalDeviceImageFormatProperties(physical_, format, VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL,
                                                     usage, 0, &most) != VK_SUCCESS)
            throw std::runtime_error("this device lacks the format; bake with another --encoding");
        if (size.width > most.maxExtent.width || size.height > most.maxExtent.height ||
            size.depth > most.maxArrayLayers)
            throw std::runtime_error("the atlas is too large for this device; bake with --layout grid or --max-extent");

        const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = format,
                                     .extent = {size.width, size.height, 1},
                                     .mipLevels = levels,
                                     .arrayLayers = size.depth,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = usage};
        VkImage image = make(vkCreateImage, vkDestroyImage, info);
        VkMemoryRequirements needs{};
        vkGetImageMemoryRequirements(device, image, &needs);
        must(vkBindImageMemory(device, image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));

        const VkImageSubresourceRange all{VK_IMAGE_ASPECT_COLOR_BIT, 0, levels, 0, size.depth};
        const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                           .dstAccessMask = any_access,
                                           .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .image = image,
                                           .subresourceRange = all};
        vkCmdPipelineBarrier(commands, any_stage, any_stage, 0, 0, nullptr, 0, nullptr, 1, &barrier);
        const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                         .image = image,
                                         .viewType = type,
                                         .format = format,
                                         .subresourceRange = all};
        return {image, make(vkCreateImageView, vkDestroyImageView, view)};
    }

    /// Makes later commands, and the host, see what the earlier ones wrote.
    void barrier() const {
        const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, any_access, any_access};
        vkCmdPipelineBarrier(commands, any_stage, any_stage | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, nullptr, 0,
                             nullptr);
    }

    /// Records a copy of one level into a buffer, which holds the texels once `finish` has returned.
    Buffer read(const Image& image, std::uint32_t level, VkExtent3D size, VkDeviceSize bytes) {
        const Buffer buffer = make_buffer(bytes);
        const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, size.depth},
                                     .imageExtent = {size.width, size.height, 1}};
        barrier();
        vkCmdCopyImageToBuffer(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, buffer.handle, 1, &copy);
        return buffer;
    }

    void finish() const {
        barrier();
        must(vkEndCommandBuffer(commands));
        const VkSubmitInfo submission{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        must(vkQueueSubmit(queue_, 1, &submission, VK_NULL_HANDLE));
        must(vkQueueWaitIdle(queue_));
    }

private:
    static constexpr VkAccessFlags any_access = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    static constexpr VkPipelineStageFlags any_stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;

    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted) {
        VkPhysicalDeviceMemoryProperties memory{};
        vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            if ((needs.memoryTypeBits >> type & 1) == 0 || (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
                continue;
            return make(vkAllocateMemory, vkFreeMemory,
                        VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
        }
        throw std::runtime_error("this device has no suitable memory");
    }

    VkInstance instance_{};
    VkPhysicalDevice physical_{};
    VkQueue queue_{};
    std::vector<std::function<void()>> destroyers_;
};
