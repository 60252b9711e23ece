#version 310 es
#extension GL_GOOGLE_include_directive : require
precision highp float;
precision highp int;

// A lit material that uses any of the KHR_materials extensions. It is a shader of its own so that a
// plain material's driver does not even parse this.

#include "render/shaders/surface.glsl"

layout(location = 0) out vec4 o_color;
#include "render/shaders/layers.glsl"

layout(set = 1, binding = 5) uniform mediump sampler2D layer_map_0;
layout(set = 1, binding = 6) uniform mediump sampler2D layer_map_1;
layout(set = 1, binding = 7) uniform mediump sampler2D layer_map_2;
layout(set = 1, binding = 8) uniform mediump sampler2D layer_map_3;
layout(set = 1, binding = 9) uniform mediump sampler2D layer_map_4;
layout(set = 1, binding = 10) uniform mediump sampler2D layer_map_5;
layout(set = 1, binding = 11) uniform mediump sampler2D layer_map_6;
layout(set = 1, binding = 15) uniform mediump sampler2D backdrop;

vec4 layer_texel(int unit) {
  vec2 uv = UV(unit);
  vec4 texel;
  if (unit == 5) texel = texture(layer_map_0, uv);
  else if (unit == 6) texel = texture(layer_map_1, uv);
  else if (unit == 7) texel = texture(layer_map_2, uv);
  else if (unit == 8) texel = texture(layer_map_3, uv);
  else if (unit == 9) texel = texture(layer_map_4, uv);
  else if (unit == 10) texel = texture(layer_map_5, uv);
  else texel = texture(layer_map_6, uv);
  return texel;
}

// A slot's name stands for its unit, or for 0 if the material has no such texture.
#define DECLARE(slot, path, srgb) int slot;
REPRISE_MATERIAL_LAYER_TEXTURES(DECLARE)
#define TEXEL(slot) (slot == 0 ? vec4(1.0) : layer_texel(slot))

// Those that are there take the units in order. The driver folds all of this into constants.
void assign_units() {
  uint bit = kFirstLayerMap;
  int unit = 5;
#define ASSIGN(slot, path, srgb) slot = HAS_LAYER(bit) ? unit++ : 0; bit <<= 1u;
  REPRISE_MATERIAL_LAYER_TEXTURES(ASSIGN)
}

// The surface at this pixel.
vec3 to_eye;
vec3 smooth_normal;
vec3 normal;
float n_dot_v;
float roughness;
vec3 diffuse;  // Before Fresnel takes its share.
vec3 f0;
float f90;
vec2 dielectric;    // The largest reflectance of the part that is not metal: head on, and edge on.
vec3 transmitted;   // As `diffuse`, for the light that passes through.
float blur;         // The roughness that it meets.
vec3 exit_point;
mat3 grain;         // Highlights stretch along the first axis, and the last is the normal.
float anisotropy;
vec3 sheen;
float sheen_roughness;
vec3 coat_normal;
float coat_roughness;
float coat;  // The share of the light that it reflects.

// A film's reflectance at this angle, turned back into an F0, which every lobe can then use.
vec3 filmed(vec3 base_f0, float nanometres) {
  float edge = min(fifth_power(1.0 - n_dot_v), 0.999);
  return clamp(
      (thin_film(base_f0, material.iridescence_ior, nanometres, n_dot_v) - edge) / (1.0 - edge),
      0.0, 1.0);
}

void read_base(vec3 base) {
  vec2 rough_metal = roughness_and_metalness();
  vec4 tint = TEXEL(kSpecularColor);
  if (HAS_LAYER(kGlossiness)) rough_metal.x = 1.0 - (1.0 - rough_metal.x) * tint.a;
  roughness = drawn_roughness(rough_metal.x, smooth_normal);

  float root = (material.ior - 1.0) / (material.ior + 1.0);
  float weight = material.specular * TEXEL(kSpecular).a;
  vec3 dielectric_f0 = weight * min(root * root * material.specular_color.rgb * tint.rgb, 1.0);
  vec3 metal_f0 = base;
  if (HAS_LAYER(kThinFilm)) {
    float nanometres = mix(material.iridescence_thickness_min, material.iridescence_thickness_max,
                           TEXEL(kIridescenceThickness).g);
    float strength = nanometres > 0.0 ? material.iridescence * TEXEL(kIridescence).r : 0.0;
    if (rough_metal.y < 1.0)
      dielectric_f0 = mix(dielectric_f0, filmed(dielectric_f0, nanometres), strength);
    if (rough_metal.y > 0.0) metal_f0 = mix(metal_f0, filmed(metal_f0, nanometres), strength);
    weight = mix(weight, 1.0, strength);
  }
  dielectric = vec2(largest(dielectric_f0), weight);
  diffuse = base * (1.0 - rough_metal.y);
  f0 = mix(dielectric_f0, metal_f0, rough_metal.y);
  f90 = mix(weight, 1.0, rough_metal.y);
}

