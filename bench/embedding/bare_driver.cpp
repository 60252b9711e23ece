// The floor that no engine can go below: bare_driver gles|vulkan CYCLES
// Each cycle starts the driver, uploads mip chains like WaterBottle's from resident memory, tears
// everything down and purges the heap as the engine does. It builds no shader, so it errs on the
// low side.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <sys/mman.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <functional>
#include <stdexcept>

#include "figures.h"
#include "gpu/glibc_heap.h"

namespace reprise::bench {
namespace {

constexpr int kTextures = 4;
constexpr int kLevels = 12;
constexpr int kTextureSide = 1 << (kLevels - 1);
constexpr std::size_t kBytes = kTextures * ((std::size_t{1} << 2 * kLevels) - 1) / 3 * 4;

using Uploaded = std::function<void()>;

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(std::string("cannot ") + what);
}

void visit_gles(const std::byte* pixels, const Uploaded& uploaded) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  require(eglInitialize(display, nullptr, nullptr), "start EGL");
  const std::array wanted = {
      EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_NONE};
  const std::array version = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
  const std::array size = {EGL_WIDTH, kSide, EGL_HEIGHT, kSide, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglChooseConfig(display, wanted.data(), &config, 1, &count);
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
  EGLSurface surface = eglCreatePbufferSurface(display, config, size.data());
  require(eglMakeCurrent(display, surface, surface, context), "bind a context");

  std::array<GLuint, kTextures> textures{};
  glGenTextures(kTextures, textures.data());
  for (const GLuint texture : textures) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, kLevels, GL_RGBA8, kTextureSide, kTextureSide);
    for (int level = 0; level < kLevels; ++level) {
      const int side = kTextureSide >> level;
      glTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
      pixels += 4 * side * side;
    }
  }
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glFinish();
  require(glGetError() == GL_NO_ERROR, "upload");
  uploaded();

  glDeleteTextures(kTextures, textures.data());
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroySurface(display, surface);
  eglDestroyContext(display, context);
  eglTerminate(display);
  eglReleaseThread();
}

