#include "rhi/vulkan/swapchain.h"

#include <algorithm>

namespace reprise::rhi::vulkan {
namespace {

VkCompositeAlphaFlagBitsKHR choose_alpha(VkCompositeAlphaFlagsKHR offered) {
  for (const auto alpha : {VK_COMPOSITE_ALPHA_PRE_MULTIPLIED_BIT_KHR,
                           VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR, VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR}) {
    if (offered & alpha) return alpha;
  }
  return VK_COMPOSITE_ALPHA_POST_MULTIPLIED_BIT_KHR;
}

constexpr std::array kTurns = {
    VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR,
    VK_SURFACE_TRANSFORM_ROTATE_180_BIT_KHR, VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR};

}  // namespace

Owned<VkSemaphore> make_semaphore(const Gpu& gpu) {
  return gpu.make(gpu.vk.CreateSemaphore, gpu.vk.DestroySemaphore,
                  {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
}

Swapchain::Swapchain(const Gpu& gpu, const Pass& pass, void* native_window)
    : gpu_(gpu), format_(pass.color_format), surface_{gpu} {
  constexpr const char* kDoing = "make a surface for the window";
  VkSurfaceKHR made = VK_NULL_HANDLE;
  check(gpu.connection->create_surface(gpu.instance, native_window, &made), kDoing);
  surface_.handle = made;
  VkBool32 supported = VK_FALSE;
  check(gpu.vk.GetPhysicalDeviceSurfaceSupportKHR(gpu.physical, gpu.queue_family, made, &supported),
        kDoing);
  const auto formats = enumerate<VkSurfaceFormatKHR>(
      [&](auto... out) {
        return gpu.vk.GetPhysicalDeviceSurfaceFormatsKHR(gpu.physical, made, out...);
      },
      kDoing);
  if (!supported ||
      std::ranges::none_of(formats, [&](auto offered) { return offered.format == format_; })) {
    throw Failure{VK_ERROR_FORMAT_NOT_SUPPORTED, kDoing};
  }
}

VkPresentModeKHR Swapchain::choose_mode(bool vsync) const {
  if (vsync) return VK_PRESENT_MODE_FIFO_KHR;
  const auto modes = enumerate<VkPresentModeKHR>(
      [&](auto... out) {
        return gpu_.vk.GetPhysicalDeviceSurfacePresentModesKHR(gpu_.physical, surface_.handle,
                                                               out...);
      },
      "list present modes");
  const bool mailbox = std::ranges::count(modes, VK_PRESENT_MODE_MAILBOX_KHR) != 0;
  return mailbox ? VK_PRESENT_MODE_MAILBOX_KHR : VK_PRESENT_MODE_FIFO_KHR;
}

Pictures Swapchain::rebuild(Size size, bool vsync) {
  constexpr const char* kDoing = "make a swapchain";
  stale_ = true;
  VkSurfaceCapabilitiesKHR offer{};
  check(gpu_.vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(gpu_.physical, surface_.handle, &offer),
        kDoing);
  // Drawing in the display's own orientation spares the compositor a rotation. Mirrors stay its
  // job.
  Pictures pictures;
  const auto turn = std::ranges::find(kTurns, offer.currentTransform) - kTurns.begin();
  pictures.quarter_turns = static_cast<int>(turn % kTurns.size());
  const auto fit = [](int side, std::uint32_t least, std::uint32_t most) {
    return std::min(std::max(static_cast<std::uint32_t>(side), least), most);
  };
  pictures.extent = {fit(size.width, offer.minImageExtent.width, offer.maxImageExtent.width),
                     fit(size.height, offer.minImageExtent.height, offer.maxImageExtent.height)};
  if (pictures.quarter_turns % 2 == 1) std::swap(pictures.extent.width, pictures.extent.height);
  if (pictures.extent.width == 0 || pictures.extent.height == 0) {
    throw Failure{VK_ERROR_SURFACE_LOST_KHR, kDoing};
  }
  const VkImageUsageFlags copying = offer.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  pictures.readable = copying != 0;
  const std::uint32_t most = offer.maxImageCount == 0 ? UINT32_MAX : offer.maxImageCount;

  handle_ = gpu_.make(gpu_.vk.CreateSwapchainKHR, gpu_.vk.DestroySwapchainKHR,
                      {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                       .surface = surface_.handle,
                       .minImageCount = fit(3, offer.minImageCount, most),
                       .imageFormat = format_,
                       .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
                       .imageExtent = pictures.extent,
                       .imageArrayLayers = 1,
                       .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | copying,
                       .preTransform = kTurns[pictures.quarter_turns],
                       .compositeAlpha = choose_alpha(offer.supportedCompositeAlpha),
                       .presentMode = choose_mode(vsync),
                       .oldSwapchain = *handle_});
  acquired_.reset();
  pictures.images = enumerate<VkImage>(
      [&](auto... out) { return gpu_.vk.GetSwapchainImagesKHR(gpu_.device, *handle_, out...); },
      kDoing);
  drawn_.clear();
  while (drawn_.size() < pictures.images.size()) drawn_.push_back(make_semaphore(gpu_));
  stale_ = false;
  return pictures;
}

std::optional<std::uint32_t> Swapchain::acquire(VkSemaphore ready) {
  std::uint32_t index = 0;
  const VkResult result = gpu_.vk.AcquireNextImageKHR(
      gpu_.device, *handle_, gpu_.connection->acquire_limit_ns(), ready, VK_NULL_HANDLE, &index);
  stale_ = result != VK_SUCCESS;
  if (result == VK_ERROR_OUT_OF_DATE_KHR) return std::nullopt;
  check(result == VK_TIMEOUT ? VK_ERROR_SURFACE_LOST_KHR : result, "get a window's image");
  acquired_ = index;
  return index;
}

void Swapchain::present(PresentTime earliest) {
  if (!acquired_) return;
  const std::uint32_t index = *std::exchange(acquired_, std::nullopt);
  const std::chrono::nanoseconds time =
      earliest.value_or(PresentTime::value_type{}).time_since_epoch();
  const VkPresentTimeGOOGLE stamp{.desiredPresentTime = static_cast<std::uint64_t>(time.count())};
  const VkPresentTimesInfoGOOGLE times{
      .sType = VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE, .swapchainCount = 1, .pTimes = &stamp};
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .pNext = earliest && gpu_.times_presents ? &times : nullptr,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &*drawn_[index],
                              .swapchainCount = 1,
                              .pSwapchains = &*handle_,
                              .pImageIndices = &index};
  // On Android, suboptimal means that the display has turned, perhaps with no change of size.
  const VkResult result = gpu_.vk.QueuePresentKHR(gpu_.queue, &info);
  stale_ |= result != VK_SUCCESS;
  if (result != VK_ERROR_OUT_OF_DATE_KHR) check(result, "present");
}

}  // namespace reprise::rhi::vulkan