void add_glass() {
  float ior = material.ior == 0.0 ? 1e3 : max(material.ior, 1.0);
  transmitted = diffuse * material.transmission * TEXEL(kTransmission).r;
  diffuse -= transmitted;
  blur = roughness * min(2.0 * ior - 2.0, 1.0);  // Nothing scatters what nothing bends.
  exit_point = v_position;
  if (HAS_LAYER(kVolume)) {
    float thickness = material.thickness * TEXEL(kThickness).g * v_scale;
    exit_point += thickness * refract(-to_eye, normal, 1.0 / ior);
    transmitted *= pow(max(material.attenuation_color.rgb, 1e-20),
                       vec3(thickness / material.attenuation_distance));
  }
}

void add_grain(mat3 axes) {
  vec3 texel = kAnisotropy == 0 ? vec3(1.0, 0.5, 1.0) : TEXEL(kAnisotropy).rgb;
  vec2 turn = vec2(cos(material.anisotropy_rotation), sin(material.anisotropy_rotation));
  vec2 along = mat2(turn.x, turn.y, -turn.y, turn.x) * (texel.xy * 2.0 - 1.0);
  vec3 across = direction_of(cross(normal, axes * vec3(along, 0.0)));
  // Without a direction, as on a mesh with no coordinates, there is no grain.
  anisotropy = material.anisotropy * texel.z * dot(across, across);
  grain = mat3(cross(across, normal), across, normal);
}

void read_surface(vec3 base, float side) {
  to_eye = direction_to_eye();
  smooth_normal = surface_normal(to_eye, side);
  mat3 axes = mat3(1.0);
  if (HAS_MAP(2) || kClearcoatNormal != 0 || HAS_LAYER(kBrushed)) {
    int unit = HAS_MAP(2) ? 2 : (kClearcoatNormal != 0 ? kClearcoatNormal : kAnisotropy);
    axes = surface_frame(smooth_normal, side, UV(unit));
  }
  normal = smooth_normal;
  if (HAS_MAP(2))
    normal = bumped_normal(axes, texture(normal_map, UV(2)).xyz, material.normal_scale);
  n_dot_v = clamp(abs(dot(normal, to_eye)), 1e-3, 1.0);

  read_base(base);
  if (HAS_LAYER(kGlass)) add_glass();
  if (HAS_LAYER(kBrushed)) add_grain(axes);
  if (HAS_LAYER(kSheen)) {
    sheen = material.sheen_color.rgb * TEXEL(kSheenColor).rgb;
    sheen_roughness = max(material.sheen_roughness * TEXEL(kSheenRoughness).a, 0.07);
  }
  if (HAS_LAYER(kCoat)) {
    coat_normal = smooth_normal;
    if (kClearcoatNormal != 0) {
      coat_normal =
          bumped_normal(axes, TEXEL(kClearcoatNormal).xyz, material.clearcoat_normal_scale);
    }
    coat_roughness =
        drawn_roughness(material.clearcoat_roughness * TEXEL(kClearcoatRoughness).g, smooth_normal);
    float cosine = min(abs(dot(coat_normal, to_eye)), 1.0);
    coat = material.clearcoat * TEXEL(kClearcoat).r * mix(0.04, 1.0, fifth_power(1.0 - cosine));
  }
}

// The sums of the light that each layer sends to the eye, before those above it dim it.
vec3 base_light;
vec3 sheen_light;
vec3 coat_light;

// Returns the share of the light that enters the surface.
float add_environment() {
  vec3 bent = normal;
  if (HAS_LAYER(kBrushed)) {
    float rest = 1.0 - anisotropy * (1.0 - roughness);
    vec3 in_groove = direction_of(to_eye - grain[1] * dot(to_eye, grain[1]));
    bent = direction_of(mix(in_groove, normal, rest * rest * rest * rest));
  }
  float strength = ambient_strength();
  float entering =
      1.0 - min(specular_albedo(dielectric.xxx, dielectric.y, n_dot_v, roughness).x, 1.0);
  vec3 matte = strength * environment_diffuse(normal);
  base_light = entering * diffuse * matte +
               strength * specular_albedo(f0, f90, n_dot_v, roughness) *
                   environment(lobe_direction(to_eye, bent, roughness), roughness);
  if (HAS_LAYER(kSheen)) sheen_light = sheen_albedo(n_dot_v, sheen_roughness) * matte;
  if (HAS_LAYER(kCoat)) {
    coat_light =
        strength * environment(lobe_direction(to_eye, coat_normal, coat_roughness), coat_roughness);
  }
  return entering;
}

