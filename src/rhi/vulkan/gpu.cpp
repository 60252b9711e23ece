#include "rhi/vulkan/gpu.h"

#include <fmt/core.h>

#include <algorithm>

namespace reprise::rhi::vulkan {
namespace {

const char* cause(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
      return "memory is short";
    case VK_ERROR_DEVICE_LOST:
      return "the device is lost";
    case VK_ERROR_SURFACE_LOST_KHR:
      return "the window has gone";
    case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR:
      return "the window is in use";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
      return "no driver has the version needed";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
      return "an extension is missing";
    case VK_ERROR_FEATURE_NOT_PRESENT:
    case VK_ERROR_FORMAT_NOT_SUPPORTED:
      return "the GPU lacks what it takes";
    default:
      return "the driver refused";
  }
}

int preference(VkPhysicalDeviceType type) {
  if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 3;
  return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 1 : 2;
}

}  // namespace

Gpu::~Gpu() {
  if (device != VK_NULL_HANDLE) vk.DestroyDevice(device, nullptr);
  if (instance != VK_NULL_HANDLE) vk.DestroyInstance(instance, nullptr);
}

Error Gpu::describe(const Failure& failure) {
  return {failure.code, fmt::format("Vulkan cannot {}: {} (VkResult {})", failure.doing,
                                    cause(failure.result), static_cast<int>(failure.result))};
}

void Gpu::start(const VulkanOptions& options) {
  const std::uint32_t api_version = std::max(options.api_version, VK_API_VERSION_1_1);
  create_instance(api_version);
  choose_physical_device(api_version);
  create_device(options);
}

void Gpu::create_instance(std::uint32_t api_version) {
  const PFN_vkGetInstanceProcAddr find = connection->entry_point();
  // Vulkan 1.0 lacks the function that tells the version.
  if (find(nullptr, "vkEnumerateInstanceVersion") == nullptr) {
    throw Failure{VK_ERROR_INCOMPATIBLE_DRIVER, "start"};
  }
  const std::array<const char*, 2> extensions = {VK_KHR_SURFACE_EXTENSION_NAME,
                                                 connection->surface_extension()};
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pEngineName = "Reprise",
                                      .apiVersion = api_version};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledExtensionCount = extensions[1] != nullptr ? 2U : 0U,
                                  .ppEnabledExtensionNames = extensions.data()};
  const auto create = reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"));
  VkInstance made = VK_NULL_HANDLE;
  check(create(&info, nullptr, &made), "start");
  instance = made;
  connection->drivers_loaded();
#define REPRISE_LOAD(name) vk.name = reinterpret_cast<PFN_vk##name>(find(instance, "vk" #name));
  REPRISE_VULKAN_INSTANCE_FUNCTIONS(REPRISE_LOAD)
#undef REPRISE_LOAD
}

void Gpu::choose_physical_device(std::uint32_t api_version) {
  const auto candidates = enumerate<VkPhysicalDevice>(
      [&](auto... out) { return vk.EnumeratePhysicalDevices(instance, out...); }, "find a GPU");
  int best = 0;
  for (VkPhysicalDevice candidate : candidates) {
    VkPhysicalDeviceProperties described{};
    vk.GetPhysicalDeviceProperties(candidate, &described);
    const auto families = enumerate<VkQueueFamilyProperties>(
        [&](auto... out) {
          vk.GetPhysicalDeviceQueueFamilyProperties(candidate, out...);
          return VK_SUCCESS;
        },
        "find a queue");
    const auto graphics = std::ranges::find_if(
        families, [](const auto& family) { return family.queueFlags & VK_QUEUE_GRAPHICS_BIT; });
    if (described.apiVersion < api_version || graphics == families.end() ||
        preference(described.deviceType) <= best) {
      continue;
    }
    best = preference(described.deviceType);
    physical = candidate;
    properties = described;
    queue_family = static_cast<std::uint32_t>(graphics - families.begin());
  }
  if (best == 0) throw Failure{VK_ERROR_INCOMPATIBLE_DRIVER, "find a GPU"};
}

