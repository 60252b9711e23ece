// assets, and sound.

#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "script/script.h"

namespace reprise::script {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

struct Shape {
  // Of four vertices that go round counter-clockwise.
  void add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    for (const std::uint32_t index : {a, b, c, a, c, d}) indices.push_back(index);
  }

  // A ring about Y, joined to the one before it, which is above or inside it.
  void add_ring(float radius, float height, Vec2 normal, bool joined = true) {
    constexpr std::uint32_t kSides = 32;
    const auto first = static_cast<std::uint32_t>(positions.size());
    for (std::uint32_t side = 0; side < kSides; ++side) {
      const float x = std::sin(kTurn * side / kSides);
      const float z = std::cos(kTurn * side / kSides);
      positions.push_back({x * radius, height, z * radius});
      normals.push_back({x * normal.x, normal.y, z * normal.x});
      const std::uint32_t next = first + (side + 1) % kSides;
      if (joined) add_quad(first + side - kSides, first + side, next, next - kSides);
    }
  }

  int push(Call& call) const {
    Asset asset{.model = value_of(make_model({.positions = positions,
                                              .normals = normals,
                                              .indices = indices,
                                              .material_name = "main"}))};
    asset.charge = call.script.stage.charge(kAssetBytes + asset.model->memory_bytes());
    return call.push(SharedAsset(std::make_shared<Asset>(std::move(asset))));
  }

  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<std::uint32_t> indices;
};

float extent(const Call& call, int index, float otherwise) {
  return call.number_within(index, 1e-6F, 1e6F, otherwise);
}

