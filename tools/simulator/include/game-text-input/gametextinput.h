/* The part of GameTextInput 4 that the simulator implements. */
#pragma once

#include <android/rect.h>
#include <stdint.h>

typedef struct GameTextInputSpan {
  int32_t start;
  int32_t end;
} GameTextInputSpan;

enum GameTextInputSpanFlag { SPAN_UNDEFINED = -1 };

typedef struct GameTextInputState {
  const char* text_UTF8;
  int32_t text_length; /* In bytes. */
  GameTextInputSpan selection;
  GameTextInputSpan composingRegion;
} GameTextInputState;

/* The values are those of EditorInfo's inputType, actionId and imeOptions. */
#ifdef __cplusplus
enum GameTextInputType : uint32_t { TYPE_CLASS_TEXT = 1 };
enum GameTextInputActionType : uint32_t { IME_ACTION_DONE = 6 };
enum GameTextInputImeOptions : uint32_t { IME_FLAG_NO_FULLSCREEN = 0x2000000 };
#else
enum GameTextInputType { TYPE_CLASS_TEXT = 1 };
enum GameTextInputActionType { IME_ACTION_DONE = 6 };
enum GameTextInputImeOptions { IME_FLAG_NO_FULLSCREEN = 0x2000000 };
#endif

typedef void (*GameTextInputGetStateCallback)(void* context, const GameTextInputState* state);
