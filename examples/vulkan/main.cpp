// Draws a floor of a bake's textures with Vulkan, off screen: floor out/blocks.atlas floor.ppm
#include <array>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <span>
#include <stdexcept>

#include "floor_frag.inc"
#include "floor_vert.inc"
#include "gpu.hpp"
#include "upload.hpp"

namespace {

constexpr std::uint32_t side = 512;
constexpr VkRect2D whole_picture{{0, 0}, {side, side}};
constexpr VkFormat picture_format = VK_FORMAT_R8G8B8A8_UNORM;

struct Scene {
    std::uint32_t textures;
    float ticks;
};

/// Binds the pages and the lookup table, and returns the layout that says so.
VkPipelineLayout bind_textures(Gpu& gpu, const Image& pages, const Image& lookup) {
    constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    const std::array<VkDescriptorSetLayoutBinding, 2> bindings{
        {{0, type, 1, VK_SHADER_STAGE_FRAGMENT_BIT}, {1, type, 1, VK_SHADER_STAGE_FRAGMENT_BIT}}};
    VkDescriptorSetLayout set_layout =
        gpu.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                 VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = 2,
                                                 .pBindings = bindings.data()});
    const VkPushConstantRange constants{VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(Scene)};
    VkPipelineLayout layout = gpu.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                                       VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                                  nullptr, 0, 1, &set_layout, 1, &constants});

    const VkDescriptorPoolSize size{type, 2};
    VkDescriptorPool pool =
        gpu.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                 VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size});
    const VkDescriptorSetAllocateInfo allocation{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                                 &set_layout};
    VkDescriptorSet set{};
    must(vkAllocateDescriptorSets(gpu.device, &allocation, &set));

    // A sampler takes the nearest texel unless told otherwise. Only the pages blend between their mips.
    const auto sampler = [&](VkSamplerMipmapMode mips) {
        return gpu.make(
            vkCreateSampler, vkDestroySampler,
            VkSamplerCreateInfo{
                .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .mipmapMode = mips, .maxLod = VK_LOD_CLAMP_NONE});
    };
    const std::array<VkDescriptorImageInfo, 2> images{
        {{sampler(VK_SAMPLER_MIPMAP_MODE_LINEAR), pages.view, VK_IMAGE_LAYOUT_GENERAL},
         {sampler(VK_SAMPLER_MIPMAP_MODE_NEAREST), lookup.view, VK_IMAGE_LAYOUT_GENERAL}}};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .descriptorCount = 2,
                                     .descriptorType = type,
                                     .pImageInfo = images.data()};
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
    vkCmdBindDescriptorSets(gpu.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &set, 0, nullptr);
    return layout;
}

VkPipeline make_pipeline(Gpu& gpu, VkPipelineLayout layout) {
    const auto stage = [&](VkShaderStageFlagBits kind, std::span<const std::uint32_t> code) {
        const VkShaderModuleCreateInfo info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(),
                                            code.data()};
        return VkPipelineShaderStageCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = kind,
                                               .module = gpu.make(vkCreateShaderModule, vkDestroyShaderModule, info),
                                               .pName = "main"};
    };
    const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, floor_vert),
                            stage(VK_SHADER_STAGE_FRAGMENT_BIT, floor_frag)};
    const VkPipelineRenderingCreateInfo target{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1,
                                               &picture_format};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport viewport{0, 0, side, side, 0, 1};
    const VkPipelineViewportStateCreateInfo view{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &whole_picture};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState all_channels{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &all_channels};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &target,
                                            .stageCount = 2,
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &view,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pColorBlendState = &blend,
                                            .layout = layout};
    const auto create = [](VkDevice device, auto* one, const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
        return vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, one, allocator, pipeline);
    };
    return gpu.make(create, vkDestroyPipeline, info);
}

void draw(const char* manifest, const char* picture_path) {
    const atlasbake::Atlas atlas = must(atlasbake::Atlas::open(manifest));
    Gpu gpu;
    const Image pages = upload_pages(gpu, atlas, must(atlasbake::Pixels::open(atlas, manifest)));
    VkPipelineLayout layout = bind_textures(gpu, pages, upload_lookup(gpu, atlas));

    const Image picture =
        gpu.make_image(picture_format, {side, side, 1}, 1, VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    const VkRenderingAttachmentInfo attachment{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                               .imageView = picture.view,
                                               .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                               .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = whole_picture,
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &attachment};
    const Scene scene{atlas.texture_count(), 25};
    vkCmdBeginRendering(gpu.commands, &rendering);
    vkCmdBindPipeline(gpu.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, make_pipeline(gpu, layout));
    vkCmdPushConstants(gpu.commands, layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof scene, &scene);
    vkCmdDraw(gpu.commands, 16 * 64 * 6, 1, 0, 0);
    vkCmdEndRendering(gpu.commands);
    const Buffer texels = gpu.read(picture, 0, {side, side, 1}, side * side * 4);
    gpu.finish();

    std::ofstream file(picture_path, std::ios::binary);
    file << "P6 " << side << ' ' << side << " 255\n";
    for (std::uint32_t texel = 0; texel < side * side; ++texel)
        file.write(reinterpret_cast<const char*>(texels.bytes + texel * 4), 3);
    if (!file.flush()) throw std::runtime_error("the picture cannot be written");
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: floor BAKE.atlas PICTURE.ppm");
    draw(argv[1], argv[2]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
