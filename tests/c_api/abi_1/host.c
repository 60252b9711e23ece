/* A host that was compiled against the first header, which is beside this file and never changes.
 * Each struct is followed by bytes that the library must neither read nor write. */
#include <stdio.h>
#include <string.h>

#include "reprise/reprise.h"

#if REPRISE_ABI_VERSION != 1
#error "this must be the first header"
#endif

enum { FENCE = 0xA5, FENCE_SIZE = 64 };
static int failures = 0;

#define CHECK(holds)                                    \
  if (!(holds)) {                                       \
    fprintf(stderr, "line %d: %s\n", __LINE__, #holds); \
    ++failures;                                         \
  }
#define FENCED(Type, name)                \
  struct {                                \
    Type value;                           \
    unsigned char fence[FENCE_SIZE];      \
  }(name);                                \
  memset(&(name), FENCE, sizeof(name));   \
  memset(&(name).value, 0, sizeof(Type)); \
  (name).value.struct_size = sizeof(Type)

static int is_intact(const unsigned char* fence) {
  for (int index = 0; index < FENCE_SIZE; ++index) {
    if (fence[index] != FENCE) return 0;
  }
  return 1;
}

static const char kTriangle[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
    "\"materials\":[{\"name\":\"Paint\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"buffers\":[{\"byteLength\":36,\"uri\":\"data:application/octet-stream;base64,"
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";

static void on_ready(void* count, reprise_view view) { *(int*)count += view == REPRISE_MAIN_VIEW; }

int main(void) {
  const reprise_view view = REPRISE_MAIN_VIEW;
  int ready = 0;
  reprise_engine engine = 0;
  FENCED(reprise_config, config);
  FENCED(reprise_surface, surface);
  FENCED(reprise_camera, camera);
  FENCED(reprise_light, light);
  FENCED(reprise_animation, animation);
  FENCED(reprise_material, material);
  FENCED(reprise_memory, memory);
  FENCED(reprise_model_info, info);
  config.value.flags = REPRISE_CONFIG_HEADLESS | REPRISE_CONFIG_MANUAL;
  config.value.arguments = "--gpu=null";
  config.value.user = &ready;
  config.value.on_ready = on_ready;
  surface.value.width = surface.value.height = 8;
  camera.value.zoom = 2;

  CHECK(reprise_create(&config.value, &engine) == REPRISE_OK)
  CHECK(reprise_attach(engine, view, &surface.value) == REPRISE_OK)
  CHECK(reprise_open_bytes(engine, view, kTriangle, sizeof kTriangle - 1, NULL, NULL) == REPRISE_OK)
  CHECK(reprise_set_camera(engine, view, &camera.value) == REPRISE_OK)
  CHECK(reprise_set_light(engine, view, &light.value) == REPRISE_OK)
  CHECK(reprise_play_animation(engine, view, NULL, &animation.value) == REPRISE_OK)
  CHECK(reprise_set_material(engine, view, "Paint", &material.value) == REPRISE_OK)
  CHECK(reprise_activate(engine) == REPRISE_OK)
  CHECK(reprise_step(engine, 0) == REPRISE_OK)
  CHECK(ready == 1)

  camera.value.zoom = 0;
  CHECK(reprise_get_camera(engine, view, &camera.value) == REPRISE_OK && camera.value.zoom == 2)
  CHECK(reprise_get_memory(engine, &memory.value) == REPRISE_OK && memory.value.models_heap > 0)
  CHECK(reprise_get_model_info(engine, view, &info.value) == REPRISE_OK &&
        info.value.materials == 1)
  CHECK(is_intact(camera.fence) && is_intact(memory.fence) && is_intact(info.fence))
  CHECK(reprise_destroy(engine) == REPRISE_OK)
  return failures != 0;
}
