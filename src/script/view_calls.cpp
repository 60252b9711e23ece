// camera and overlay.

#include "script/script.h"

namespace reprise::script {
namespace {

int orbit(Call& call) {
  Stage& stage = call.script.stage;
  Orbit it = stage.scene.orbit();
  Argument zoom = 0;
  call.options(1, {{"yaw", &it.yaw}, {"pitch", &it.pitch}, {"zoom", &zoom}, {"pan", &it.pan}});
  it.zoom = call.number_within(zoom, 1e-3F, 1e3F, it.zoom);
  stage.scene.use_camera({});
  stage.set_orbit(it);
  return 0;
}

int look_through(Call& call, Node node, int fov) {
  Scene& scene = call.script.stage.scene;
  Camera camera = scene.camera(node).value_or(Camera());
  camera.fov_y = call.number_within(fov, 0.01F, 3.1F, camera.fov_y);
  scene.set_camera(node, camera);
  scene.use_camera(node);
  return 0;
}

int look(Call& call) {
  const Vec3 from = call.point(1);
  const Vec3 direction = normalize(call.point(2) - from);
  if (direction == Vec3()) refuse("the two points must differ");
  const Node node = call.script.stage.camera_node();
  call.script.stage.scene.set_transform(node, {from, facing(direction)});
  return look_through(call, node, 3);
}

int project(Call& call) {
  const std::optional<Vec2> point =
      call.script.stage.scene.project(call.point(1), call.script.view.size());
  return point ? call.push(point->x, point->y) : 0;
}

int ray(Call& call) {
  const Ray it = call.script.stage.scene.ray_through({call.number(1), call.number(2)},
                                                     call.script.view.size());
  return call.push(it.origin, it.direction);
}

int rect(Call& call) {
  const Overlay::Rect area{call.number(1), call.number(2), call.number(3), call.number(4)};
  const Color color = call.has(5) ? call.color(5) : Color();
  Overlay& overlay = call.script.stage.draw(1, nullptr);
  return drawn(overlay, overlay.quad(area, color));
}

int image(Call& call) {
  const SharedAsset& asset = call.asset(1, Kind::Image);
  const Size size = asset->image.size();
  const Vec2 place{call.number(2), call.number(3)};
  Overlay::ImageStyle style;
  Argument width = 0, height = 0;
  call.options(4, {{"width", &width},
                   {"height", &height},
                   {"color", &style.tint},
                   {"rotation", &style.rotation}});
  // One side alone keeps the shape.
  const float aspect = static_cast<float>(size.width) / size.height;
  const float across = call.number(width, call.number(height, size.height) * aspect);
  const Overlay::Rect area{place.x, place.y, across, call.number(height, across / aspect)};
  Overlay& overlay = call.script.stage.draw(1, asset);
  return drawn(overlay, overlay.image(asset->image, area, style));
}

// clang-format off
constexpr Binding kBindings[] = {
    {"camera.orbit", orbit},
    {"camera.look", look},
    {"camera.use", [](Call& call) { return look_through(call, call.node(1), 2); }},
    {"camera.project", project},
    {"camera.ray", ray},
    {"overlay.clear", [](Call& call) {
       call.script.stage.clear_overlay();
       return 0;
     }},
    {"overlay.rect", rect},
    {"overlay.image", image},
};
// clang-format on

}  // namespace

int drawn(const Overlay& overlay, bool added) {
  if (added) return 0;
  const Result<> status = overlay.status();
  throw Fault{status ? "the overlay is full" : status.error().message, true};
}

std::span<const Binding> view_bindings() { return kBindings; }

}  // namespace reprise::script
