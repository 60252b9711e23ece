#include "desktop/script/script.h"

#include <gtest/gtest.h>

#include "desktop/script/input_names.h"
#include "simulator/scenario/input_names.h"
#include "support/expect_result.h"

namespace reprise::desktop {
namespace {

using Kind = ScriptStep::Kind;

TEST(ScriptTest, ReadsLinesAsPeopleTypeThem) {
  const struct {
    const char* line;
    std::optional<ScriptStep> step;
  } rows[] = {
      {"", {}},
      {" \t# only a comment, with a\u00A0no-break space", {}},
      {"\xEF\xBB\xBF"
       "Activate",
       ScriptStep{Kind::Activate}},
      {"\tRESIZE\t320  200 # smaller\r", ScriptStep{.kind = Kind::Resize, .size = {320, 200}}},
      {"wait 0", ScriptStep{Kind::Wait}},
      {"open Box With Spaces/Box.gltf", ScriptStep{Kind::Open, "Box With Spaces/Box.gltf"}},
      {"open \"take #2.glb\" # quoted", ScriptStep{Kind::Open, "take #2.glb"}},
      {"open Ann's#1.glb # hers", ScriptStep{Kind::Open, "Ann's#1.glb"}},
      {"mark Ready", ScriptStep{Kind::Mark, "Ready"}},
      {"tap 10 20.5", ScriptStep{.kind = Kind::Tap, .x = 10, .y = 20.5}},
      {"Touch MOVE 2 -1 4",
       ScriptStep{.kind = Kind::Touch, .phase = TouchPhase::Move, .id = 2, .x = -1, .y = 4}},
      {"key up space", ScriptStep{.kind = Kind::Key, .phase = TouchPhase::Up, .id = 62}},
      {"axis hat_x -1",
       ScriptStep{.kind = Kind::Axis, .id = static_cast<int>(GamepadAxis::HatX), .x = -1}},
  };
  for (const auto& row : rows) {
    const auto step = parse_script_line(row.line);
    ASSERT_TRUE(test::succeeded(step)) << row.line;
    EXPECT_EQ(*step, row.step) << row.line;
  }
}

TEST(ScriptTest, NamesTheCauseOfABadLine) {
  const struct {
    std::string line;
    const char* cause;
  } rows[] = {
      {"jump", "no step \"jump\""},
      {"pause 3", "pause takes nothing"},
      {"resize 100", "a width and a height"},
      {"resize 0 100", "from 1 to 8192"},
      {"frames -1", "a whole number"},
      {"wait 1.5", "a whole number"},
      {"wait 99999999999", "a whole number"},
      {"tap 10,20", "X and Y"},
      {"tap nan 0", "X and Y"},
      {"key move A", "down, up or cancel"},
      {"key down", "a name such as"},
      {"axis X 1.5", "from -1 to 1"},
      {"open", "takes a model"},
      {"wait\u00A05", "no-break space"},
      {std::string("\xFF\xFEq\0u\0", 6), "UTF-16"},
      {"mark " + std::string(9000, 'a'), "longer than"},
  };
  for (const auto& row : rows) {
    EXPECT_TRUE(
        test::failed_with(parse_script_line(row.line), ErrorCode::InvalidArgument, row.cause));
  }
}

TEST(ScriptTest, KeysHaveTheNamesThatScenariosTakeFromTheNdk) {
  for (const char* name :
       {"0", "BACK", "DPAD_LEFT", "Z", "DEL", "BUTTON_A", "F12", "NUMPAD_ENTER"}) {
    EXPECT_EQ(static_cast<int>(key_named(name).value()), sim::key_code(name)) << name;
  }
}

}  // namespace
}  // namespace reprise::desktop
