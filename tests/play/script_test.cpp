#include "cli/play/script.h"

#include <gtest/gtest.h>

#include "support/expect_result.h"

namespace reprise::cli {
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

}  // namespace
}  // namespace reprise::cli
