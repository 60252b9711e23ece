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

typedef void (*GameTextInputGetStateCallback)(void* context, const GameTextInputState* state);
