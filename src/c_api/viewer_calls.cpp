// The C API's calls on what surrounds the viewer's models.

#include "c_api/description.h"

using namespace reprise;
using namespace reprise::c_api;

reprise_result reprise_set_background(reprise_engine engine, reprise_view view, uint32_t color) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    description.environment.background = color_of(color);
    return {};
  });
}

reprise_result reprise_set_light(reprise_engine engine, reprise_view view,
                                 const reprise_light* light) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    const Result<reprise_light> given = light == nullptr
                                            ? reprise_light{.ambient = Environment{}.intensity}
                                            : read_struct(light, "light");
    if (!given) return given.error();
    const auto [x, y, z] = given->direction;
    if (!finite({x, y, z, given->lux, given->ambient, given->exposure})) {
      return invalid("light: every number must be finite");
    }
    if (given->lux < 0 || given->ambient < 0 || given->exposure < 0) {
      return invalid("light: lux, ambient or exposure is negative");
    }
    description.light = {{x, y, z},
                         {.color = srgb(given->color & 0xFFFFFFU),
                          .intensity = given->lux,
                          .casts_shadow = given->casts_shadow != 0}};
    description.environment.intensity = given->ambient;
    description.environment.exposure = or_default(given->exposure, Environment{}.exposure);
    return {};
  });
}

reprise_result reprise_set_scenery(reprise_engine engine, reprise_view view,
                                   const reprise_scenery* scenery) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    const Result<reprise_scenery> given = read_optional(scenery, "scenery");
    if (!given) return given.error();
    if (!finite({given->rotation_degrees, given->ground_shadow, given->fog_density,
                 given->fog_start})) {
      return invalid("scenery: every number must be finite");
    }
    if (given->ground_shadow < 0 || given->ground_shadow > 1)
      return invalid("scenery: ground_shadow is from 0 to 1");
    if (given->fog_density < 0 || given->fog_start < 0)
      return invalid("scenery: fog_density or fog_start is negative");
    if (given->flags > (REPRISE_SCENERY_SKY | REPRISE_SCENERY_NO_SHADOWS)) {
      return unknown_flag("scenery");
    }
    Environment& environment = description.environment;
    environment.sky = (given->flags & REPRISE_SCENERY_SKY) != 0;
    environment.shadows = (given->flags & REPRISE_SCENERY_NO_SHADOWS) == 0;
    environment.rotation = given->rotation_degrees * kRadiansPerDegree;
    environment.ground_shadow = given->ground_shadow;
    environment.fog = {color_of(given->fog_color), given->fog_density, given->fog_start};
    return {};
  });
}
