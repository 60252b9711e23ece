#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/drawing.h"
#include "reprise/environment_map.h"
#include "reprise/export.h"
#include "reprise/handle.h"
#include "reprise/math.h"
#include "reprise/model.h"
#include "reprise/result.h"
#include "reprise/size.h"

namespace reprise {

class Overlay;
struct SceneState;

using Node = Handle<struct NodeTag>;

// Looks along its node's -Z. The aspect ratio is always the view's.
struct Camera {
  float fov_y = 0.7F;      // In radians.
  float ortho_height = 0;  // Above zero, the camera is orthographic and sees this many metres.
  float z_near = 0.1F;
  float z_far = 1000;  // Infinity is allowed with perspective.

  bool operator==(const Camera&) const = default;
};

// Where the default camera stands, relative to the place from which it frames the content.
struct Orbit {
  float yaw = 0;    // Zero is on +Z, in front of a glTF model; positive goes towards +X.
  float pitch = 0;  // Positive looks from above.
  float zoom = 1;   // 2 is half as far away.
  Vec3 pan;         // From the middle of the content to the point that it looks at.

  bool operator==(const Orbit&) const = default;
};

enum class LightType { Directional, Point, Spot };

// Shines along its node's -Z, as in KHR_lights_punctual.
struct Light {
  LightType type = LightType::Directional;
  Color color;
  float intensity = 3;  // Lux for a directional light, otherwise candela.
  float range = 0;      // Zero is unlimited.
  float inner_cone = 0;
  float outer_cone = 0.7853982F;
  // For a directional or spot light; a model's own have it set. Of those that do, the four that
  // matter most to the view cast.
  bool casts_shadow = false;

  bool operator==(const Light&) const = default;
};

// Past `start`, each metre from the camera hides `density` of what is left.
struct Fog {
  Color color;  // As shown, like the background. Its alpha is the most that fog may hide.
  float density = 0;
  float start = 0;

  bool operator==(const Fog&) const = default;
};

// What surrounds the nodes.
struct Environment {
  Color background = {0.033F, 0.04F, 0.054F, 1};  // Alpha below 1 shows what is behind the view.
  float intensity = 1;                            // Of the image-based light, and the sky.
  float exposure = 1;
  // Lights the scene in place of the built-in studio and the default light.
  std::shared_ptr<const EnvironmentMap> map;
  float rotation = 0;  // Of the map or the studio, about +Y.
  bool sky = false;    // Shows it in place of the background.

  bool shadows = true;        // False turns off those of lights, and that on the ground.
  float shadow_distance = 0;  // From the camera; less makes a light's shadow sharper. Zero is all.
  float ground_shadow = 0;    // How dark a soft shadow under the models is, from 0 to 1.
  std::optional<float> ground_height;  // By default, the lowest point of their rest poses.
  Fog fog;

  bool operator==(const Environment&) const = default;
};

struct AnimationOptions {
  bool loop = true;  // Otherwise the last pose is held.
  float speed = 1;   // Negative plays backwards.
  float fade_seconds = 0;
  float start_seconds = 0;
  bool keep_others = false;  // Otherwise those that are playing fade out as this one fades in.
  bool restart = true;       // Otherwise a clip that is playing goes on, at the new speed.
  // A node's name. The clip then moves only that node and those below it, in place of the clips of
  // the layers above, which play on.
  std::string layer;
};

// The clip that a layer began last.
struct ClipState {
  std::shared_ptr<const Model> source;
  std::size_t index = 0;  // In the source's animations.
  float seconds = 0;
  float length = 0;
  std::uint32_t loops = 0;  // How often it has come round.
  bool ended = false;
};

struct Hit {
  Node node;  // That has the mesh.
  Node copy;  // As spawn returned it.
  std::string material;
  Vec3 position;
  float distance = 0;
};

// A tree of nodes. Until a camera is in use, one frames the content; until there is a light, one
// shines from the camera's side. A call on a removed node changes nothing, and returns false, an
// error or an empty value. Thread: the Game role.
class REPRISE_API Scene {
 public:
  static constexpr int kMaxNodes = 1'000'000;
  static constexpr int kMaxParticles = 1'000'000;  // Of all nodes together.

  Scene();
  ~Scene();
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  // Removes every node. The environment, the orbit and the overlay stay.
  void clear();

  // Adds a copy of the model's nodes under one new node, and returns that. A null parent is the
  // top. Past one of the scene's limits, these two return null.
  Node spawn(std::shared_ptr<const Model> model, Node parent = {});
  Node add_node(std::string name = {}, const Transform& transform = {}, Node parent = {});
  // Which limit the scene or its overlay has met since it was cleared, or why the last pick failed.
  // The engine logs it.
  Result<> status() const;
  // With all that is under it.
  bool remove(Node node);
  // Keeps the local transform. Refuses a cycle, and a node from inside a model.
  bool set_parent(Node node, Node parent);

