// The views' descriptions, with the test in the session's place.
#include "runtime/view_table.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <utility>

#include "host/plain_window.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

using Lines = std::vector<std::string>;

class ViewTableTest : public testing::Test, public EngineListener, public ViewObserver {
 protected:
  ViewTableTest() { table.begin_session(*this); }

  RequestId open(const std::string& path, bool can_change = true) {
    const RequestId request = table.new_request();
    EXPECT_TRUE(table.open_model(kMainView, request, ModelSource{nullptr, path, can_change}));
    return request;
  }
  void succeed(RequestId request) { table.load_finished(kMainView, request, ModelInfo{}); }
  void fail(RequestId request, ErrorCode code = ErrorCode::NotFound) {
    table.load_finished(kMainView, request, Error{code, "failed"});
  }
  void show(RequestId request) {
    table.presented({.request = request, .whole = true}, 0, table.read_views()->at(0).epoch);
  }
  void reenter() {
    table.end_session();
    table.begin_session(*this);
  }
  ModelSlot slot() { return table.read_description(kMainView)->model; }
  Lines heard() {
    events.run_pending();
    return std::exchange(lines, {});
  }

  void load_finished(ViewId, RequestId request, const Result<>& result) override {
    lines.push_back(fmt::format("{} {}", request, result ? "ok" : result.error().message));
  }
  void presented(const PresentedFrame& frame) override {
    if (!frame.first_whole) return;
    lines.push_back(fmt::format("{} {}", frame.request, frame.failure ? "stands in" : "is ready"));
  }
  void views_changed() noexcept override {}
  void view_hidden(ViewId) noexcept override {}
  void window_revoked(ViewId) noexcept override {}

  Lines lines;
  EventLoop events{*this, {}};
  WindowLeases leases;
  ViewTable table{events, leases, {}};
};

TEST_F(ViewTableTest, EachRequestIsAnsweredOnceWhateverTheSessionSaysLate) {
  const RequestId first = open("a");
  const RequestId second = open("b");
  succeed(first);
  succeed(second);
  succeed(second);
  const RequestId third = open("c");
  table.end_session();
  succeed(third);
  EXPECT_EQ(heard(), (Lines{"1 a: the load was cancelled", "2 ok", "3 c: the load was cancelled"}));
}

TEST_F(ViewTableTest, AModelThatIsAwayForOneReenterComesBackWithTheNext) {
  const RequestId request = open("a");
  succeed(request);
  reenter();
  fail(request);
  show(0);
  reenter();
  EXPECT_EQ(slot().loaded.source->path, "a");
  succeed(request);
  show(request);
  EXPECT_EQ(heard(), (Lines{"1 ok", "1 failed", "0 stands in", "1 ok", "1 is ready"}));
}

TEST_F(ViewTableTest, AFailureIsToldOnceAndItsRequestIsKept) {
  const RequestId old = open("a");
  succeed(old);
  table.end_session();
  const RequestId request = open("b");
  table.begin_session(*this);
  fail(request);
  succeed(old);
  show(old);
  EXPECT_EQ(heard(), (Lines{"1 ok", "2 failed", "1 stands in"}));
  EXPECT_EQ(slot().current().request, old) << "settings are for the model that stays";

  reenter();
  fail(request);
  succeed(old);
  reenter();
  succeed(request);
  show(request);
  EXPECT_EQ(heard(), (Lines{"1 ok", "2 ok", "2 is ready"}));
  EXPECT_FALSE(slot().wanted);
}

TEST_F(ViewTableTest, ARetryIsSilentUntilItsFrame) {
  const RequestId request = open("a");
  fail(request, ErrorCode::Full);
  show(0);
  fail(request, ErrorCode::Full);
  succeed(request);
  show(request);
  EXPECT_EQ(heard(), (Lines{"1 failed", "0 stands in", "1 is ready"}));
}

TEST_F(ViewTableTest, TheModelThatStaysKeepsItsOrbit) {
  succeed(open("a"));
  table.amend(kMainView, [](ViewDescription& it) { it.camera.turned = Orbit{.yaw = 1}; });
  fail(open("b"));
  EXPECT_EQ(table.read_description(kMainView)->camera.turned, Orbit{.yaw = 1});
}

TEST_F(ViewTableTest, BytesThatCanNeverLoadAreLetGoOf) {
  fail(open("bytes", false), ErrorCode::Full);
  EXPECT_TRUE(slot().wanted->source);
  fail(open("bytes", false), ErrorCode::BadData);
  EXPECT_FALSE(slot().wanted->source);
}

TEST_F(ViewTableTest, ANewModelStartsAfreshInTheSameSurroundings) {
  succeed(open("a"));
  ASSERT_TRUE(table.edit_description(kMainView, [](ViewDescription& description) -> Result<> {
    description.model.current().morphs["smile"] = 1;
    description.camera = {.distance = 3, .turned = Orbit{.yaw = 1}};
    return {};
  }));
  const std::shared_ptr<const ViewDescription> before = table.read_description(kMainView);
  EXPECT_EQ(table.read_description(kMainView), before);
  open("b");
  EXPECT_TRUE(slot().current().morphs.empty());
  EXPECT_EQ(slot().loaded.morphs.size(), 1U);
  EXPECT_EQ(table.read_description(kMainView)->camera, CameraDescription{.distance = 3});
  EXPECT_TRUE(before->camera.turned) << "a session's copy never changes";
}

TEST_F(ViewTableTest, NobodyWaitsForAWindowWhoseReleaseIsToBeTold) {
  ASSERT_TRUE(table.attach(kMainView, std::make_shared<PlainWindow>(Size{4, 4}), false));
  const LeaseId lease = table.read_views()->at(0).lease;
  ASSERT_NE(leases.begin_use(lease), nullptr);
  const auto token = std::make_shared<int>();
  ASSERT_TRUE(table.detach(kMainView, token));
  EXPECT_TRUE(leases.await_release());
  EXPECT_EQ(token.use_count(), 2);
  leases.release(lease);
  EXPECT_EQ(token.use_count(), 1);
}

}  // namespace
}  // namespace reprise::test
