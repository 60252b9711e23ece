/* The input events of GameActivity 4, as far as the simulator implements them. */
#pragma once

#include <android/input.h>
#include <stdint.h>
#include <sys/cdefs.h>

#define GAME_ACTIVITY_POINTER_INFO_AXIS_COUNT 48
#define GAMEACTIVITY_MAX_NUM_POINTERS_IN_MOTION_EVENT 8

__BEGIN_DECLS

typedef struct GameActivityPointerAxes {
  int32_t id;
  int32_t toolType;
  float axisValues[GAME_ACTIVITY_POINTER_INFO_AXIS_COUNT];
  float rawX;
  float rawY;
} GameActivityPointerAxes;

typedef struct GameActivityMotionEvent {
  int32_t deviceId;
  int32_t source;
  int32_t action;
  int64_t eventTime;
  int64_t downTime;
  int32_t flags;
  int32_t metaState;
  int32_t actionButton;
  int32_t buttonState;
  int32_t classification;
  int32_t edgeFlags;
  uint32_t pointerCount;
  GameActivityPointerAxes pointers[GAMEACTIVITY_MAX_NUM_POINTERS_IN_MOTION_EVENT];
  int historySize;
  int64_t* historicalEventTimesMillis;
  int64_t* historicalEventTimesNanos;
  float* historicalAxisValues;
  float precisionX;
  float precisionY;
} GameActivityMotionEvent;

typedef struct GameActivityKeyEvent {
  int32_t deviceId;
  int32_t source;
  int32_t action;
  int64_t eventTime;
  int64_t downTime;
  int32_t flags;
  int32_t metaState;
  int32_t modifiers;
  int32_t repeatCount;
  int32_t keyCode;
  int32_t scanCode;
  int32_t unicodeChar;
} GameActivityKeyEvent;

/* Frees the history, which belongs to whoever onTouchEvent gave the event to. */
void GameActivityMotionEvent_destroy(GameActivityMotionEvent* event);

/* Only X and Y are filled in until another axis is enabled. */
void GameActivityPointerAxes_enableAxis(int32_t axis);
void GameActivityPointerAxes_disableAxis(int32_t axis);
float GameActivityPointerAxes_getAxisValue(const GameActivityPointerAxes* pointer, int32_t axis);
float GameActivityMotionEvent_getHistoricalAxisValue(const GameActivityMotionEvent* event, int axis,
                                                     int pointer, int sample);

static inline int32_t GameActivityPointerAxes_getToolType(const GameActivityPointerAxes* pointer) {
  return pointer->toolType;
}
static inline float GameActivityPointerAxes_getX(const GameActivityPointerAxes* pointer) {
  return pointer->axisValues[AMOTION_EVENT_AXIS_X];
}
static inline float GameActivityPointerAxes_getY(const GameActivityPointerAxes* pointer) {
  return pointer->axisValues[AMOTION_EVENT_AXIS_Y];
}
static inline float GameActivityPointerAxes_getPressure(const GameActivityPointerAxes* pointer) {
  return GameActivityPointerAxes_getAxisValue(pointer, AMOTION_EVENT_AXIS_PRESSURE);
}
static inline int GameActivityMotionEvent_getHistorySize(const GameActivityMotionEvent* event) {
  return event->historySize;
}
static inline float GameActivityMotionEvent_getHistoricalX(const GameActivityMotionEvent* event,
                                                           int pointer, int sample) {
  return GameActivityMotionEvent_getHistoricalAxisValue(event, AMOTION_EVENT_AXIS_X, pointer,
                                                        sample);
}
static inline float GameActivityMotionEvent_getHistoricalY(const GameActivityMotionEvent* event,
                                                           int pointer, int sample) {
  return GameActivityMotionEvent_getHistoricalAxisValue(event, AMOTION_EVENT_AXIS_Y, pointer,
                                                        sample);
}

__END_DECLS
