// scene, and its nodes.

#include <algorithm>

#include "script/script.h"

namespace reprise::script {
namespace {

constexpr float kHuge = 1e9F;

Scene& scene_of(const Call& call) { return call.script.stage.scene; }

Quat rotation_of(Vec3 angles) {
  return axis_angle({0, 1, 0}, angles.y) * axis_angle({1, 0, 0}, angles.x) *
         axis_angle({0, 0, 1}, angles.z);
}

Vec3 scale_at(const Call& call, Argument at) {
  if (lua_type(call.lua, at.index) != LUA_TNUMBER) return call.point(at);
  return Vec3{1, 1, 1} * call.number(at);
}

// `change` gets the material of that name or, with none, each of the copy's.
void change_materials(Scene& scene, Node node, std::string_view name,
                      const std::function<void(Material&)>& change, Vm& vm) {
  const auto change_one = [&](std::string_view one) {
    Material material = value_of(scene.material(node, one));
    change(material);
    require(scene.set_material(node, one, material));
  };
  const std::shared_ptr<const Model> model = scene.model(node);
  if (!name.empty() || !model) return change_one(name);
  for (const std::string& one : model->materials()) {
    if (vm.late()) return;
    change_one(one);
  }
}

void set_color(Material& material, Color color) {
  material.base_color = color;
  if (color.a < 1 && material.alpha_mode == AlphaMode::Opaque)
    material.alpha_mode = AlphaMode::Blend;
}

int add_node(Call& call, const SharedAsset& model, int options) {
  Transform transform;
  Vec3 angles;
  std::string_view name;
  Argument scale = 0, parent = 0, color = 0;
  call.options(options, {{"position", &transform.position},
                         {"rotation", &angles},
                         {"scale", &scale},
                         {"parent", &parent},
                         model ? Option{"color", &color} : Option{"name", &name}});
  transform.rotation = rotation_of(angles);
  if (call.has(scale)) transform.scale = scale_at(call, scale);
  const Color tint = call.has(color) ? call.color(color) : Color();
  const Node node =
      call.script.stage.add(model, name, call.has(parent) ? call.node(parent) : Node());
  scene_of(call).set_transform(node, transform);
  if (call.has(color)) {
    change_materials(
        scene_of(call), node, {}, [tint](Material& it) { set_color(it, tint); }, call.script.vm);
  }
  return call.push(node);
}

int find(Call& call, Node under, int name) {
  if (call.text(name).empty()) call.expected(name, "a name");
  return call.push(scene_of(call).find(call.text(name), under));
}

int pick(Call& call) {
  const std::optional<Hit> hit =
      scene_of(call).pick({call.number(1), call.number(2)}, call.script.view.size());
  if (!hit || !call.script.stage.owns(hit->copy)) return call.push(Node());
  const auto set = [&](const char* name, const auto& value) {
    call.push(value);
    lua_setfield(call.lua, -2, name);
  };
  lua_newtable(call.lua);
  set("node", hit->copy);
  set("part", hit->node);
  set("material", std::string_view(hit->material));
  set("position", hit->position);
  set("distance", hit->distance);
  return 1;
}

int set_environment(Call& call) {
  Environment it = scene_of(call).environment();
  Argument panorama = 0, intensity = 0, exposure = 0, shadow = 0, fog = 0;
  call.options(1, {{"background", &it.background},
                   {"panorama", &panorama},
                   {"sky", &it.sky},
                   {"intensity", &intensity},
                   {"exposure", &exposure},
                   {"rotation", &it.rotation},
                   {"shadows", &it.shadows},
                   {"ground_shadow", &shadow},
                   {"fog", &fog},
                   {"fog_color", &it.fog.color}});
  it.intensity = call.number_within(intensity, 0, kHuge, it.intensity);
  it.exposure = call.number_within(exposure, 0, kHuge, it.exposure);
  it.ground_shadow = call.number_within(shadow, 0, 1, it.ground_shadow);
  it.fog.density = call.number_within(fog, 0, kHuge, it.fog.density);
  std::optional<SharedAsset> asset;
  if (call.has(panorama)) {
    asset = lua_toboolean(call.lua, panorama.index) != 0 ? call.asset(panorama, Kind::Panorama)
                                                         : nullptr;
    it.map = *asset ? (*asset)->panorama : nullptr;
  }
  call.script.stage.set_environment(it, asset);
  return 0;
}

int move(Call& call) {
  const Node node = call.node(1);
  Scene& scene = scene_of(call);
  scene.set_position(node, if_finite(scene.transform(node).position + call.xyz(2)));
  return call.push_self();
}

int rotate(Call& call) {
  const Node node = call.node(1);
  Scene& scene = scene_of(call);
  scene.set_rotation(node, normalize(rotation_of(call.xyz(2)) * scene.transform(node).rotation));
  return call.push_self();
}

int look_at(Call& call) {
  const Node node = call.node(1);
  Scene& scene = scene_of(call);
  const Vec3 direction = normalize(call.xyz(2) - scene.transform(node).position);
  if (direction != Vec3()) scene.set_rotation(node, facing(direction));
  return call.push_self();
}

int set_parent(Call& call) {
  const Node node = call.node(1);
  if (!scene_of(call).set_parent(node, call.has(2) ? call.node(2) : call.script.stage.root())) {
    refuse("the node is a part of a model, or the parent lies under it");
  }
  return call.push_self();
}

int children(Call& call) {
  const Node node = call.node(1);
  lua_newtable(call.lua);
  lua_Integer count = 0;
  for (const Node child : scene_of(call).children(node)) {
    call.push(child);
    lua_rawseti(call.lua, -2, ++count);
  }
  return 1;
}

int set_light(Call& call) {
  const Node node = call.node(1);
  Light it = scene_of(call).light(node).value_or(Light());
  Argument type = 0, intensity = 0, range = 0, cone = 0;
  const bool keeps = call.has(2);
  call.options(2, {{"type", &type},
                   {"color", &it.color},
                   {"intensity", &intensity},
                   {"range", &range},
                   {"cone", &cone},
                   {"shadow", &it.casts_shadow}});
  if (call.has(type))
    it.type = static_cast<LightType>(call.choice(type, {"directional", "point", "spot"}));
  it.intensity = call.number_within(intensity, 0, kHuge, it.intensity);
  it.range = call.number_within(range, 0, kHuge, it.range);
  it.outer_cone = call.number_within(cone, 0.01F, 1.57F, it.outer_cone);
  it.inner_cone = std::min(it.inner_cone, it.outer_cone * 0.99F);
  scene_of(call).set_light(node, keeps ? std::optional(it) : std::nullopt);
  return call.push_self();
}

int set_material(Call& call) {
  const Node node = call.node(1);
  const std::string_view name = call.text_or_empty(3);
  Argument color = 0, emissive = 0, glow = 0, metallic = 0, roughness = 0, unlit = 0;
  call.options(2, {{"color", &color},
                   {"emissive", &emissive},
                   {"glow", &glow},
                   {"metallic", &metallic},
                   {"roughness", &roughness},
                   {"unlit", &unlit}});
  const auto change = [&](Material& it) {
    if (call.has(color)) set_color(it, call.color(color));
    if (call.has(emissive)) it.emissive = call.color(emissive);
    if (call.has(unlit)) it.unlit = call.flag(unlit);
    it.emissive_strength = call.number_within(glow, 0, kHuge, it.emissive_strength);
    it.metallic = call.number_within(metallic, 0, 1, it.metallic);
    it.roughness = call.number_within(roughness, 0, 1, it.roughness);
  };
  change_materials(scene_of(call), node, name, change, call.script.vm);
  return call.push_self();
}

int play(Call& call) {
  const Node node = call.node(1);
  const std::string_view name = call.text(2);
  AnimationOptions it;
  std::string_view layer;
  Argument speed = 0, fade = 0, start = 0, from = 0;
  call.options(3, {{"loop", &it.loop},
                   {"speed", &speed},
                   {"fade", &fade},
                   {"start", &start},
                   {"restart", &it.restart},
                   {"layer", &layer},
                   {"from", &from}});
  it.speed = call.number_within(speed, -1000, 1000, 1);
  it.fade_seconds = call.number_within(fade, 0, 1000, 0);
  it.start_seconds = call.number_within(start, 0, 1e6F, 0);
  it.layer = layer;
  Scene& scene = scene_of(call);
  const SharedAsset source = call.has(from) ? call.asset(from, Kind::Model) : nullptr;
  require(scene.play(node, source ? source->model : scene.model(node), name, it));
  call.script.stage.note_clip(node, layer, source);
  return call.push_self();
}

int wait_for_clip(Call& call) {
  const Node node = call.node(1);
  const std::string_view layer = call.text_or_empty(2);
  const std::optional<ClipState> clip = scene_of(call).clip(node, layer);
  if (!clip || clip->ended) return 0;
  Script::of(call).tasks.wait_for_clip(call, node, layer, *clip);
  return Call::kWait;
}

// clang-format off
constexpr Binding kBindings[] = {
    {"scene.spawn", [](Call& call) { return add_node(call, call.asset(1, Kind::Model), 2); }},
    {"scene.add", [](Call& call) { return add_node(call, nullptr, 1); }},
    {"scene.find", [](Call& call) { return find(call, call.script.stage.root(), 1); }},
    {"scene.clear", [](Call& call) {
       call.script.stage.remove(call.script.stage.root());
       return 0;
     }},
    {"scene.pick", pick},
    {"scene.set_environment", set_environment},
    {"Node:position", [](Call& call) {
       return call.push(scene_of(call).transform(call.node(1)).position);
     }},
    {"Node:world_position", [](Call& call) {
       const Mat4 matrix = scene_of(call).world_matrix(call.node(1));
       return call.push(Vec3{matrix.values[12], matrix.values[13], matrix.values[14]});
     }},
    {"Node:scale", [](Call& call) { return call.push(scene_of(call).transform(call.node(1)).scale); }},
    {"Node:set_position", [](Call& call) {
       const Node node = call.node(1);
       scene_of(call).set_position(node, call.xyz(2));
       return call.push_self();
     }},
    {"Node:move", move},
    {"Node:set_rotation", [](Call& call) {
       const Node node = call.node(1);
       scene_of(call).set_rotation(node, rotation_of(call.xyz(2)));
       return call.push_self();
     }},
    {"Node:rotate", rotate},
    {"Node:set_scale", [](Call& call) {
       const Node node = call.node(1);
       scene_of(call).set_scale(node, call.has(3) ? call.xyz(2) : scale_at(call, 2));
       return call.push_self();
     }},
    {"Node:look_at", look_at},
    {"Node:set_visible", [](Call& call) {
       const Node node = call.node(1);
       scene_of(call).set_visible(node, call.flag(2));
       return call.push_self();
     }},
    {"Node:set_parent", set_parent},
    {"Node:parent", [](Call& call) {
       const Node parent = scene_of(call).parent(call.node(1));
       return call.push(parent == call.script.stage.root() ? Node() : parent);
     }},
    {"Node:children", children},
    {"Node:name", [](Call& call) {
       return call.push(std::string_view(scene_of(call).name(call.node(1))));
     }},
    {"Node:find", [](Call& call) { return find(call, call.node(1), 2); }},
    {"Node:bounds", [](Call& call) {
       const Bounds bounds = scene_of(call).bounds(call.node(1));
       return bounds.empty() ? 0 : call.push(bounds.min, bounds.max);
     }},
    {"Node:remove", [](Call& call) {
       call.script.stage.remove(call.node(1));
       return 0;
     }},
    {"Node:exists", [](Call& call) {
       return call.push(scene_of(call).contains(call.unbox<Node>(1, Kind::Node)));
     }},
    {"Node:set_light", set_light},
    {"Node:set_material", set_material},
    {"Node:set_morph", [](Call& call) {
       const Node node = call.node(1);
       require(scene_of(call).set_morph(node, call.text(2), call.number(3)));
       return call.push_self();
     }},
    {"Node:set_variant", [](Call& call) {
       const Node node = call.node(1);
       require(scene_of(call).set_variant(node, call.text_or_empty(2)));
       return call.push_self();
     }},
    {"Node:play", play},
    {"Node:stop", [](Call& call) {
       const Node node = call.node(1);
       scene_of(call).stop(node, call.number_within(2, 0, 1000, 0));
       return call.push_self();
     }},
    {"Node:set_speed", [](Call& call) {
       const Node node = call.node(1);
       scene_of(call).set_speed(node, call.number_within(2, -1000, 1000, call.number(2)));
       return call.push_self();
     }},
    {"Node:playing", [](Call& call) { return call.push(scene_of(call).playing(call.node(1))); }},
    {"Node:wait", wait_for_clip},
};
// clang-format on

}  // namespace

std::span<const Binding> scene_bindings() { return kBindings; }

}  // namespace reprise::script