  bool contains(Node node) const;
  std::vector<Node> roots() const;  // Oldest first, as are children.
  std::vector<Node> children(Node node) const;
  Node parent(Node node) const;
  std::string name(Node node) const;
  // The first of that name, depth first, at or below `under`; by default, anywhere.
  Node find(std::string_view name, Node under = {}) const;
  // The model that the node came from, if any.
  std::shared_ptr<const Model> model(Node node) const;

  Transform transform(Node node) const;  // Relative to the parent.
  bool set_transform(Node node, const Transform& transform);
  bool set_position(Node node, Vec3 position);
  bool set_rotation(Node node, Quat rotation);
  bool set_scale(Node node, Vec3 scale);
  Mat4 world_matrix(Node node) const;
  // A hidden node hides all below it, lights too, and cannot be picked.
  bool set_visible(Node node, bool visible);
  // In world space, of the visible meshes at or below `under` as now posed; by default, of all.
  Bounds bounds(Node under = {}) const;

  // Each gives the node one, or with nullopt takes it away.
  bool set_camera(Node node, const std::optional<Camera>& camera);
  bool set_light(Node node, const std::optional<Light>& light);
  std::optional<Camera> camera(Node node) const;
  std::optional<Light> light(Node node) const;
  std::vector<Node> cameras() const;  // Those of models too.
  std::vector<Node> lights() const;
  // Null, or removing the node, goes back to the default camera.
  bool use_camera(Node node);
  const Orbit& orbit() const;
  void set_orbit(const Orbit& orbit);

  const Environment& environment() const;
  void set_environment(const Environment& environment);
  void set_background(Color color);
  Overlay& overlay();

  // These act on one copy of a model, named by any of its nodes.
  Result<> play(Node copy, std::string_view animation, const AnimationOptions& options = {});
  // Plays another model's animation on the nodes that have the same names, fitted to their bones.
  Result<> play(Node copy, std::shared_ptr<const Model> source, std::string_view animation,
                const AnimationOptions& options = {});
  // Goes back to the rest pose.
  bool stop(Node copy, float fade_seconds = 0);
  // These three act on one layer; an empty name is that of the whole model.
  bool stop_layer(Node copy, std::string_view layer, float fade_seconds = 0);
  bool seek(Node copy, float seconds, std::string_view layer = {});
  std::optional<ClipState> clip(Node copy, std::string_view layer = {}) const;
  // Of every animation that is playing. Zero holds the pose.
  bool set_speed(Node copy, float speed);
  // Whether an animation has yet to reach its end.
  bool playing(Node copy) const;
  Result<> set_morph(Node copy, std::string_view morph, float weight);
  Result<float> morph(Node copy, std::string_view morph) const;
  Result<> set_material(Node copy, std::string_view name, const Material& material);
  Result<Material> material(Node copy, std::string_view name) const;
  // One of Model::variants. Empty goes back to the default materials.
  Result<> set_variant(Node copy, std::string_view variant);
  // Puts a skinned copy under another, whose joints of the same names it then follows. The default
  // camera ignores it. set_parent takes it off.
  Result<> wear(Node garment, Node body);

  // Replaces the node's particles with a copy of these, which are one draw. They stay until the
  // next call. It allocates only for more than the node has had.
  Result<> set_particles(Node node, std::span<const Particle> particles,
                         const ParticleStyle& style = {});
  // Gives one part of a copy of a make_model model other triangles, or none. The part keeps its
  // material and texture, whatever `mesh` has.
  Result<> set_mesh(Node copy, const MeshDesc& mesh, std::size_t part = 0);
  // Of the base colour of one copy's material. No texture goes back to the material's own.
  Result<> set_texture(Node copy, std::string_view material, const DynamicTexture& texture);
  // Has one copy's material run the game's code, in its shadows too.
  Result<> set_shader(Node copy, std::string_view material, const ShaderMaterial& shader);

  // Through a point of a view of that size, in pixels from its top left.
  Ray ray_through(Vec2 point, Size size) const;
  // The other way: where a point of the world is drawn, unless it is behind the camera.
  std::optional<Vec2> project(Vec3 point, Size size) const;
  // The nearest triangle, as now posed. An error if a mesh in the ray's way cannot be read back
  // from the disk cache.
  Result<std::optional<Hit>> try_pick(const Ray& ray) const;
  // The same, but an error is no hit, and is left for `status`.
  std::optional<Hit> pick(const Ray& ray) const;
  std::optional<Hit> pick(Vec2 point, Size size) const { return pick(ray_through(point, size)); }

 private:
  friend struct SceneState;
  std::unique_ptr<SceneState> state_;
};

}  // namespace reprise
