#include "simulator/ndk/input.h"

namespace {

using Event = const AInputEvent*;

float axis_value(Event event, int axis, size_t pointer, size_t sample) {
  if (axis < 0 || axis >= AInputEvent::axis_count) return 0;
  return event->samples.at(sample).pointers.at(pointer).axes[axis];
}

}  // namespace

extern "C" {

int32_t AInputEvent_getType(Event event) { return event->type; }
int32_t AInputEvent_getDeviceId(Event event) { return event->device; }
int32_t AInputEvent_getSource(Event event) { return event->source; }

int32_t AKeyEvent_getAction(Event event) { return event->action; }
int32_t AKeyEvent_getFlags(Event event) { return event->flags; }
int32_t AKeyEvent_getKeyCode(Event event) { return event->key_code; }
int32_t AKeyEvent_getScanCode(Event) { return 0; }
int32_t AKeyEvent_getMetaState(Event event) { return event->meta_state; }
int32_t AKeyEvent_getRepeatCount(Event event) { return event->repeat_count; }
int64_t AKeyEvent_getDownTime(Event event) { return event->down_time_ns; }
int64_t AKeyEvent_getEventTime(Event event) { return event->samples.back().time_ns; }

int32_t AMotionEvent_getAction(Event event) { return event->action; }
int32_t AMotionEvent_getFlags(Event event) { return event->flags; }
int32_t AMotionEvent_getMetaState(Event event) { return event->meta_state; }
int32_t AMotionEvent_getButtonState(Event event) { return event->buttons; }
int32_t AMotionEvent_getActionButton(Event event) { return event->action_button; }
int32_t AMotionEvent_getEdgeFlags(Event) { return AMOTION_EVENT_EDGE_FLAG_NONE; }
int64_t AMotionEvent_getDownTime(Event event) { return event->down_time_ns; }
int64_t AMotionEvent_getEventTime(Event event) { return event->samples.back().time_ns; }
float AMotionEvent_getXOffset(Event) { return 0; }
float AMotionEvent_getYOffset(Event) { return 0; }
float AMotionEvent_getXPrecision(Event) { return 1; }
float AMotionEvent_getYPrecision(Event) { return 1; }
size_t AMotionEvent_getPointerCount(Event event) { return event->samples.back().pointers.size(); }
size_t AMotionEvent_getHistorySize(Event event) { return event->samples.size() - 1; }

int32_t AMotionEvent_getPointerId(Event event, size_t pointer) {
  return event->samples.back().pointers.at(pointer).id;
}

int32_t AMotionEvent_getToolType(Event event, size_t /*pointer*/) {
  if (event->source == AINPUT_SOURCE_MOUSE) return AMOTION_EVENT_TOOL_TYPE_MOUSE;
  return event->source == AINPUT_SOURCE_TOUCHSCREEN ? AMOTION_EVENT_TOOL_TYPE_FINGER
                                                    : AMOTION_EVENT_TOOL_TYPE_UNKNOWN;
}

int64_t AMotionEvent_getHistoricalEventTime(Event event, size_t sample) {
  return event->samples.at(sample).time_ns;
}

float AMotionEvent_getAxisValue(Event event, int32_t axis, size_t pointer) {
  return axis_value(event, axis, pointer, event->samples.size() - 1);
}

float AMotionEvent_getHistoricalAxisValue(Event event, int32_t axis, size_t pointer,
                                          size_t sample) {
  return axis_value(event, axis, pointer, sample);
}

#define AXIS_GETTERS(Name, AXIS)                                                       \
  float AMotionEvent_get##Name(Event event, size_t pointer) {                          \
    return AMotionEvent_getAxisValue(event, AMOTION_EVENT_AXIS_##AXIS, pointer);       \
  }                                                                                    \
  float AMotionEvent_getHistorical##Name(Event event, size_t pointer, size_t sample) { \
    return axis_value(event, AMOTION_EVENT_AXIS_##AXIS, pointer, sample);              \
  }

AXIS_GETTERS(X, X)
AXIS_GETTERS(Y, Y)
AXIS_GETTERS(RawX, X)
AXIS_GETTERS(RawY, Y)
AXIS_GETTERS(Pressure, PRESSURE)
AXIS_GETTERS(Size, SIZE)
AXIS_GETTERS(TouchMajor, TOUCH_MAJOR)
AXIS_GETTERS(TouchMinor, TOUCH_MINOR)
AXIS_GETTERS(ToolMajor, TOOL_MAJOR)
AXIS_GETTERS(ToolMinor, TOOL_MINOR)
AXIS_GETTERS(Orientation, ORIENTATION)

}  // extern "C"
