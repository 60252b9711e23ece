/* A host in C99. It shows a model off screen, leaves, comes back, and saves what it then sees:
 *   c_host MODEL.glb CACHE_DIR PICTURE.pam */
#include <pthread.h>
#include <stdio.h>

#include "reprise/reprise.h"

/* Callbacks come on the engine's thread. An app would post them to its own loop; this one waits. */
enum { READY = 1, DORMANT = 2, SAVED = 4, FAILED = 8 };
typedef struct {
  pthread_mutex_t mutex;
  pthread_cond_t changed;
  int news;
  const char* picture_path;
} Host;

static void tell(Host* host, int news) {
  pthread_mutex_lock(&host->mutex);
  host->news |= news;
  pthread_cond_signal(&host->changed);
  pthread_mutex_unlock(&host->mutex);
}

static int await(Host* host, int news) {
  pthread_mutex_lock(&host->mutex);
  while ((host->news & (news | FAILED)) == 0) pthread_cond_wait(&host->changed, &host->mutex);
  const int succeeded = (host->news & FAILED) == 0;
  host->news = 0;
  pthread_mutex_unlock(&host->mutex);
  return succeeded;
}

static void on_state(void* user, reprise_state state) {
  if (state == REPRISE_STATE_DORMANT) tell(user, DORMANT);
}

static void on_ready(void* user, reprise_view view) {
  (void)view;
  tell(user, READY);
}

/* The engine's log has already put the message on standard error. */
static void on_result(void* user, reprise_view view, reprise_result result, const char* message) {
  (void)view;
  (void)message;
  if (result != REPRISE_OK) tell(user, FAILED);
}

static int write_pam(const char* path, const reprise_bitmap* bitmap) {
  FILE* file = fopen(path, "wb");
  if (file == NULL) return 0;
  const size_t pixels = (size_t)bitmap->width * (size_t)bitmap->height;
  fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
          (int)bitmap->width, (int)bitmap->height);
  const int whole = fwrite(bitmap->rgba, 4, pixels, file) == pixels;
  return fclose(file) == 0 && whole;
}

static void on_captured(void* user, reprise_result result, const char* message,
                        const reprise_bitmap* bitmap) {
  Host* host = user;
  const int saved = result == REPRISE_OK && write_pam(host->picture_path, bitmap);
  if (result != REPRISE_OK) fprintf(stderr, "c_host: %s\n", message);
  if (result == REPRISE_OK && !saved) perror(host->picture_path);
  tell(host, saved ? SAVED : FAILED);
}

static int ok(reprise_result result) {
  if (result != REPRISE_OK) fprintf(stderr, "c_host: %s\n", reprise_last_error());
  return result == REPRISE_OK;
}

static void print_memory(reprise_engine engine, const char* when) {
  reprise_memory memory = {.struct_size = sizeof memory};
  reprise_get_memory(engine, &memory);
  const uint64_t gpu = memory.gpu_textures + memory.gpu_buffers + memory.gpu_targets;
  printf("%s: %llu KiB on the GPU\n", when, (unsigned long long)gpu / 1024);
}

static int visit_twice(Host* host, reprise_engine engine, const char* model) {
  const reprise_surface surface = {.struct_size = sizeof surface, .width = 256, .height = 256};
  const reprise_camera camera = {.struct_size = sizeof camera, .yaw_degrees = 40};
  if (!ok(reprise_attach(engine, REPRISE_MAIN_VIEW, &surface)) ||
      !ok(reprise_open_file(engine, REPRISE_MAIN_VIEW, model)) ||
      !ok(reprise_set_camera(engine, REPRISE_MAIN_VIEW, &camera)) ||
      !ok(reprise_activate(engine)) || !await(host, READY)) {
    return 0;
  }
  print_memory(engine, "active");

  if (!ok(reprise_quit(engine)) || !await(host, DORMANT)) return 0;
  print_memory(engine, "dormant");

  if (!ok(reprise_reenter(engine)) || !await(host, READY)) return 0;
  print_memory(engine, "back");
  return ok(reprise_capture(engine, REPRISE_MAIN_VIEW, 0, 0, on_captured, host)) &&
         await(host, SAVED);
}

int main(int argc, char** argv) {
  if (argc != 4) {
    fprintf(stderr, "usage: c_host MODEL.glb CACHE_DIR PICTURE.pam\n");
    return 2;
  }
  Host host = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, argv[3]};

  const reprise_config config = {.struct_size = sizeof config,
                                 .flags = REPRISE_CONFIG_HEADLESS,
                                 .cache_dir = argv[2],
                                 .user = &host,
                                 .on_state = on_state,
                                 .on_error = on_result,
                                 .on_opened = on_result,
                                 .on_ready = on_ready};
  reprise_engine engine = 0;
  if (!ok(reprise_create(&config, &engine))) return 2;

  const int succeeded = visit_twice(&host, engine, argv[1]);
  reprise_destroy(engine);
  return succeeded ? 0 : 2;
}
