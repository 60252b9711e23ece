#pragma once

#include <cstddef>

#include "reprise/export.h"

// What only Java is told, on its way into the activity host. `reprise sim` finds the first four
// by name. Thread: the UI thread, except where a function says otherwise.
extern "C" {

// Before the first activity is created, or for the next start.
REPRISE_API void reprise_game_set_arguments(const char* text);
REPRISE_API void reprise_game_trim_memory(int level);
// With AudioManager's values: 1 gain, -1 loss, -2 transient, -3 duck.
REPRISE_API void reprise_game_audio_focus(int change);
// The link of an intent that came to a live activity, in UTF-8.
REPRISE_API void reprise_game_open_link(const char* url);

// AudioManager's output rate and buffer size, or zero. They hold for later streams.
REPRISE_API void reprise_game_set_audio_hints(int rate, int burst_frames);

// Headphones came or went. On API 28 and 29 a stream may miss that, and play on as before.
REPRISE_API void reprise_game_audio_route_changed();

// These act on the activity that was created or resumed last.
REPRISE_API void reprise_game_set_visible_without_focus(bool visible);
// Each is left, top, right and bottom, in pixels.
REPRISE_API void reprise_game_set_insets(const int safe_area[4], const int keyboard[4]);
// The game gets the Back key, down and up.
REPRISE_API void reprise_game_back();
// Its sticks return to rest. From Android 15, no input event says that a gamepad has gone.
REPRISE_API void reprise_game_input_device_removed(int device);
// Also when one changes. A dead zone of zero is unknown.
REPRISE_API void reprise_game_gamepad_added(int device, const char* name, std::size_t size,
                                            bool can_rumble, float dead_zone);
// Of the field that GameNative.onOpenField named. `places` are the start and end of the selection
// and of the composition, in UTF-16 units.
REPRISE_API void reprise_game_text_changed(int field, const char* utf8, std::size_t size,
                                           const int places[4]);
REPRISE_API void reprise_game_submit_text(int field);

// Any thread. Returns 0, or an ErrorCode: WrongState while no game has been started.
REPRISE_API int reprise_game_send_message(const char* text, std::size_t size);

// Any thread. While it is set, the game's Engine::send_message fails as Full.
REPRISE_API void reprise_game_refuse_messages(bool refuse);
// Called on the Event role; `state` is a lifecycle::State. Either function may be null.
// Any thread. A call that has begun may end after the listener is replaced.
REPRISE_API void reprise_game_set_listener(void (*message)(void* user, const char* text,
                                                           std::size_t size),
                                           void (*state_changed)(void* user, int state),
                                           void* user);
}