bool Gpu::offers_extension(std::string_view name) const {
  const auto extensions = enumerate<VkExtensionProperties>(
      [&](auto... out) { return vk.EnumerateDeviceExtensionProperties(physical, nullptr, out...); },
      "list extensions");
  return std::ranges::any_of(extensions, [&](const auto& it) { return it.extensionName == name; });
}

void Gpu::create_device(const VulkanOptions& options) {
  std::vector<const char*> extensions = options.device_extensions;
  if (connection->surface_extension() != nullptr) {
    extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    times_presents = offers_extension(VK_GOOGLE_DISPLAY_TIMING_EXTENSION_NAME);
    if (times_presents) extensions.push_back(VK_GOOGLE_DISPLAY_TIMING_EXTENSION_NAME);
  }
  VkPhysicalDeviceLineRasterizationFeaturesEXT lines{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_LINE_RASTERIZATION_FEATURES_EXT};
  VkPhysicalDeviceFeatures2 offered{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
      .pNext = offers_extension(VK_EXT_LINE_RASTERIZATION_EXTENSION_NAME) ? &lines : nullptr};
  vk.GetPhysicalDeviceFeatures2(physical, &offered);
  bresenham_lines = lines.bresenhamLines == VK_TRUE;
  if (bresenham_lines) extensions.push_back(VK_EXT_LINE_RASTERIZATION_EXTENSION_NAME);
  VkPhysicalDeviceFeatures features = options.features;
  // Without this feature, a driver may draw every point as one pixel.
  features.largePoints |= offered.features.largePoints;
  has_etc2 = offered.features.textureCompressionETC2 == VK_TRUE;
  has_astc = offered.features.textureCompressionASTC_LDR == VK_TRUE;
  features.textureCompressionETC2 |= offered.features.textureCompressionETC2;
  features.textureCompressionASTC_LDR |= offered.features.textureCompressionASTC_LDR;
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue_info{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = bresenham_lines ? &lines : nullptr,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue_info,
      .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data(),
      .pEnabledFeatures = &features};
  VkDevice made = VK_NULL_HANDLE;
  check(vk.CreateDevice(physical, &info, nullptr, &made), "make a device");
  device = made;
#define REPRISE_LOAD(name) \
  vk.name = reinterpret_cast<PFN_vk##name>(vk.GetDeviceProcAddr(device, "vk" #name));
  REPRISE_VULKAN_DEVICE_FUNCTIONS(REPRISE_LOAD)
#undef REPRISE_LOAD
  vk.GetDeviceQueue(device, queue_family, 0, &queue);
}

void Gpu::wait_until_idle() {
  if (vk.QueueWaitIdle(queue) != VK_SUCCESS) lost = true;
}

void transition(const Gpu& gpu, VkCommandBuffer commands, VkImage image, Use before, Use after,
                const VkImageSubresourceRange& part) {
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .srcAccessMask = before.access,
                                     .dstAccessMask = after.access,
                                     .oldLayout = before.layout,
                                     .newLayout = after.layout,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = image,
                                     .subresourceRange = part};
  gpu.vk.CmdPipelineBarrier(commands, before.stages, after.stages, 0, 0, nullptr, 0, nullptr, 1,
                            &barrier);
}

void set_viewport(const Gpu& gpu, VkCommandBuffer commands, const VkRect2D& area) {
  const VkViewport viewport{.x = static_cast<float>(area.offset.x),
                            .y = static_cast<float>(area.offset.y),
                            .width = static_cast<float>(area.extent.width),
                            .height = static_cast<float>(area.extent.height),
                            .maxDepth = 1};
  gpu.vk.CmdSetViewport(commands, 0, 1, &viewport);
  gpu.vk.CmdSetScissor(commands, 0, 1, &area);
}

void begin_pass(const Gpu& gpu, VkCommandBuffer commands, VkRenderPass pass,
                VkFramebuffer framebuffer, VkExtent2D extent,
                std::span<const VkClearValue> clears) {
  const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = pass,
                                   .framebuffer = framebuffer,
                                   .renderArea = {.extent = extent},
                                   .clearValueCount = static_cast<std::uint32_t>(clears.size()),
                                   .pClearValues = clears.data()};
  gpu.vk.CmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
  set_viewport(gpu, commands, info.renderArea);
}

}  // namespace reprise::rhi::vulkan
