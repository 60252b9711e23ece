#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <variant>

#include "base/os/thread.h"
#include "base/slot_map.h"
#include "base/thread_role.h"
#include "reprise/log.h"
#include "reprise/result.h"

namespace reprise {
namespace {

TEST(ResultTest, ReadingAFailureThrowsItsCause) {
  const auto thrown_by = [](auto read) -> std::string {
    try {
      read(Result<std::string>(Error{ErrorCode::NotFound, "hero.glb: no such file"}));
    } catch (const std::bad_variant_access& exception) {
      return exception.what();
    }
    return "nothing";
  };
  const std::string expected = "a failed Result was read: hero.glb: no such file";
  EXPECT_EQ(thrown_by([](auto result) { return *result; }), expected);
  EXPECT_EQ(thrown_by([](auto result) { return *std::move(result); }), expected);
  EXPECT_EQ(thrown_by([](const auto& result) { return result->size(); }), expected);
}

TEST(SlotMapTest, AStaleHandleMissesTheValueThatTookItsSlot) {
  SlotMap<struct Tag, int> numbers;
  const auto first = numbers.insert(1);
  EXPECT_TRUE(numbers.erase(first));
  const auto second = numbers.insert(2);
  EXPECT_EQ(second.slot, first.slot);
  EXPECT_EQ(numbers.find(first), nullptr);
  EXPECT_FALSE(numbers.erase(first));
  EXPECT_EQ(numbers.find({}), nullptr);
  EXPECT_EQ(*numbers.find(second), 2);
}

TEST(LogTest, UsersTextStaysOnOneLine) {
  std::string logged;
  Log([&](LogLevel, const std::string& line) { logged = line; }).error("a\nb\x1b[0m é");
  EXPECT_EQ(logged, "a\\x0ab\\x1b[0m é");
}

TEST(ThreadTest, AHookRunsFirstOnItsThreadAndOnThoseThatItStarts) {
  std::string order;
  const auto hook = [&](char mark) {
    return std::make_shared<std::function<void()>>([&order, mark] { order += mark; });
  };
  const auto parent = [&] {
    order += '1';
    os::start_thread("child", [&] { order += '2'; }).join();
    os::start_thread("other engine", [&] { order += '3'; }, hook('b')).join();
  };
  os::start_thread("parent", parent, hook('a')).join();
  os::start_thread("unrelated", [&] { order += '4'; }).join();
  EXPECT_EQ(order, "a1a2b34");
}

TEST(RoleTest, AScopeReplacesTheRolesAndRestoresThem) {
  const RoleScope outer{Role::Game, Role::Render};
  {
    const RoleScope inner{Role::Rhi};
    EXPECT_TRUE(plays(Role::Rhi));
    EXPECT_FALSE(plays(Role::Game));
  }
  EXPECT_TRUE(plays(Role::Game) && plays(Role::Render));
  EXPECT_FALSE(plays(Role::Rhi));
}

}  // namespace
}  // namespace reprise
