#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "reprise/environment_map.h"
#include "reprise/mixer.h"
#include "reprise/overlay.h"
#include "reprise/scene.h"

namespace reprise::script {

// The types of userdata. Those from Model on are assets.
enum class Kind { Vec3, Node, Voice, Task, Model, Sound, Image, Font, Panorama };
inline constexpr const char* kKindNames[] = {"Vec3",  "Node",  "Voice", "Task",    "Model",
                                             "Sound", "Image", "Font",  "Panorama"};

// Counts towards a total for as long as it lives.
class Charge {
 public:
  Charge() = default;
  Charge(std::uint64_t& total, std::uint64_t bytes) : total_(&total), bytes_(bytes) {
    total += bytes;
  }
  Charge(Charge&& other) noexcept { *this = std::move(other); }
  Charge& operator=(Charge&& other) noexcept {
    std::swap(total_, other.total_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Charge() {
    if (total_ != nullptr) *total_ -= bytes_;
  }

  void absorb(Charge other) {
    total_ = std::exchange(other.total_, nullptr);
    bytes_ += other.bytes_;
  }

 private:
  std::uint64_t* total_ = nullptr;
  std::uint64_t bytes_ = 0;
};

// It has the member that its kind names. Whatever makes the engine hold that, holds this.
struct Asset {
  Kind kind = Kind::Model;
  std::shared_ptr<const Model> model;
  Sound sound;
  Sprite image;
  Font font;
  std::shared_ptr<const EnvironmentMap> panorama;
  Charge charge;
};
using SharedAsset = std::shared_ptr<const Asset>;
inline constexpr std::uint64_t kAssetBytes = 1024;  // Beside its content.

using TaskId = std::uint64_t;

// Every userdata that a script can reach is a Boxed.
struct Object {
  Kind kind;
  std::uint32_t serial;
};

template <class T>
struct Boxed : Object {
  T value;
};

}  // namespace reprise::script
