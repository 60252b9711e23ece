/* Functions that a game may export, for what NativeActivity has no callback for. All are optional:
 * `reprise sim` finds them by name, and shows a step as skipped where one is missing. It calls them
 * on the UI thread. The header only declares; it needs nothing else of Reprise or the simulator. */
#ifndef REPRISE_GAME_EXPORTS_H
#define REPRISE_GAME_EXPORTS_H

#define REPRISE_GAME_EXPORT __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* `--args TEXT`. Called once in each process, before the first activity is created. */
REPRISE_GAME_EXPORT void reprise_game_set_arguments(const char* text);

/* `trim LEVEL`, as in ComponentCallbacks2.onTrimMemory. A GameActivity gets its callback instead.
 */
REPRISE_GAME_EXPORT void reprise_game_trim_memory(int level);

/* `audio_focus`, with AudioManager's values: 1 gain, -1 loss, -2 transient, -3 duck. */
REPRISE_GAME_EXPORT void reprise_game_audio_focus(int change);

/* `link URL`, as from Activity.onNewIntent. The text is UTF-8. */
REPRISE_GAME_EXPORT void reprise_game_open_link(const char* url);

/* `stall ROLE MS`, where ROLE is "game", "render" or "init". Makes that role sleep for so long.
 * Returns once it sleeps, or at once if it is idle, to strike at its next work. "init" comes before
 * `create` and slows start-up. The time spent here does not count as a callback's.
 * A Reprise game is stalled without it. */
REPRISE_GAME_EXPORT void reprise_game_stall(const char* role, int milliseconds);

#ifdef __cplusplus
}
#endif

#endif