void add_light(vec3 to_light, vec3 color) {
  vec3 halfway = direction_of(to_light + to_eye);
  float signed_n_dot_l = dot(normal, to_light);
  float n_dot_l = clamp(signed_n_dot_l, 0.0, 1.0);
  float n_dot_h = dot(normal, halfway);
  float alpha = roughness * roughness;
  float lobe = specular_lobe(n_dot_h, n_dot_l, n_dot_v, alpha);
  if (HAS_LAYER(kBrushed) && anisotropy > 0.0) {
    lobe = brushed_lobe(halfway * grain, vec3((to_light * grain).xy, n_dot_l),
                        vec3((to_eye * grain).xy, n_dot_v),
                        vec2(mix(alpha, 1.0, anisotropy * anisotropy), alpha));
  }
  float edge = fifth_power(1.0 - clamp(dot(to_eye, halfway), 0.0, 1.0));
  base_light +=
      color * n_dot_l *
      (diffuse * (1.0 - mix(dielectric.x, dielectric.y, edge)) + lobe * mix(f0, vec3(f90), edge));

  if (HAS_LAYER(kGlass)) {
    // A light behind the surface shines through as its mirror image would be reflected.
    float behind = clamp(-signed_n_dot_l, 0.0, 1.0);
    vec3 mirrored = direction_of(to_light + 2.0 * behind * normal + to_eye);
    float reflected =
        mix(dielectric.x, dielectric.y, fifth_power(1.0 - clamp(dot(to_eye, mirrored), 0.0, 1.0)));
    base_light += color * transmitted * behind * (1.0 - reflected) *
                  specular_lobe(dot(normal, mirrored), behind, n_dot_v, max(blur * blur, 0.002));
  }
  if (HAS_LAYER(kSheen)) {
    sheen_light +=
        color * n_dot_l * sheen_lobe(n_dot_h, n_dot_l, n_dot_v, sheen_roughness * sheen_roughness);
  }
  if (HAS_LAYER(kCoat)) {
    float cosine = clamp(dot(coat_normal, to_light), 0.0, 1.0);
    coat_light +=
        color * cosine *
        specular_lobe(dot(coat_normal, halfway), cosine, max(abs(dot(coat_normal, to_eye)), 1e-3),
                      coat_roughness * coat_roughness);
  }
}

// What lies behind glass, premultiplied. Four samples hide a blurred level's texels.
vec4 behind_glass() {
  vec4 clip = frame.view_projection * vec4(exit_point, 1.0);
  vec2 uv = clip.xy / max(clip.w, 1e-20) * 0.5 + 0.5;
  vec2 size = vec2(textureSize(backdrop, 0));
  float level = log2(min(size.x, size.y)) * max(blur - 0.045, 0.0) / 0.955;
  vec2 reach = 0.5 * (exp2(level) - 1.0) / size;
  return 0.25 * (textureLod(backdrop, uv + reach * vec2(1.0, 0.5), level) +
                 textureLod(backdrop, uv - reach * vec2(1.0, 0.5), level) +
                 textureLod(backdrop, uv + reach * vec2(-0.5, 1.0), level) +
                 textureLod(backdrop, uv - reach * vec2(-0.5, 1.0), level));
}

void main() {
  basics = frame.basics;
  assign_units();
  vec4 base = base_color();
  read_surface(base.rgb, gl_FrontFacing ? 1.0 : -1.0);
  float entering = add_environment();
  float lone = lone_shadow(v_position, smooth_normal);
  for (int i = 0; i < LIGHT_COUNT; ++i) {
    vec3 color;
    vec4 reach = reach_of_light(i, v_position, color);
    if (HAS(kShadow)) reach.w *= shadow_of_light(i, lone, v_position, smooth_normal);
    add_light(reach.xyz, color * reach.w);
  }

  float under_sheen = 1.0;
  if (HAS_LAYER(kSheen)) under_sheen -= largest(sheen) * sheen_albedo(n_dot_v, sheen_roughness);
  vec3 light = base_light * under_sheen + emission();
  if (HAS_LAYER(kSheen)) light += sheen * sheen_light;
  if (HAS_LAYER(kCoat)) light = mix(light, coat_light, coat);

  vec3 color;
  float opacity = 1.0;
  if (HAS_LAYER(kGlass)) {
    vec3 passing = transmitted * entering * under_sheen;
    if (HAS_LAYER(kCoat)) passing *= 1.0 - coat;
    vec4 behind = behind_glass();
    // Where the view itself is see-through, one alpha cannot tint. The tint is added instead, which
    // is exact over white.
    vec3 open = clamp(passing, 0.0, 1.0) * (1.0 - behind.a);
    float clear = min(open.r, min(open.g, open.b));
    color = from_light(light + passing * behind.rgb) + (open - clear);
    opacity = clamp(max(1.0 - clear, largest(color)), 1e-4, 1.0);
    color /= opacity;
    if (!HOLDS_RADIANCE) color = min(color, 1.0);
  } else {
    color = from_light(light);
  }
  o_color = to_target(fogged(color), opacity * coverage(base.a));
}