int box(Call& call) {
  const float width = extent(call, 1, 1);
  const Vec3 half = Vec3{width, extent(call, 2, width), extent(call, 3, width)} * 0.5F;
  Shape shape;
  for (const Vec3 normal :
       {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
    const Vec3 across = {normal.z, normal.x, normal.y};
    const Vec3 up = cross(normal, across);
    const auto first = static_cast<std::uint32_t>(shape.positions.size());
    for (const Vec3 corner : {-across - up, across - up, across + up, up - across}) {
      shape.positions.push_back((normal + corner) * half);
      shape.normals.push_back(normal);
    }
    shape.add_quad(first, first + 1, first + 2, first + 3);
  }
  return shape.push(call);
}

int sphere(Call& call) {
  constexpr int kRings = 16;
  const float radius = extent(call, 1, 0.5F);
  Shape shape;
  for (int ring = 0; ring <= kRings; ++ring) {
    const Vec2 normal = {std::sin(kTurn / 2 * ring / kRings), std::cos(kTurn / 2 * ring / kRings)};
    shape.add_ring(radius * normal.x, radius * normal.y, normal, ring > 0);
  }
  return shape.push(call);
}

int cylinder(Call& call) {
  const float radius = extent(call, 1, 0.5F);
  const float top = extent(call, 2, 1) / 2;
  Shape shape;
  shape.add_ring(0, top, {0, 1}, false);
  shape.add_ring(radius, top, {0, 1});
  shape.add_ring(radius, top, {1, 0}, false);
  shape.add_ring(radius, -top, {1, 0});
  shape.add_ring(radius, -top, {0, -1}, false);
  shape.add_ring(0, -top, {0, -1});
  return shape.push(call);
}

int tone(Call& call) {
  constexpr int kRate = 48000;
  const double step = kTurn * call.number_within(1, 20, 20000, call.number(1)) / kRate;
  std::vector<float> samples(
      static_cast<std::size_t>(call.number_within(2, 0.01F, 5, 0.5F) * kRate));
  // A point that turns by `step` for each sample.
  const double cosine = std::cos(step);
  const double sine = std::sin(step);
  double x = 0.5;
  double y = 0;
  double left = 1;
  const double fall = 1.0 / static_cast<double>(samples.size());
  for (float& sample : samples) {
    left -= fall;
    sample = static_cast<float>(y * left * left * left);
    y = std::exchange(x, x * cosine - y * sine) * sine + y * cosine;
  }
  Asset asset{.kind = Kind::Sound, .sound = value_of(Sound::from_samples(samples, {kRate, 1}))};
  asset.charge = call.script.stage.charge(kAssetBytes + asset.sound.memory_bytes());
  return call.push(SharedAsset(std::make_shared<Asset>(std::move(asset))));
}

int read(Call& call) {
  Script& script = Script::of(call);
  return call.push(
      read_file(script.loads.files(), call.text(1), script.vm.limit_bytes() / 2).text());
}

int list(Call& call, const std::vector<std::string>& (Model::*names)() const) {
  const Model& model = *call.asset(1, Kind::Model)->model;
  lua_newtable(call.lua);
  lua_Integer count = 0;
  for (const std::string& name : (model.*names)()) {
    call.push(std::string_view(name));
    lua_rawseti(call.lua, -2, ++count);
  }
  return 1;
}

float volume_at(const Call& call, Argument at) { return call.number_within(at, 0, 4, 1); }
float pitch_at(const Call& call, Argument at) { return call.number_within(at, 1.0F / 64, 16, 1); }
float pan_at(const Call& call, Argument at) { return call.number_within(at, -1, 1, 0); }
float fade_at(const Call& call, Argument at) { return call.number_within(at, 0, 60, 0.002F); }

int play(Call& call) {
  const SharedAsset& sound = call.asset(1, Kind::Sound);
  const PackageOptions& package = call.script.options;
  PlayOptions options;
  Argument volume = 0, pitch = 0, pan = 0, fade = 0;
  call.options(2, {{"volume", &volume},
                   {"pitch", &pitch},
                   {"pan", &pan},
                   {"loop", &options.loop},
                   {"fade", &fade}});
  options.gain = volume_at(call, volume);
  options.pitch = pitch_at(call, pitch);
  options.pan = pan_at(call, pan);
  options.fade_in = fade_at(call, fade);
  if (package.bus) options.bus = package.bus();
  return call.push(call.script.stage.play(sound, options, package.limits.voices));
}

Mixer& mixer(const Call& call) { return call.script.engine.mixer(); }
// A sound may end at any moment, so a call on a finished voice is no error.
Voice voice(const Call& call) { return call.unbox<Voice>(1, Kind::Voice); }

// clang-format off
constexpr Binding kBindings[] = {
    {"assets.model", [](Call& call) { return Script::of(call).loads.load(call, Kind::Model); }},
    {"assets.sound", [](Call& call) { return Script::of(call).loads.load(call, Kind::Sound); }},
    {"assets.image", [](Call& call) { return Script::of(call).loads.load(call, Kind::Image); }},
    {"assets.font", [](Call& call) { return Script::of(call).loads.load(call, Kind::Font); }},
    {"assets.panorama", [](Call& call) { return Script::of(call).loads.load(call, Kind::Panorama); }},
    {"assets.read", read},
    {"assets.box", box},
    {"assets.sphere", sphere},
    {"assets.cylinder", cylinder},
    {"assets.tone", tone},
    {"Model:animations", [](Call& call) { return list(call, &Model::animations); }},
    {"Model:materials", [](Call& call) { return list(call, &Model::materials); }},
    {"Model:morphs", [](Call& call) { return list(call, &Model::morphs); }},
    {"Model:variants", [](Call& call) { return list(call, &Model::variants); }},
    {"Image:size", [](Call& call) {
       const Size size = call.asset(1, Kind::Image)->image.size();
       return call.push(size.width, size.height);
     }},
    {"Sound:play", play},
    {"Sound:length", [](Call& call) { return call.push(call.asset(1, Kind::Sound)->sound.seconds()); }},
    {"Voice:playing", [](Call& call) { return call.push(mixer(call).playing(voice(call))); }},
    {"Voice:stop", [](Call& call) {
       mixer(call).stop(voice(call), fade_at(call, 2));
       return 0;
     }},
    {"Voice:set_volume", [](Call& call) {
       mixer(call).set_gain(voice(call), volume_at(call, 2), fade_at(call, 3));
       return 0;
     }},
    {"Voice:set_pitch", [](Call& call) {
       mixer(call).set_pitch(voice(call), pitch_at(call, 2));
       return 0;
     }},
    {"Voice:set_pan", [](Call& call) {
       mixer(call).set_pan(voice(call), pan_at(call, 2));
       return 0;
     }},
};
// clang-format on

}  // namespace

std::span<const Binding> asset_bindings() { return kBindings; }

}  // namespace reprise::script
