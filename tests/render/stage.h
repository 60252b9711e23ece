#pragma once

#include <cmath>
#include <numbers>

#include "render/pixels.h"
#include "render/studio.h"
#include "scene/hdr_file.h"

namespace reprise::test {

inline constexpr float kPi = std::numbers::pi_v<float>;

// What a grey of this radiance is shown as, below the tone curve's knee and above its toe.
inline Pixel shown(float radiance) {
  const int value = std::lround(255 * (1.055F * std::pow(radiance - 0.04F, 1 / 2.4F) - 0.055F));
  return {value, value, value};
}

template <class Radiance>
std::shared_ptr<const EnvironmentMap> make_environment(const Radiance& radiance) {
  return *EnvironmentMap::load(Bytes::own(hdr_file(128, radiance)));
}

// An orthographic camera on +Z sees from -2 to 2 in 32 pixels, with no environment and no
// background.
class Stage : public testing::TestWithParam<GpuBackend> {
 protected:
  Stage() {
    scene.set_camera(camera, Camera{.ortho_height = 4});
    scene.use_camera(camera);
    scene.set_environment({.background = {0, 0, 0, 0}, .intensity = 0});
  }

  const Image& draw() { return studio.draw(scene, {32, 32}); }
  Pixel centre() { return pixel_at(draw(), 16, 16); }

  Node add_light(const Light& light, const Transform& place = {}) {
    const Node node = scene.add_node({}, place);
    scene.set_light(node, light);
    return node;
  }

  Node add_square(const Material& material, const Transform& place = {}) {
    const Node square = scene.spawn(make_square(material));
    scene.set_transform(square, place);
    return square;
  }

  // The centre of a square of that material.
  Pixel centre_of(const Material& material, const Transform& place = {}) {
    const Node square = add_square(material, place);
    const Pixel pixel = centre();
    scene.remove(square);
    return pixel;
  }

  Studio studio{GetParam()};
  Scene scene;
  const Node camera = scene.add_node({}, {.position = {0, 0, 5}});
};

}  // namespace reprise::test
