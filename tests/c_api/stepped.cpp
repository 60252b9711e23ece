#include "c_api/stepped.h"

namespace reprise::test {

SteppedTest*& SteppedTest::current() {
  static SteppedTest* test = nullptr;
  return test;
}

void SteppedTest::SetUp() {
  current() = this;
  engine.on_line = [this](const std::string& line) { lines_.push_back(line); };
  const reprise_surface surface = {sizeof surface, kSide, kSide};
  ASSERT_OK(reprise_attach(engine, kMain, &surface));
  ASSERT_OK(reprise_activate(engine));
}

void SteppedTest::on_event(void* /*user*/, const reprise_event* event) {
  SteppedTest& test = *current();
  const std::string clip = std::to_string(event->view) + " " + event->message;
  if (event->type == REPRISE_EVENT_ANIMATION_ENDED) test.lines_.push_back("ended " + clip);
  if (event->type == REPRISE_EVENT_ANIMATION_LOOPED) test.lines_.push_back("looped " + clip);
  if (event->type == REPRISE_EVENT_SOUND_ENDED) test.lines_.emplace_back("sound ended");
  if (event->type != REPRISE_EVENT_ANCHOR) return;
  test.anchors[event->message] = {event->x, event->y, event->visible != 0};
  ++test.anchor_events;
}

void SteppedTest::open(reprise_view model, const std::string& name, const std::string& bytes) {
  engine.folder.write(name, bytes);
  ASSERT_OK(reprise_open_asset(engine, model, name.c_str()));
}

reprise_view SteppedTest::add(std::int32_t kind, const std::string& name,
                              const std::string& bytes) {
  const reprise_placement placement = {sizeof placement, kind};
  reprise_view model = 0;
  EXPECT_OK(reprise_add_model(engine, kMain, &placement, &model));
  open(model, name, bytes);
  return model;
}

Image SteppedTest::picture() {
  Image image;
  const auto keep = [](void* user, reprise_result result, const char* message,
                       const reprise_bitmap* bitmap) {
    ASSERT_EQ(result, REPRISE_OK) << message;
    *static_cast<Image*>(user) = {{kSide, kSide}, {bitmap->rgba, bitmap->rgba + 4 * kSide * kSide}};
  };
  EXPECT_OK(reprise_capture(engine, kMain, kSide, kSide, keep, &image));
  step();
  EXPECT_FALSE(image.rgba.empty());
  return image;
}

void SteppedTest::quit_and_reenter() {
  ASSERT_OK(reprise_quit(engine));
  step();
  ASSERT_EQ(reprise_get_state(engine), REPRISE_STATE_DORMANT);
  ASSERT_OK(reprise_reenter(engine));
  step();
}

std::vector<std::string> SteppedTest::heard(const std::string& start) {
  std::vector<std::string> found;
  std::erase_if(lines_, [&](const std::string& line) {
    if (line.starts_with(start)) found.push_back(line);
    return line.starts_with(start);
  });
  return found;
}

reprise_camera SteppedTest::camera() {
  reprise_camera now = {sizeof now};
  EXPECT_OK(reprise_get_camera(engine, kMain, &now));
  return now;
}

reprise_status SteppedTest::status() {
  reprise_status now = {sizeof now};
  EXPECT_OK(reprise_get_status(engine, kMain, &now));
  return now;
}

}  // namespace reprise::test
