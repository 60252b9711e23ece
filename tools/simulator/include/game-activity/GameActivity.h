/* The C side of GameActivity 4, as far as the simulator implements it. */
#pragma once

#include <android/asset_manager.h>
#include <android/input.h>
#include <android/native_window.h>
#include <android/rect.h>
#include <game-activity/GameActivityEvents.h>
#include <game-text-input/gametextinput.h>
#include <jni.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/cdefs.h>

#define GAMEACTIVITY_MAJOR_VERSION 4
#define GAMEACTIVITY_MINOR_VERSION 2
#define GAMEACTIVITY_BUGFIX_VERSION 0

/* C compilers before C23 cannot give an enumeration a width. */
#ifdef __cplusplus
#define GAMEACTIVITY_ENUM_WIDTH(type) : type
#else
#define GAMEACTIVITY_ENUM_WIDTH(type)
#endif

__BEGIN_DECLS

typedef enum GameCommonInsetsType GAMEACTIVITY_ENUM_WIDTH(uint8_t){
    GAMECOMMON_INSETS_TYPE_CAPTION_BAR = 0,
    GAMECOMMON_INSETS_TYPE_DISPLAY_CUTOUT = 1,
    GAMECOMMON_INSETS_TYPE_IME = 2,
    GAMECOMMON_INSETS_TYPE_MANDATORY_SYSTEM_GESTURES = 3,
    GAMECOMMON_INSETS_TYPE_NAVIGATION_BARS = 4,
    GAMECOMMON_INSETS_TYPE_STATUS_BARS = 5,
    GAMECOMMON_INSETS_TYPE_SYSTEM_BARS = 6,
    GAMECOMMON_INSETS_TYPE_SYSTEM_GESTURES = 7,
    GAMECOMMON_INSETS_TYPE_TAPABLE_ELEMENT = 8,
    GAMECOMMON_INSETS_TYPE_WATERFALL = 9,
    GAMECOMMON_INSETS_TYPE_COUNT = 10} GameCommonInsetsType;

enum GameActivitySetWindowFlags {
  GAMEACTIVITY_FLAG_KEEP_SCREEN_ON = 0x80,
  GAMEACTIVITY_FLAG_FULLSCREEN = 0x400,
};
enum GameActivityShowSoftInputFlags {
  GAMEACTIVITY_SHOW_SOFT_INPUT_IMPLICIT = 1,
  GAMEACTIVITY_SHOW_SOFT_INPUT_FORCED = 2,
};
enum GameActivityHideSoftInputFlags {
  GAMEACTIVITY_HIDE_SOFT_INPUT_IMPLICIT_ONLY = 1,
  GAMEACTIVITY_HIDE_SOFT_INPUT_NOT_ALWAYS = 2,
};

typedef struct GameActivity {
  struct GameActivityCallbacks* callbacks;
  JavaVM* vm;
  JNIEnv* env; /* The UI thread's. */
  jobject javaGameActivity;
  const char* internalDataPath;
  const char* externalDataPath;
  int32_t sdkVersion;
  void* instance; /* The game's own. */
  AAssetManager* assetManager;
  const char* obbPath;
} GameActivity;

typedef void (*SaveInstanceStateRecallback)(const char* bytes, int size, void* context);

typedef struct GameActivityCallbacks {
  void (*onStart)(GameActivity*);
  void (*onResume)(GameActivity*);
  void (*onSaveInstanceState)(GameActivity*, SaveInstanceStateRecallback, void* context);
  void (*onPause)(GameActivity*);
  void (*onStop)(GameActivity*);
  void (*onDestroy)(GameActivity*);
  void (*onWindowFocusChanged)(GameActivity*, bool focused);
  void (*onNativeWindowCreated)(GameActivity*, ANativeWindow*);
  void (*onNativeWindowResized)(GameActivity*, ANativeWindow*, int32_t width, int32_t height);
  void (*onNativeWindowRedrawNeeded)(GameActivity*, ANativeWindow*);
  void (*onNativeWindowDestroyed)(GameActivity*, ANativeWindow*);
  void (*onConfigurationChanged)(GameActivity*);
  void (*onTrimMemory)(GameActivity*, int level);
  bool (*onTouchEvent)(GameActivity*, const GameActivityMotionEvent*);
  bool (*onKeyDown)(GameActivity*, const GameActivityKeyEvent*);
  bool (*onKeyUp)(GameActivity*, const GameActivityKeyEvent*);
  void (*onTextInputEvent)(GameActivity*, const GameTextInputState*);
  void (*onWindowInsetsChanged)(GameActivity*);
  void (*onContentRectChanged)(GameActivity*, const ARect*);
  void (*onSoftwareKeyboardVisibilityChanged)(GameActivity*, bool visible);
  bool (*onEditorAction)(GameActivity*, int action);
} GameActivityCallbacks;

/* The game defines this. The simulator finds it by name, so it is exported. */
typedef void GameActivity_createFunc(GameActivity* activity, void* saved_state, size_t size);
extern __attribute__((visibility("default"))) GameActivity_createFunc GameActivity_onCreate;

void GameActivity_finish(GameActivity* activity);
void GameActivity_setWindowFlags(GameActivity* activity, uint32_t added, uint32_t removed);
void GameActivity_getWindowInsets(GameActivity* activity, GameCommonInsetsType type, ARect* insets);
int GameActivity_getOrientation(GameActivity* activity);
int GameActivity_getDensityDpi(GameActivity* activity);

void GameActivity_showSoftInput(GameActivity* activity, uint32_t flags);
void GameActivity_hideSoftInput(GameActivity* activity, uint32_t flags);
bool GameActivity_isSoftwareKeyboardVisible(GameActivity* activity);
void GameActivity_restartInput(GameActivity* activity);
void GameActivity_setImeEditorInfo(GameActivity* activity, enum GameTextInputType type,
                                   enum GameTextInputActionType action_id,
                                   enum GameTextInputImeOptions options);
void GameActivity_setTextInputState(GameActivity* activity, const GameTextInputState* state);
void GameActivity_getTextInputState(GameActivity* activity, GameTextInputGetStateCallback callback,
                                    void* context);

__END_DECLS