// The first GPU and its first queue, with a staging buffer that stays in the processor's cache.
class BareVulkan {
 public:
  BareVulkan() {
    const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    require(vkCreateInstance(&instance, nullptr, &instance_) == VK_SUCCESS, "start Vulkan");
    std::uint32_t count = 1;
    VkPhysicalDevice gpu = VK_NULL_HANDLE;
    vkEnumeratePhysicalDevices(instance_, &count, &gpu);
    require(count == 1, "find a GPU");
    vkGetPhysicalDeviceMemoryProperties(gpu, &memory_types_);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue};
    require(vkCreateDevice(gpu, &device, nullptr, &device_) == VK_SUCCESS, "make a device");
    vkGetDeviceQueue(device_, 0, 0, &queue_);

    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    vkCreateCommandPool(device_, &pool, nullptr, &pool_);
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool_,
        .commandBufferCount = 1};
    vkAllocateCommandBuffers(device_, &commands, &commands_);

    const VkBufferCreateInfo buffer{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                    .size = kStagingBytes,
                                    .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    vkCreateBuffer(device_, &buffer, nullptr, &staging_);
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, staging_, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    vkBindBufferMemory(device_, staging_, memory, 0);
    vkMapMemory(device_, memory, 0, kStagingBytes, 0, &staged_);
  }

  ~BareVulkan() {
    for (VkImage image : images_) vkDestroyImage(device_, image, nullptr);
    vkDestroyBuffer(device_, staging_, nullptr);
    for (VkDeviceMemory memory : memories_) vkFreeMemory(device_, memory, nullptr);
    vkDestroyCommandPool(device_, pool_, nullptr);
    vkDestroyDevice(device_, nullptr);
    vkDestroyInstance(instance_, nullptr);
  }
  BareVulkan(const BareVulkan&) = delete;
  BareVulkan& operator=(const BareVulkan&) = delete;

  // Returns the end of the pixels that it took.
  const std::byte* upload_chain(const std::byte* pixels) {
    VkImage image = make_image();
    for (std::uint32_t level = 0; level < kLevels; ++level) {
      const std::uint32_t side = kTextureSide >> level;
      const std::uint32_t rows = std::min(side, kStagingBytes / (4 * side));
      for (std::uint32_t row = 0; row < side; row += rows) {
        std::memcpy(staged_, pixels, 4 * side * rows);
        pixels += 4 * side * rows;
        const VkBufferImageCopy band{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                     .imageOffset = {0, static_cast<std::int32_t>(row), 0},
                                     .imageExtent = {side, rows, 1}};
        run([&] {
          vkCmdCopyBufferToImage(commands_, staging_, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                 1, &band);
        });
      }
    }
    return pixels;
  }

 private:
  static constexpr std::uint32_t kStagingBytes = 2U << 20U;

  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flag) {
    VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                              .allocationSize = needs.size};
    for (std::uint32_t& type = info.memoryTypeIndex;
         (needs.memoryTypeBits >> type & 1U) == 0 ||
         (memory_types_.memoryTypes[type].propertyFlags & flag) == 0;) {
      require(++type < memory_types_.memoryTypeCount, "find a type of memory");
    }
    require(vkAllocateMemory(device_, &info, nullptr, &memories_.emplace_back()) == VK_SUCCESS,
            "allocate memory");
    return memories_.back();
  }

  VkImage make_image() {
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = VK_FORMAT_R8G8B8A8_UNORM,
        .extent = {kTextureSide, kTextureSide, 1},
        .mipLevels = kLevels,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    vkCreateImage(device_, &info, nullptr, &images_.emplace_back());
    VkImage image = images_.back();
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device_, image, &needs);
    vkBindImageMemory(device_, image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0);
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, kLevels, 0, 1}};
    run([&] {
      vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                           VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    });
    return image;
  }

  void run(const std::function<void()>& record) {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    vkResetCommandPool(device_, pool_, 0);
    vkBeginCommandBuffer(commands_, &begin);
    record();
    vkEndCommandBuffer(commands_);
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &commands_};
    require(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE) == VK_SUCCESS &&
                vkQueueWaitIdle(queue_) == VK_SUCCESS,
            "upload");
  }

  VkInstance instance_ = VK_NULL_HANDLE;
  VkPhysicalDeviceMemoryProperties memory_types_{};
  VkDevice device_ = VK_NULL_HANDLE;
  VkQueue queue_ = VK_NULL_HANDLE;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  VkBuffer staging_ = VK_NULL_HANDLE;
  void* staged_ = nullptr;
  std::vector<VkImage> images_;
  std::vector<VkDeviceMemory> memories_;
};

void visit_vulkan(const std::byte* pixels, const Uploaded& uploaded) {
  BareVulkan vulkan;
  for (int texture = 0; texture < kTextures; ++texture) pixels = vulkan.upload_chain(pixels);
  uploaded();
}

void measure(const std::string& backend, int cycles) {
  const test::Footprint before = test::footprint();
  for (int count = 0; count < cycles; ++count) {
    // Not from malloc, whose state is part of what is measured.
    void* pixels =
        mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(pixels != MAP_FAILED, "make pixels");
    std::memset(pixels, 0x80, kBytes);
    Cycle cycle = {.texture_bytes = kBytes};
    const auto began = std::chrono::steady_clock::now();
    (backend == "vulkan" ? visit_vulkan : visit_gles)(static_cast<std::byte*>(pixels), [&] {
      cycle.milliseconds =
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
              .count();
    });
    munmap(pixels, kBytes);
    purge_glibc_heap();
    print_cycle(cycle, before);
  }
}

}  // namespace
}  // namespace reprise::bench

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: bare_driver gles|vulkan CYCLES");
  reprise::bench::measure(argv[1], std::stoi(argv[2]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bare_driver: %s\n", error.what());
  return 2;
}
