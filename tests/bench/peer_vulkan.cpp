#include "harness.h"
#include "peers.h"

#include <vulkan/vulkan.h>

#include <map>

namespace samplescope::bench {
namespace {

VkFormat vulkan_format(Format format) {
    static const std::map<Format, VkFormat> formats{
        {Format::r8g8b8a8_unorm, VK_FORMAT_R8G8B8A8_UNORM},
        {Format::r8g8b8a8_unorm_srgb, VK_FORMAT_R8G8B8A8_SRGB},
        {Format::r10g10b10a2_unorm, VK_FORMAT_A2B10G10R10_UNORM_PACK32},
        {Format::r11g11b10_float, VK_FORMAT_B10G11R11_UFLOAT_PACK32},
        {Format::r16g16b16a16_float, VK_FORMAT_R16G16B16A16_SFLOAT},
    };
    return formats.at(format);
}

void require(VkResult result) {
    if (result != VK_SUCCESS) {
        throw std::runtime_error("Vulkan failed with " + std::to_string(result));
    }
}

VkPhysicalDevice find_device(std::string_view name) {
    // Drivers stay loaded for the rest of the run.
    static VkInstance instance = [] {
        const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
        VkInstance made = nullptr;
        return vkCreateInstance(&info, nullptr, &made) == VK_SUCCESS ? made : nullptr;
    }();
    std::array<VkPhysicalDevice, 16> devices{};
    auto count = static_cast<std::uint32_t>(devices.size());
    if (instance == nullptr || vkEnumeratePhysicalDevices(instance, &count, devices.data()) < VK_SUCCESS) {
        return nullptr;
    }
    for (VkPhysicalDevice device : std::span(devices).first(count)) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(device, &properties);
        if (std::string_view(properties.deviceName).contains(name)) {
            return device;
        }
    }
    return nullptr;
}

/// A software device, which has one queue family and one kind of memory.
class Device {
public:
    explicit Device(VkPhysicalDevice physical) {
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{
            .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
        const VkDeviceCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
        require(vkCreateDevice(physical, &info, nullptr, &device_));
        vkGetDeviceQueue(device_, 0, 0, &queue_);
        const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
        require(vkCreateCommandPool(device_, &pool, nullptr, &pool_));
    }
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() {
        vkDestroyCommandPool(device_, pool_, nullptr);
        for (const auto& [image, memory] : images_) {
            vkDestroyImage(device_, image, nullptr);
            vkFreeMemory(device_, memory, nullptr);
        }
        vkDestroyDevice(device_, nullptr);
    }

    VkCommandBuffer record(const std::function<void(VkCommandBuffer)>& commands) {
        const VkCommandBufferAllocateInfo info{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        VkCommandBuffer buffer = nullptr;
        require(vkAllocateCommandBuffers(device_, &info, &buffer));
        require(vkBeginCommandBuffer(buffer, &begin));
        commands(buffer);
        require(vkEndCommandBuffer(buffer));
        return buffer;
    }

    void execute(VkCommandBuffer buffer) {
        const VkSubmitInfo submit{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer};
        require(vkQueueSubmit(queue_, 1, &submit, nullptr));
        require(vkQueueWaitIdle(queue_));
    }

    /// These drivers keep no compression, so their time does not depend on the contents.
    VkImage cleared_image(VkFormat format, VkExtent3D extent, VkSampleCountFlagBits samples) {
        const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = format,
                                     .extent = extent,
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = samples,
                                     .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                              VK_IMAGE_USAGE_TRANSFER_DST_BIT};
        auto& [image, memory] = images_.emplace_back();
        require(vkCreateImage(device_, &info, nullptr, &image));
        VkMemoryRequirements needs;
        vkGetImageMemoryRequirements(device_, image, &needs);
        const VkMemoryAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                              .allocationSize = needs.size};
        require(vkAllocateMemory(device_, &allocation, nullptr, &memory));
        require(vkBindImageMemory(device_, image, memory, 0));
        const VkImageMemoryBarrier to_general{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                              .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                              .image = image,
                                              .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
        execute(record([&](VkCommandBuffer buffer) {
            const VkClearColorValue grey{.float32 = {0.4F, 0.5F, 0.6F, 1}};
            vkCmdPipelineBarrier(buffer, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0,
                                 nullptr, 0, nullptr, 1, &to_general);
            vkCmdClearColorImage(buffer, to_general.image, VK_IMAGE_LAYOUT_GENERAL, &grey, 1,
                                 &to_general.subresourceRange);
        }));
        return image;
    }

private:
    VkDevice device_ = nullptr;
    VkQueue queue_ = nullptr;
    VkCommandPool pool_ = nullptr;
    std::vector<std::pair<VkImage, VkDeviceMemory>> images_;
};

}  // namespace

std::optional<double> vulkan_resolve_ms(std::string_view device_name, Format format, int width, int height) {
    VkPhysicalDevice physical = find_device(device_name);
    if (physical == nullptr) {
        return std::nullopt;
    }
    Device device(physical);
    const VkImageSubresourceLayers layer{.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1};
    const VkImageResolve whole{.srcSubresource = layer,
                               .dstSubresource = layer,
                               .extent = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), 1}};
    std::array<VkCommandBuffer, 2> resolves{};
    for (VkCommandBuffer& resolve : resolves) {
        VkImage src = device.cleared_image(vulkan_format(format), whole.extent, VK_SAMPLE_COUNT_4_BIT);
        VkImage dst = device.cleared_image(vulkan_format(format), whole.extent, VK_SAMPLE_COUNT_1_BIT);
        resolve = device.record([&](VkCommandBuffer buffer) {
            vkCmdResolveImage(buffer, src, VK_IMAGE_LAYOUT_GENERAL, dst, VK_IMAGE_LAYOUT_GENERAL, 1, &whole);
        });
    }
    return median_ms([&](int run) { device.execute(resolves[run % resolves.size()]); });
}

}  // namespace samplescope::bench
