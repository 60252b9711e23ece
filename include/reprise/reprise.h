/* The C API, for an app that embeds the engine. docs/embedding.md gives every call's result in
 * every state.
 *
 * Any thread may call, also from inside a callback. Calls return at once and report completion by
 * callback; only reprise_detach, reprise_remove_view, reprise_destroy and reprise_step wait. A call
 * that returns an error has changed nothing. Strings are UTF-8, and arguments are copied.
 *
 * The ABI only grows. Values never change, and structs gain fields at their end. Zero a struct, and
 * set struct_size to its sizeof: zero then selects each default. */
#ifndef REPRISE_REPRISE_H
#define REPRISE_REPRISE_H

#include <stddef.h>
#include <stdint.h>

#include "reprise/export.h"

#ifdef __cplusplus
extern "C" {
#endif

#define REPRISE_ABI_VERSION 2
/* The library's, which may be later than this header's. */
REPRISE_API uint32_t reprise_abi_version(void);

/* Neither is ever reused, so a call with an old one is an error and no more. Zero is none. */
typedef uint64_t reprise_engine;
typedef uint32_t reprise_view;
#define REPRISE_MAIN_VIEW 1u
/* Names one reprise_open, in each event that follows from it. Never reused within an engine. */
typedef uint64_t reprise_request;

typedef int32_t reprise_result;
enum {
  REPRISE_OK = 0,
  REPRISE_INVALID_ARGUMENT = 1,
  REPRISE_WRONG_STATE = 2,
  REPRISE_NOT_FOUND = 3,
  REPRISE_BAD_DATA = 4,
  REPRISE_UNSUPPORTED = 5,
  REPRISE_TOO_LARGE = 6,
  REPRISE_FULL = 7,
  REPRISE_IO = 8,
  REPRISE_DEVICE = 9,
  REPRISE_CANCELLED = 10,
  REPRISE_DENIED = 11
};
/* The cause of the calling thread's last failed call, until its next one. */
REPRISE_API const char* reprise_last_error(void);

/* Lifecycle */

typedef int32_t reprise_state;
enum {
  REPRISE_STATE_CREATED = 0,
  REPRISE_STATE_ACTIVE = 1,   /* Ticks, draws and plays. */
  REPRISE_STATE_INACTIVE = 2, /* Paused, or with no visible surface: loaded, and asleep. */
  REPRISE_STATE_DORMANT = 3,  /* Has quit, and holds next to nothing. */
  REPRISE_STATE_DESTROYED = 4
};

enum { REPRISE_LOG_INFO = 0, REPRISE_LOG_WARNING = 1, REPRISE_LOG_ERROR = 2 };

enum {
  REPRISE_CONFIG_HEADLESS = 1, /* Needs no display and no sound card, and draws off screen only. */
  REPRISE_CONFIG_MANUAL = 2    /* Everything, callbacks too, happens inside reprise_step. */
};

/* Later versions add types, so ignore those that you do not know. */
enum {
  REPRISE_EVENT_PROGRESS = 1, /* `fraction` of the load of `request` is done. */
  REPRISE_EVENT_OPENED = 2,   /* `request` has loaded, has failed, or was overtaken. */
  /* The first frame since activate, resume, reenter, attach, resize, redraw or open, whatever it
   * shows: the surface is no longer blank. */
  REPRISE_EVENT_FRAME = 3,
  /* The first such frame with no load under way. It shows the model of `request`. `result` is
   * REPRISE_OK if that is the one asked for last, and otherwise how that one's load failed. */
  REPRISE_EVENT_READY = 4,
  /* `message` tells of a part of the model that is not shown. These come just before OPENED. */
  REPRISE_EVENT_WARNING = 5,
  /* The animation that `message` names has played to its end, or has come round. Only those that
   * the host has asked for tell this. */
  REPRISE_EVENT_ANIMATION_ENDED = 6,
  REPRISE_EVENT_ANIMATION_LOOPED = 7,
  REPRISE_EVENT_SOUND_ENDED = 8,
  /* In the frame just presented, the anchor that `message` names has another place or visibility.
   */
  REPRISE_EVENT_ANCHOR = 9,
  /* Just before an on_error, for a host that keeps its own copy of the settings: the one with the
   * name or the path in `message` has not taken effect, and the one before it holds. */
  REPRISE_EVENT_REFUSED = 10,
  /* The view's package has sent `message`, which has `size` bytes. on_message gets it too. */
  REPRISE_EVENT_PACKAGE_MESSAGE = 11,
  /* The package of `request` does not run. If it has quit by itself, `result` is REPRISE_OK.
   * Otherwise a script has failed or passed a limit, and OPENED or on_error follows. */
  REPRISE_EVENT_PACKAGE_ENDED = 12,
  /* It has begun to play sounds, or plays none any more: the time to hold the audio focus. */
  REPRISE_EVENT_PACKAGE_SOUNDING = 13,
  REPRISE_EVENT_PACKAGE_SILENT = 14
};
typedef struct reprise_event {
  uint32_t struct_size;
  int32_t type;
  reprise_request request;
  reprise_view view;
  reprise_result result;
  float fraction;
  uint32_t visible;    /* Of an anchor, as are x and y, in pixels from the view's top left. */
  const char* message; /* A warning, the cause of a failed load, or a name; otherwise empty. */
  float x;
  float y;
  uint32_t size;    /* Of `message`, in bytes. */
  uint32_t line;    /* Where a script has failed, or zero. */
  const char* file; /* Inside its package, or empty, as may be the next. */
  const char* traceback;
} reprise_event;

/* A reprise::App; see reprise/embedded_app.h. */
typedef struct reprise_app reprise_app;

/* Each field is optional. Callbacks come one at a time and in order, on the engine's event thread,
 * and should return soon. What they are given is valid until they return. */
typedef struct reprise_config {
  uint32_t struct_size;
  uint32_t flags;
  const char* cache_dir;  /* Makes reenter fast. The engine may delete what it puts there. */
  const char* data_dir;   /* For a game's save slots. */
  const char* assets_dir; /* Holds the assets, unless there is an asset manager. */
  void* asset_manager;    /* An AAssetManager, which must outlive the engine. */
  const char* arguments;  /* Settings, as in "--gpu=vulkan --threads=single". */
  /* Makes the host's own game, once, in place of the built-in viewer. */
  reprise_app* (*create_app)(void* user);

  void* user;
  /* That state has been fully reached. REPRISE_STATE_DESTROYED is the last callback of all. */
  void (*on_state)(void* user, reprise_state state);
  /* A name that a model lacks, or an environment that failed to load. With view 0: a failed start,
   * a GPU that cannot draw, or messages that never reached a game (REPRISE_CANCELLED). */
  void (*on_error)(void* user, reprise_view view, reprise_result code, const char* message);
  void (*on_message)(void* user, const char* text, size_t size);
  void (*on_progress)(void* user, reprise_view view, float fraction);
  /* A model has loaded, has failed, or was overtaken (REPRISE_CANCELLED). */
  void (*on_opened)(void* user, reprise_view view, reprise_result result, const char* message);
  /* When REPRISE_EVENT_READY comes, and so also after a load that failed. */
  void (*on_ready)(void* user, reprise_view view);
  /* On any thread, also several at once. By default lines go to logcat or standard error. */
  void (*on_log)(void* user, int32_t level, const char* line);
  /* Since ABI 2. What on_progress, on_opened and on_ready tell, with the request that it is of. */
  void (*on_event)(void* user, const reprise_event* event);
} reprise_config;

REPRISE_API reprise_result reprise_create(const reprise_config* config, reprise_engine* engine);
/* Starts the game. With no surface, this preloads its models. */
REPRISE_API reprise_result reprise_activate(reprise_engine engine);
REPRISE_API reprise_result reprise_pause(reprise_engine engine);
REPRISE_API reprise_result reprise_resume(reprise_engine engine);
/* Gives back the GPU device, the models and the threads. Views, surfaces and settings stay. */
REPRISE_API reprise_result reprise_quit(reprise_engine engine);
REPRISE_API reprise_result reprise_reenter(reprise_engine engine);
/* Waits until no thread and no callback is left, except when called from one of them. */
REPRISE_API reprise_result reprise_destroy(reprise_engine engine);
/* Returns at once. Keep `user` and the surfaces until REPRISE_STATE_DESTROYED. */
REPRISE_API reprise_result reprise_destroy_async(reprise_engine engine);
/* The last state that was fully reached. */
REPRISE_API reprise_state reprise_get_state(reprise_engine engine);
/* With REPRISE_CONFIG_MANUAL: handles what is pending and, if active, ticks and draws one frame. */
REPRISE_API reprise_result reprise_step(reprise_engine engine, float seconds);

/* The game gets it once and in order, unless the call fails or on_error says otherwise. At most
 * 1 MiB, of any bytes. In the viewer, every view's package gets it. */
REPRISE_API reprise_result reprise_send_message(reprise_engine engine, const char* text,
                                                size_t size);
/* Since ABI 2. The same, for the package that this view was asked for last, and no other. It waits
 * while that loads. */
REPRISE_API reprise_result reprise_send_to_package(reprise_engine engine, reprise_view view,
                                                   const char* text, size_t size);
/* Since ABI 2. For a host whose own queue is full: until it is called with 0, the game's
 * send_message fails. Messages that were accepted before still come. */
REPRISE_API reprise_result reprise_refuse_messages(reprise_engine engine, int32_t refuse);
/* Takes the levels of Android's onTrimMemory. */
REPRISE_API reprise_result reprise_trim_memory(reprise_engine engine, int32_t level);

enum {
  REPRISE_AUDIO_GAIN = 0,
  REPRISE_AUDIO_LOSS = 1,
  REPRISE_AUDIO_TRANSIENT = 2,
  REPRISE_AUDIO_DUCK = 3
};
REPRISE_API reprise_result reprise_set_audio_focus(reprise_engine engine, int32_t focus);

/* In bytes. */
typedef struct reprise_memory {
  uint32_t struct_size;
  uint32_t reserved;
  uint64_t gpu_textures;
  uint64_t gpu_buffers;
  uint64_t gpu_targets;
  uint64_t models_heap;
  uint64_t models_mapped; /* Backed by files, so the system can take it back. */
  uint64_t sounds;
} reprise_memory;
REPRISE_API reprise_result reprise_get_memory(reprise_engine engine, reprise_memory* memory);

/* Views. Each has its own model and camera, and all share the engine's device and threads. */

REPRISE_API reprise_result reprise_add_view(reprise_engine engine, reprise_view* view);
/* Detaches first. The main view cannot be removed. */
REPRISE_API reprise_result reprise_remove_view(reprise_engine engine, reprise_view view);
/* A hidden view keeps its surface and its model, but neither animates nor draws. */
REPRISE_API reprise_result reprise_set_visible(reprise_engine engine, reprise_view view,
                                               int32_t visible);

#define REPRISE_MAX_SIDE 8192

typedef struct reprise_surface {
  uint32_t struct_size;
  int32_t width; /* In pixels, from 1 to REPRISE_MAX_SIDE. */
  int32_t height;
  float density; /* Pixels for each density-independent pixel; by default 1. */
  void* window;  /* An ANativeWindow, or an X11 window's id. Null draws off screen. */
} reprise_surface;
REPRISE_API reprise_result reprise_attach(reprise_engine engine, reprise_view view,
                                          const reprise_surface* surface);
REPRISE_API reprise_result reprise_resize(reprise_engine engine, reprise_view view, int32_t width,
                                          int32_t height);
/* Draws one more frame, also while paused, for a window that has lost its picture. */
REPRISE_API reprise_result reprise_redraw(reprise_engine engine, reprise_view view);
/* Waits at most 400 ms, and never for game code. The window may then be destroyed. */
REPRISE_API reprise_result reprise_detach(reprise_engine engine, reprise_view view);
/* Since ABI 2. Returns at once, and no later call waits for this window. Keep it until `released`
 * comes: once, as the config's callbacks do, unless this call fails. */
REPRISE_API reprise_result reprise_detach_async(reprise_engine engine, reprise_view view,
                                                void (*released)(void* user), void* user);

enum {
  REPRISE_PHASE_DOWN = 0,
  REPRISE_PHASE_MOVE = 1,
  REPRISE_PHASE_UP = 2,
  REPRISE_PHASE_CANCEL = 3
};
/* In pixels from the view's top left corner. */
REPRISE_API reprise_result reprise_send_touch(reprise_engine engine, reprise_view view,
                                              int32_t phase, int32_t id, float x, float y);
/* Takes Android's key codes on every platform. REPRISE_PHASE_MOVE is a repeat. */
REPRISE_API reprise_result reprise_send_key(reprise_engine engine, reprise_view view, int32_t phase,
                                            int32_t code);

/* Models: .gltf and .glb files. One that fails to load leaves the old one in place, and is tried
 * again at each reenter. Since ABI 2, a view of the viewer also opens a Lua package in place of its
 * own model: a folder or a ZIP with a main.lua. See docs/lua.md. */

enum {
  REPRISE_SOURCE_FILE = 0,
  REPRISE_SOURCE_ASSET = 1,
  REPRISE_SOURCE_BYTES = 2,
  REPRISE_SOURCE_PIXELS = 3 /* Only for a texture: the bytes are as in a reprise_bitmap. */
};
typedef struct reprise_source {
  uint32_t struct_size;
  int32_t kind;
  const char* path; /* Of a file or an asset. */
  /* A file may refer to those in this folder, which must hold it; by default, in its own. */
  const char* root;
  /* These four are as for reprise_open_bytes. */
  const void* bytes;
  size_t size;
  void (*release)(void* user);
  void* user;
  int32_t width; /* Of pixels. */
  int32_t height;
  /* Whose saves a package has: give each version of it the same, and no other package. By default
   * its path serves, and a package in bytes has no saves. */
  const char* package_id;
  /* A package's saved state belongs to its view. With a key, it passes to the next view of this
   * engine that opens that package with that key. */
  const char* state_key;
} reprise_source;
/* Since ABI 2. `request` may be null. It is set before any event can name it, and to zero on
 * failure. The three calls after this one are short for it. */
REPRISE_API reprise_result reprise_open(reprise_engine engine, reprise_view view,
                                        const reprise_source* source, reprise_request* request);
REPRISE_API reprise_result reprise_open_file(reprise_engine engine, reprise_view view,
                                             const char* path);
REPRISE_API reprise_result reprise_open_asset(reprise_engine engine, reprise_view view,
                                              const char* path);
/* The model must refer to no other file. With a null `release` the bytes are copied. Otherwise they
 * are borrowed until it is called: once, on the event thread or inside this call, and also if this
 * call fails. Lend a large model, since the copy takes the caller's time. */
REPRISE_API reprise_result reprise_open_bytes(reprise_engine engine, reprise_view view,
                                              const void* bytes, size_t size,
                                              void (*release)(void* user), void* user);
REPRISE_API reprise_result reprise_close_map(reprise_engine engine, reprise_view view);

/* Unless the call fails, a `done` callback below comes exactly once, as those of the config do. */

/* 8-bit sRGB with premultiplied alpha, top row first, with no padding. */
typedef struct reprise_bitmap {
  uint32_t struct_size;
  uint32_t reserved;
  int32_t width;
  int32_t height;
  const uint8_t* rgba;
#if UINTPTR_MAX == UINT32_MAX
  uint32_t padding;
#endif
  /* Since ABI 2. Whose model it shows: after a failed load, that is the old one. */
  reprise_request request;
} reprise_bitmap;
/* `bitmap` is null on failure. */
typedef void (*reprise_captured)(void* user, reprise_result result, const char* message,
                                 const reprise_bitmap* bitmap);
/* Draws the view once its model has loaded, also while paused or with no surface. 0 x 0 is the
 * view's own size. It has the settings of the moment when it is drawn. If another model has taken
 * the place of the one that was asked for at this call, the result is REPRISE_CANCELLED. */
REPRISE_API reprise_result reprise_capture(reprise_engine engine, reprise_view view, int32_t width,
                                           int32_t height, reprise_captured done, void* user);

typedef struct reprise_hit {
  uint32_t struct_size;
  uint32_t reserved;
  float distance;
  float position[3];
  const char* node;
  const char* material;
} reprise_hit;
/* `hit` is null if nothing is there, or after on_error if a mesh could not be read. */
typedef void (*reprise_picked)(void* user, const reprise_hit* hit);
REPRISE_API reprise_result reprise_pick(reprise_engine engine, reprise_view view, float x, float y,
                                        reprise_picked done, void* user);

/* The built-in viewer. What is set holds across quit and reenter. Colours are sRGB, as 0xAARRGGBB.
 * With the host's own game these calls return REPRISE_UNSUPPORTED. */

/* Alpha below 0xFF shows what is behind the surface. */
REPRISE_API reprise_result reprise_set_background(reprise_engine engine, reprise_view view,
                                                  uint32_t color);

typedef struct reprise_camera {
  uint32_t struct_size;
  float yaw_degrees;   /* Zero is in front of the model, on +Z; positive goes towards +X. */
  float pitch_degrees; /* From -90 to 90; positive looks from above. */
  float zoom;          /* 2 is half as far away; by default 1. */
  /* Above zero, the camera is this far from `target`. By default it frames the model. */
  float distance;
  float target[3];
  float fov_degrees;     /* Vertical, and only with a distance; by default 40. */
  uint32_t model_camera; /* From 1: the model's own camera of that number, if it has one. */
  float pan[3];          /* Since ABI 2. Added to the point that it looks at. */
} reprise_camera;
/* Touches then orbit and pinch from there, until the next model. Null selects the defaults. */
REPRISE_API reprise_result reprise_set_camera(reprise_engine engine, reprise_view view,
                                              const reprise_camera* camera);
/* As touches have left it. */
REPRISE_API reprise_result reprise_get_camera(reprise_engine engine, reprise_view view,
                                              reprise_camera* camera);

/* Since ABI 2. As reprise_set_camera, but it eases there in so many seconds. */
REPRISE_API reprise_result reprise_move_camera(reprise_engine engine, reprise_view view,
                                               const reprise_camera* camera, float seconds);
/* Since ABI 2. Pans and zooms until that node fills the view. The angles stay. */
REPRISE_API reprise_result reprise_focus_part(reprise_engine engine, reprise_view view,
                                              const char* name, float seconds);

enum {
  REPRISE_CONTROLS_LIMIT_YAW = 1,
  REPRISE_CONTROLS_LIMIT_PITCH = 2,
  REPRISE_CONTROLS_LIMIT_ZOOM = 4,
  REPRISE_CONTROLS_INERTIA = 8, /* The camera coasts after a flick. */
  REPRISE_CONTROLS_PAN = 16     /* Two fingers also pan. */
};
typedef struct reprise_controls {
  uint32_t struct_size;
  uint32_t flags;
  /* The least and the most, each only with its flag. They also hold for the host's own calls. */
  float yaw_degrees[2];
  float pitch_degrees[2];
  float zoom[2];
  float auto_rotate; /* Degrees a second, until the next touch. It turns back at a limit. */
} reprise_controls;
/* Since ABI 2. Null selects the defaults. */
REPRISE_API reprise_result reprise_set_controls(reprise_engine engine, reprise_view view,
                                                const reprise_controls* controls);

/* Zero is a value here, except in `exposure`. */
typedef struct reprise_light {
  uint32_t struct_size;
  /* In which it shines. All zero keeps the default light, and ignores the next two fields. */
  float direction[3];
  uint32_t color;
  float lux;             /* About 3 lights a model well. */
  float ambient;         /* Of the environment; 1 is usual. */
  float exposure;        /* By default 1. */
  uint32_t casts_shadow; /* Since ABI 2. Only with a direction. */
} reprise_light;
/* Null goes back to the default lighting. */
REPRISE_API reprise_result reprise_set_light(reprise_engine engine, reprise_view view,
                                             const reprise_light* light);

/* Since ABI 2. Lights the view by a Radiance .hdr panorama, in place of the
 * built-in environment and the default light. Null goes back to those. The old one stays until it
 * has loaded, and REPRISE_EVENT_READY and captures wait for that. A failure goes to on_error. */
REPRISE_API reprise_result reprise_open_environment(reprise_engine engine, reprise_view view,
                                                    const reprise_source* source);

enum {
  REPRISE_SCENERY_SKY = 1,       /* Shows the environment in place of the background. */
  REPRISE_SCENERY_NO_SHADOWS = 2 /* Neither those of lights, nor that on the ground. */
};
typedef struct reprise_scenery {
  uint32_t struct_size;
  uint32_t flags;
  float rotation_degrees; /* Of the environment, about +Y. */
  float ground_shadow;    /* How dark a soft shadow under the model is, from 0 to 1. */
  uint32_t fog_color;     /* Its alpha is the most that fog may hide. */
  float fog_density;      /* Past fog_start, each metre hides this share of what is left. */
  float fog_start;
} reprise_scenery;
/* Since ABI 2. Null selects the defaults. */
REPRISE_API reprise_result reprise_set_scenery(reprise_engine engine, reprise_view view,
                                               const reprise_scenery* scenery);

enum { REPRISE_SOUND_LOOP = 1 };
typedef struct reprise_sound {
  uint32_t struct_size;
  uint32_t flags;
  float gain; /* Linear; by default 1. */
  float start_seconds;
  const char*
      morph; /* Of the view's own model, whose weight then follows the level. May be null. */
} reprise_sound;
/* Since ABI 2. Plays a file in place of the view's last, while the view is shown. A null source
 * stops it, and null options play it once. A failure goes to on_error. Unless another call
 * overtakes it, REPRISE_EVENT_SOUND_ENDED follows its end or its failure. `request` is as for
 * reprise_open. */
REPRISE_API reprise_result reprise_play_sound(reprise_engine engine, reprise_view view,
                                              const reprise_source* source,
                                              const reprise_sound* options,
                                              reprise_request* request);

/* Several models in a view, since ABI 2. */

enum {
  REPRISE_PLACE_FREE = 0,
  REPRISE_PLACE_HUNG = 1,  /* On a node of the view's own model, and relative to that. */
  REPRISE_PLACE_WORN = 2,  /* Its skin follows that model's joints of the same names. */
  REPRISE_PLACE_UNSEEN = 3 /* It is there for its animations. */
};
typedef struct reprise_placement {
  uint32_t struct_size;
  int32_t kind;
  float position[3];
  float rotation[4]; /* A quaternion: x, y, z, w. By default none. */
  float scale[3];    /* By default 1. */
  const char* joint; /* For REPRISE_PLACE_HUNG. */
} reprise_placement;
/* Makes room for one more model; a null placement is the origin. `model` then stands for a view in
 * the calls that open and close a model, in all from reprise_place_model on, and in their events.
 */
REPRISE_API reprise_result reprise_add_model(reprise_engine engine, reprise_view view,
                                             const reprise_placement* placement,
                                             reprise_view* model);
REPRISE_API reprise_result reprise_remove_model(reprise_engine engine, reprise_view model);
/* It holds for later models too. A view's own model can only be REPRISE_PLACE_FREE. */
REPRISE_API reprise_result reprise_place_model(reprise_engine engine, reprise_view model,
                                               const reprise_placement* placement);

/* The calls from here on are for the model that was asked for last, and may come while it loads. A
 * name that it lacks is reported to on_error. */

enum {
  REPRISE_PLAY_ONCE = 1,   /* Then holds the last pose. */
  REPRISE_PLAY_STILL = 2,  /* Holds the pose at start_seconds. */
  REPRISE_PLAY_RESTART = 4 /* Since ABI 2. */
};
typedef struct reprise_animation {
  uint32_t struct_size;
  uint32_t flags;
  float speed; /* Negative plays backwards; by default 1. */
  float fade_seconds;
  float start_seconds;
  reprise_view source; /* Since ABI 2. Another model of the view, which has the animation. */
} reprise_animation;
/* A null name is the first animation. Null options loop it. One that is playing goes on, unless the
 * options give a start or ask for a restart. */
REPRISE_API reprise_result reprise_play_animation(reprise_engine engine, reprise_view view,
                                                  const char* name,
                                                  const reprise_animation* options);
/* Goes back to the rest pose. */
REPRISE_API reprise_result reprise_stop_animation(reprise_engine engine, reprise_view view,
                                                  float fade_seconds);
/* Since ABI 2. As those two, for one node and all below it. The rest of the model plays on. */
REPRISE_API reprise_result reprise_play_layer(reprise_engine engine, reprise_view view,
                                              const char* node, const char* name,
                                              const reprise_animation* options);
REPRISE_API reprise_result reprise_stop_layer(reprise_engine engine, reprise_view view,
                                              const char* node, float fade_seconds);
/* Since ABI 2. In the animation of the whole model. */
REPRISE_API reprise_result reprise_seek_animation(reprise_engine engine, reprise_view view,
                                                  float seconds);
/* Since ABI 2. Of a node, with all below it. */
REPRISE_API reprise_result reprise_set_part_visible(reprise_engine engine, reprise_view view,
                                                    const char* name, int32_t visible);
REPRISE_API reprise_result reprise_set_morph(reprise_engine engine, reprise_view view,
                                             const char* name, float weight);
/* Since ABI 2. Of KHR_materials_variants. Null goes back to the default materials. */
REPRISE_API reprise_result reprise_set_variant(reprise_engine engine, reprise_view view,
                                               const char* name);

enum {
  REPRISE_MATERIAL_BASE_COLOR = 1,
  REPRISE_MATERIAL_EMISSIVE = 2,
  REPRISE_MATERIAL_METALLIC = 4,
  REPRISE_MATERIAL_ROUGHNESS = 8
};
typedef struct reprise_material {
  uint32_t struct_size;
  uint32_t fields; /* Which of these to set; the others stay as they are. */
  uint32_t base_color;
  uint32_t emissive;
  float metallic; /* From 0 to 1, as is roughness. */
  float roughness;
} reprise_material;
REPRISE_API reprise_result reprise_set_material(reprise_engine engine, reprise_view view,
                                                const char* name, const reprise_material* material);

enum {
  REPRISE_TEXTURE_BASE_COLOR = 0,
  REPRISE_TEXTURE_METALLIC_ROUGHNESS = 1,
  REPRISE_TEXTURE_NORMAL = 2,
  REPRISE_TEXTURE_OCCLUSION = 3,
  REPRISE_TEXTURE_EMISSIVE = 4
};
/* Since ABI 2. Replaces a texture that the material has; a null source brings that back. The old
 * one stays until the new one has loaded, and REPRISE_EVENT_READY and captures wait for that. */
REPRISE_API reprise_result reprise_set_texture(reprise_engine engine, reprise_view view,
                                               const char* material, int32_t texture,
                                               const reprise_source* source);

typedef struct reprise_anchor {
  uint32_t struct_size;
  uint32_t reserved;
  float position[3]; /* In the node's own space, as is the next. */
  float normal[3];   /* Unless zero, the anchor is not visible while this faces away. */
  const char* node;  /* Null is the model as a whole. */
} reprise_anchor;
/* Since ABI 2. REPRISE_EVENT_ANCHOR then follows that point. A null anchor removes it. */
REPRISE_API reprise_result reprise_set_anchor(reprise_engine engine, reprise_view view,
                                              const char* name, const reprise_anchor* anchor);

/* As of the last tick. */
typedef struct reprise_status {
  uint32_t struct_size;
  reprise_view animation_source; /* The model that has the animation, or zero if none is in use. */
  uint32_t animation;            /* In that model's REPRISE_LIST_ANIMATIONS. */
  uint32_t animation_ended;
  float animation_seconds;
  float animation_duration;
  uint32_t sounding; /* From here on, only for a view. */
  float sound_seconds;
  float sound_duration;
  float sound_level; /* From 0 to 1, whatever the gain. */
} reprise_status;
/* Since ABI 2. */
REPRISE_API reprise_result reprise_get_status(reprise_engine engine, reprise_view view,
                                              reprise_status* status);

/* These three describe the model that loaded last, from its on_opened on. */

typedef struct reprise_model_info {
  uint32_t struct_size;
  uint32_t animations;
  uint32_t morphs;
  uint32_t materials;
  uint32_t cameras;
  float min[3]; /* The bounds of the rest pose. */
  float max[3];
  uint32_t variants; /* Since ABI 2, as are the next two. */
  uint32_t warnings;
  uint32_t is_package; /* Then the rest is zero. */
} reprise_model_info;
REPRISE_API reprise_result reprise_get_model_info(reprise_engine engine, reprise_view view,
                                                  reprise_model_info* info);

/* Since ABI 2. Of an animation, by its place in REPRISE_LIST_ANIMATIONS. */
REPRISE_API reprise_result reprise_get_duration(reprise_engine engine, reprise_view view,
                                                uint32_t index, float* seconds);

enum {
  REPRISE_LIST_ANIMATIONS = 0,
  REPRISE_LIST_MORPHS = 1,
  REPRISE_LIST_MATERIALS = 2,
  REPRISE_LIST_VARIANTS = 3,
  REPRISE_LIST_WARNINGS = 4
};
/* `size` gives the buffer's capacity, and takes the name's size with its terminator. If that is
 * more, the result is REPRISE_TOO_LARGE and the buffer is untouched. */
REPRISE_API reprise_result reprise_get_name(reprise_engine engine, reprise_view view, int32_t list,
                                            uint32_t index, char* buffer, size_t* size);

#ifdef __cplusplus
}
#endif

#endif
