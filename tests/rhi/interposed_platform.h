#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "rhi/platform.h"
#include "rhi/vulkan/connection.h"

namespace reprise::test {

// A platform whose Vulkan has some of a test's functions in place of the driver's. The latest one
// that was made decides for all.
class InterposedPlatform final : public rhi::Platform {
 public:
  explicit InterposedPlatform(std::shared_ptr<rhi::Platform> real) : real_(std::move(real)) {
    replacements.clear();
    replace("vkGetDeviceProcAddr", find_in_device, find_for_device);
  }

  // `drivers` is set to the function that `ours` hides, before that is first called.
  template <class Function>
  void replace(const char* name, Function& drivers, Function ours) {
    replacements[name] = {
        [&drivers](PFN_vkVoidFunction found) { drivers = reinterpret_cast<Function>(found); },
        reinterpret_cast<PFN_vkVoidFunction>(ours)};
  }

  Result<std::unique_ptr<rhi::EglConnection>> connect_egl() override {
    return real_->connect_egl();
  }
  Result<std::unique_ptr<rhi::VulkanConnection>> connect_vulkan() override {
    return std::make_unique<Connection>(*real_->connect_vulkan());
  }

 private:
  struct Replacement {
    std::function<void(PFN_vkVoidFunction)> keep;
    PFN_vkVoidFunction ours;
  };

  struct Connection final : rhi::VulkanConnection {
    explicit Connection(std::unique_ptr<VulkanConnection> opened) : real(std::move(opened)) {
      find_in_instance = real->entry_point();
    }

    PFN_vkGetInstanceProcAddr entry_point() const override { return find_for_instance; }
    const char* surface_extension() const override { return real->surface_extension(); }
    VkResult create_surface(VkInstance instance, void* window, VkSurfaceKHR* surface) override {
      return real->create_surface(instance, window, surface);
    }
    void drivers_loaded() override { real->drivers_loaded(); }

    std::unique_ptr<VulkanConnection> real;
  };

  static PFN_vkVoidFunction replaced(const char* name, PFN_vkVoidFunction found) {
    const auto replacement = replacements.find(name);
    if (found == nullptr || replacement == replacements.end()) return found;
    replacement->second.keep(found);
    return replacement->second.ours;
  }
  static PFN_vkVoidFunction find_for_instance(VkInstance instance, const char* name) {
    return replaced(name, find_in_instance(instance, name));
  }
  static PFN_vkVoidFunction find_for_device(VkDevice device, const char* name) {
    return replaced(name, find_in_device(device, name));
  }

  static inline std::map<std::string, Replacement> replacements;
  static inline PFN_vkGetInstanceProcAddr find_in_instance = nullptr;
  static inline PFN_vkGetDeviceProcAddr find_in_device = nullptr;
  std::shared_ptr<rhi::Platform> real_;
};

}  // namespace reprise::test
