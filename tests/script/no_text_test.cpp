// Lua as it is built without REPRISE_WITH_LUA_TEXT.

#include "package_rig.h"

namespace reprise::test {
namespace {

using NoTextTest = PackageTest;
IN_LAYOUT(NoTextTest, Manual);

TEST_P(NoTextTest, TextIsAnErrorThatAScriptCanCatch) {
  for (const char* call :
       {"overlay.text('a', 0, 0)", "overlay.measure 'a'", "assets.font 'main.lua'"}) {
    EXPECT_THAT(run(call), testing::HasSubstr("this build leaves out text"));
  }
  EXPECT_EQ(run("overlay.rect(0, 0, 1, 1) print((pcall(overlay.measure, 'a')))"), "false");
}

}  // namespace
}  // namespace reprise::test
