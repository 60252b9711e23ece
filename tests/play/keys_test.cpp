// The desktop's keys, against the numbers in Android's own header.
#include <android/keycodes.h>
#include <gtest/gtest.h>

#include "desktop/sdl_input.h"

namespace reprise::desktop {
namespace {

int code_of(SDL_Keycode character, SDL_Scancode place = SDL_SCANCODE_UNKNOWN) {
  SDL_Event event = {.type = SDL_KEYDOWN};
  event.key.keysym = {.scancode = place, .sym = character};
  const std::optional<Input> input = translate_input(event);
  return input ? static_cast<int>(std::get<Key>(*input).code) : -1;
}

TEST(KeysTest, EveryKeyHasAndroidsNumber) {
  const std::pair<SDL_Keycode, int> rows[] = {
      {SDLK_a, AKEYCODE_A},
      {SDLK_z, AKEYCODE_Z},
      {SDLK_0, AKEYCODE_0},
      {SDLK_9, AKEYCODE_9},
      {SDLK_PERIOD, AKEYCODE_PERIOD},
      {SDLK_MINUS, AKEYCODE_MINUS},
      {SDLK_COMMA, AKEYCODE_COMMA},
      {SDLK_EQUALS, AKEYCODE_EQUALS},
      {SDLK_PLUS, AKEYCODE_PLUS},
      {SDLK_AT, AKEYCODE_AT},
      {SDLK_SLASH, AKEYCODE_SLASH},
      {SDLK_BACKSLASH, AKEYCODE_BACKSLASH},
      {SDLK_SEMICOLON, AKEYCODE_SEMICOLON},
      {SDLK_QUOTE, AKEYCODE_APOSTROPHE},
      {SDLK_BACKQUOTE, AKEYCODE_GRAVE},
      {SDLK_LEFTBRACKET, AKEYCODE_LEFT_BRACKET},
      {SDLK_RIGHTBRACKET, AKEYCODE_RIGHT_BRACKET},
      {SDLK_ASTERISK, AKEYCODE_STAR},
      {SDLK_HASH, AKEYCODE_POUND},
      {SDLK_SPACE, AKEYCODE_SPACE},
      {SDLK_TAB, AKEYCODE_TAB},
      {SDLK_RETURN, AKEYCODE_ENTER},
      {SDLK_KP_ENTER, AKEYCODE_ENTER},
      {SDLK_ESCAPE, AKEYCODE_BACK},
      {SDLK_BACKSPACE, AKEYCODE_DEL},
      {SDLK_DELETE, AKEYCODE_FORWARD_DEL},
      {SDLK_INSERT, AKEYCODE_INSERT},
      {SDLK_HOME, AKEYCODE_MOVE_HOME},
      {SDLK_END, AKEYCODE_MOVE_END},
      {SDLK_PAGEUP, AKEYCODE_PAGE_UP},
      {SDLK_PAGEDOWN, AKEYCODE_PAGE_DOWN},
      {SDLK_UP, AKEYCODE_DPAD_UP},
      {SDLK_DOWN, AKEYCODE_DPAD_DOWN},
      {SDLK_LEFT, AKEYCODE_DPAD_LEFT},
      {SDLK_RIGHT, AKEYCODE_DPAD_RIGHT},
      {SDLK_F1, AKEYCODE_F1},
      {SDLK_F12, AKEYCODE_F12},
      {SDLK_LCTRL, AKEYCODE_CTRL_LEFT},
      {SDLK_RCTRL, AKEYCODE_CTRL_RIGHT},
      {SDLK_LALT, AKEYCODE_ALT_LEFT},
      {SDLK_RALT, AKEYCODE_ALT_RIGHT},
      {SDLK_LSHIFT, AKEYCODE_SHIFT_LEFT},
      {SDLK_RSHIFT, AKEYCODE_SHIFT_RIGHT},
      {SDLK_LGUI, AKEYCODE_META_LEFT},
      {SDLK_RGUI, AKEYCODE_META_RIGHT},
      {SDLK_CAPSLOCK, AKEYCODE_CAPS_LOCK},
      {SDLK_SCROLLLOCK, AKEYCODE_SCROLL_LOCK},
      {SDLK_NUMLOCKCLEAR, AKEYCODE_NUM_LOCK},
      {SDLK_PRINTSCREEN, AKEYCODE_SYSRQ},
      {SDLK_PAUSE, AKEYCODE_BREAK},
      {SDLK_APPLICATION, AKEYCODE_MENU},
      {SDLK_KP_0, AKEYCODE_NUMPAD_0},
      {SDLK_KP_1, AKEYCODE_NUMPAD_1},
      {SDLK_KP_9, AKEYCODE_NUMPAD_9},
      {SDLK_KP_DIVIDE, AKEYCODE_NUMPAD_DIVIDE},
      {SDLK_KP_MULTIPLY, AKEYCODE_NUMPAD_MULTIPLY},
      {SDLK_KP_MINUS, AKEYCODE_NUMPAD_SUBTRACT},
      {SDLK_KP_PLUS, AKEYCODE_NUMPAD_ADD},
      {SDLK_KP_PERIOD, AKEYCODE_NUMPAD_DOT},
      {SDLK_KP_COMMA, AKEYCODE_NUMPAD_COMMA},
      {SDLK_KP_EQUALS, AKEYCODE_NUMPAD_EQUALS},
      {SDLK_VOLUMEDOWN, AKEYCODE_VOLUME_DOWN},
      {SDLK_AUDIOMUTE, AKEYCODE_VOLUME_MUTE},
      {SDLK_AUDIOPLAY, AKEYCODE_MEDIA_PLAY_PAUSE},
      {SDLK_AUDIOSTOP, AKEYCODE_MEDIA_STOP},
      {SDLK_AUDIOPREV, AKEYCODE_MEDIA_PREVIOUS},
      {SDLK_AC_FORWARD, AKEYCODE_FORWARD},
      {SDLK_F24, AKEYCODE_UNKNOWN},
  };
  for (const auto& [key, code] : rows) EXPECT_EQ(code_of(key), code) << SDL_GetKeyName(key);
}

TEST(KeysTest, TheLastNameOfEachRunHasAndroidsNumber) {
  using enum KeyCode;
  const std::pair<KeyCode, int> rows[] = {{Pound, AKEYCODE_POUND},
                                          {Center, AKEYCODE_DPAD_CENTER},
                                          {Space, AKEYCODE_SPACE},
                                          {At, AKEYCODE_AT},
                                          {Menu, AKEYCODE_MENU},
                                          {PageDown, AKEYCODE_PAGE_DOWN},
                                          {ButtonMode, AKEYCODE_BUTTON_MODE},
                                          {MetaRight, AKEYCODE_META_RIGHT},
                                          {Insert, AKEYCODE_INSERT},
                                          {NumpadEquals, AKEYCODE_NUMPAD_EQUALS}};
  for (const auto& [key, code] : rows) EXPECT_EQ(static_cast<int>(key), code);
}

TEST(KeysTest, ALetterGoesByItsMarkAndOneThatAndroidLacksByItsPlace) {
  EXPECT_EQ(code_of('z', SDL_SCANCODE_Y), AKEYCODE_Z);
  EXPECT_EQ(code_of(SDLK_LCTRL, SDL_SCANCODE_CAPSLOCK), AKEYCODE_CTRL_LEFT);
  EXPECT_EQ(code_of(U'\u0446', SDL_SCANCODE_W), AKEYCODE_W);
  EXPECT_EQ(code_of(U'\u00E9', SDL_SCANCODE_2), AKEYCODE_2);
  EXPECT_EQ(code_of(U'\u00E4', SDL_SCANCODE_APOSTROPHE), AKEYCODE_APOSTROPHE);
  EXPECT_EQ(code_of(U'\u044A', SDL_SCANCODE_RIGHTBRACKET), AKEYCODE_RIGHT_BRACKET);
  EXPECT_EQ(code_of(U'\u044E', SDL_SCANCODE_PERIOD), AKEYCODE_PERIOD);
}

}  // namespace
}  // namespace reprise::desktop
