// What users of other embedded engines have reported or wished for, each with its source.
// process_reports_test.cpp has those that need a window or a process of their own.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <gmock/gmock.h>

#include <random>

#include "c_api/crowd.h"
#include "c_api/embedded.h"
#include "c_api/held_load.h"
#include "reprise/embedded_app.h"
#include "reprise/scene.h"
#include "support/footprint.h"

namespace reprise::test {
namespace {

using testing::Each;
using testing::Not;
using testing::StartsWith;

constexpr std::uint32_t kRed = 0xFFFF0000;
constexpr std::uint32_t kGreen = 0xFF00FF00;

reprise_result tell(reprise_engine engine, const std::string& text) {
  return reprise_send_message(engine, text.data(), text.size());
}

// Shows the assets' card.gltf, obeys a few messages, and echoes the others.
class Puppet final : public App {
 public:
  static void use(reprise_config& config) {
    config.create_app = [](void*) { return embed(std::make_unique<Puppet>()); };
  }

  Result<> start() override {
    engine().view().open_map("card.gltf");
    return {};
  }

  void message(std::string_view text) override {
    if (text == "wreck") {
      engine().view().scene().clear();
      engine().view().scene().set_background({0, 1, 0, 1});
    } else if (text == "quit") {
      engine().request_quit();
    } else if (text == "gl") {
      EXPECT_TRUE(engine().post(Role::Rhi, [this] {
        const bool clean = eglGetCurrentContext() != EGL_NO_CONTEXT && glGetError() == GL_NO_ERROR;
        EXPECT_TRUE(engine().send_message(clean ? "gl is clean" : "gl has an error"));
      }));
    } else {
      EXPECT_TRUE(engine().send_message(std::string(text)));
    }
  }
};

void start_puppet(Embedded& engine) {
  engine.folder.write("card.gltf", card_model());
  ASSERT_OK(engine.attach());
  ASSERT_OK(reprise_activate(engine));
  ASSERT_EQ(engine.take("opened"), "opened 1 0 ");
}

// github.com/juicycleff/flutter-unity-view-widget/issues/720
TEST(ReportsTest, AQuitEndsEveryThreadAndReenterBringsNoStaleState) {
  Embedded engine(Puppet::use);
  const Footprint before = footprint();
  start_puppet(engine);
  const Image fresh = engine.capture();
  EXPECT_EQ(centre(fresh), kRed);
  ASSERT_OK(tell(engine, "wreck"));
  EXPECT_EQ(centre(engine.capture()), kGreen);
  EXPECT_GT(footprint().threads, before.threads);

  ASSERT_OK(reprise_quit(engine));
  engine.take_state(REPRISE_STATE_DORMANT);
  const Footprint after = footprint_once_down_to(before.threads);
  EXPECT_EQ(after.threads, before.threads);
  EXPECT_EQ(after.descriptors, before.descriptors);
  ASSERT_OK(reprise_reenter(engine));
  EXPECT_EQ(engine.capture(), fresh);
}

// github.com/google/filament/issues/3801
TEST(ReportsTest, ANewEngineDrawsAfterADestroyAndOldHandlesAreErrors) {
  reprise_engine old = 0;
  reprise_view old_view = 0;
  for (int life = 0; life < 2; ++life) {
    Embedded engine;
    ASSERT_TRUE(engine.show(card_model()));
    EXPECT_EQ(centre(engine.capture()), kRed);
    if (old != 0) {
      EXPECT_EQ(reprise_quit(old), REPRISE_WRONG_STATE);
      EXPECT_EQ(reprise_destroy(old), REPRISE_WRONG_STATE);
      EXPECT_EQ(reprise_close_map(engine, old_view), REPRISE_NOT_FOUND);
      EXPECT_EQ(reprise_get_state(engine), REPRISE_STATE_ACTIVE);
    }
    old = engine;
    ASSERT_OK(reprise_add_view(engine, &old_view));
  }
}

// github.com/cocos2d/cocos2d-x/issues/19769
TEST(ReportsTest, AGameThatQuitsItselfComesBackOnANewContext) {
  Embedded engine(Puppet::use);
  start_puppet(engine);
  ASSERT_OK(tell(engine, "quit"));
  engine.take_state(REPRISE_STATE_DORMANT);
  ASSERT_OK(reprise_reenter(engine));
  EXPECT_EQ(centre(engine.capture()), kRed);
  ASSERT_OK(tell(engine, "gl"));
  EXPECT_EQ(engine.take("message"), "message gl is clean");
  EXPECT_THAT(engine.lines(), Each(Not(StartsWith("error"))));
}

// github.com/google/filament/issues/4724
TEST(ReportsTest, SurfaceEventsMayComeInAnyOrderInEveryState) {
  Embedded engine;
  ASSERT_OK(engine.open(card_model()));
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  bool attached = false;
  const auto shuffle_surface = [&](bool alive) {
    const auto result_if = [&](bool fits) {
      return alive && fits ? REPRISE_OK : REPRISE_WRONG_STATE;
    };
    for (int event = 0; event < 12; ++event) {
      const auto choice = random() % 3;
      if (choice == 0) {
        EXPECT_EQ(engine.attach(), result_if(!std::exchange(attached, true)));
      } else if (choice == 1) {
        EXPECT_EQ(reprise_detach(engine, kMain), result_if(std::exchange(attached, false)));
      } else {
        EXPECT_EQ(reprise_resize(engine, kMain, 1 + random() % 40, 9), result_if(true));
      }
    }
  };
  shuffle_surface(true);
  for (int round = 0; round < 3; ++round) {
    for (const auto call : {round == 0 ? reprise_activate : reprise_reenter, reprise_pause,
                            reprise_resume, reprise_quit}) {
      ASSERT_OK(call(engine));
      shuffle_surface(true);  // On the way to the state, and then in it.
      if (call == reprise_quit) {
        engine.take_state(REPRISE_STATE_DORMANT);
      } else {
        EXPECT_EQ(centre(engine.capture()), kRed);
      }
      shuffle_surface(true);
    }
  }
  ASSERT_OK(reprise_reenter(engine));
  ASSERT_OK(reprise_destroy_async(engine));
  shuffle_surface(false);
  engine.take_state(REPRISE_STATE_DESTROYED);
  shuffle_surface(false);
  EXPECT_THAT(engine.lines(), Each(Not(StartsWith("error"))));
}

// github.com/juicycleff/flutter-unity-view-widget/issues/1010
TEST(ReportsTest, APreloadLeavesNothingToLoadOrUploadAtAttach) {
  Embedded engine;
  ASSERT_OK(engine.open(card_model()));
  ASSERT_OK(reprise_activate(engine));
  engine.take_state(REPRISE_STATE_INACTIVE);
  EXPECT_EQ(engine.take("opened"), "opened 1 0 ");
  reprise_memory preloaded = {sizeof preloaded};
  ASSERT_TRUE(eventually([&] {
    return reprise_get_memory(engine, &preloaded) == REPRISE_OK && preloaded.gpu_buffers > 0;
  }));
  std::vector<std::string> expected = engine.lines();
  expected.insert(expected.end(), {"state 1", "ready 1"});

  ASSERT_OK(engine.attach());
  EXPECT_TRUE(eventually([&] { return engine.lines() == expected; }));
  reprise_memory shown = {sizeof shown};
  ASSERT_OK(reprise_get_memory(engine, &shown));
  EXPECT_EQ(shown.gpu_buffers, preloaded.gpu_buffers);
}

TEST(ReportsTest, AnAttachIsAnsweredByActiveAndThenByOneReady) {
  Embedded engine([](reprise_config& config) { config.arguments = "--gpu=null"; });
  ASSERT_OK(reprise_activate(engine));
  engine.take_state(REPRISE_STATE_INACTIVE);
  for (int round = 0; round < 100; ++round) {
    ASSERT_OK(engine.attach());
    ASSERT_TRUE(eventually([&] { return engine.lines().size() >= 2; }));
    ASSERT_OK(reprise_detach(engine, kMain));
    engine.take_state(REPRISE_STATE_INACTIVE);
    ASSERT_THAT(engine.lines(), testing::ElementsAre("state 1", "ready 1"));
    engine.take_state(REPRISE_STATE_ACTIVE);
    engine.take("ready");
  }
}

// github.com/google/filament/issues/7956
// The load stands still halfway, so a call that waited for it would never return.
TEST(ReportsTest, CallsReturnAndQuitWorksInTheMiddleOfTenThousandNodes) {
  HeldLoad load;
  write_crowd(load.folder);
  Embedded engine(load.of("crowd.gltf", "crowd.bin"));
  ASSERT_OK(engine.attach());
  ASSERT_OK(reprise_activate(engine));
  ASSERT_TRUE(load.becomes_held());

  reprise_memory memory = {sizeof memory};
  EXPECT_OK(reprise_get_memory(engine, &memory));
  EXPECT_OK(reprise_send_touch(engine, kMain, REPRISE_PHASE_DOWN, 0, 1, 1));
  EXPECT_OK(reprise_resize(engine, kMain, 20, 20));
  EXPECT_OK(reprise_pause(engine));
  engine.take_state(REPRISE_STATE_INACTIVE);
  EXPECT_OK(reprise_detach(engine, kMain));
  EXPECT_OK(reprise_quit(engine));
  EXPECT_THAT(engine.take("opened"), StartsWith("opened 1 10 "));
  load.go_on();
  engine.take_state(REPRISE_STATE_DORMANT);

  ASSERT_OK(reprise_reenter(engine));
  EXPECT_EQ(engine.take("opened"), "opened 1 0 ");
  EXPECT_EQ(centre(engine.capture()), kRed);
}

// github.com/godotengine/godot/issues/106703
TEST(ReportsTest, ATransparentBackgroundStaysSoAroundAndBehindModels) {
  Embedded engine;
  ASSERT_OK(reprise_set_background(engine, kMain, 0));
  std::string model = card_model();
  model.replace(model.find("[1, 0, 0, 1]"), 12, "[1, 0, 0, 0.5]");
  ASSERT_TRUE(engine.show(model));
  const Image opaque = engine.capture();
  EXPECT_EQ(argb_at(opaque, 0, 0), 0U);
  EXPECT_EQ(centre(opaque), kRed) << "an opaque material ignores its alpha";

  ASSERT_OK(engine.open(model.insert(model.find(R"("name": "Paint")"), R"("alphaMode":"BLEND",)")));
  const Image blended = engine.capture();
  EXPECT_EQ(argb_at(blended, 0, 0), 0U);
  // Half of 255 may round either way, in each channel.
  EXPECT_THAT(centre(blended), testing::AnyOf(0x7F7F0000U, 0x807F0000U, 0x80800000U));
}

// github.com/borndotcom/react-native-godot/issues/24
TEST(ReportsTest, QuittingOneEngineLeavesAnotherAndTheHostsOwnContextWorking) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  ASSERT_TRUE(eglInitialize(display, nullptr, nullptr));
  const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  ASSERT_TRUE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  {
    Embedded first;
    Embedded second;
    ASSERT_TRUE(first.show(card_model()) && second.show(card_model(true)));
    const Image before = second.capture();
    EXPECT_NE(first.capture(), before);
    ASSERT_OK(reprise_quit(first));
    first.take_state(REPRISE_STATE_DORMANT);
    EXPECT_EQ(second.capture(), before);
    ASSERT_OK(reprise_reenter(first));
    ASSERT_OK(reprise_destroy(second));
    EXPECT_EQ(centre(first.capture()), kRed);
    EXPECT_THAT(first.lines(), Each(Not(StartsWith("error"))));
  }
  EXPECT_EQ(eglGetCurrentContext(), context);
  EXPECT_TRUE(glIsTexture(texture));
  EXPECT_TRUE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
  eglReleaseThread();
  eglTerminate(display);
}

// github.com/azesmway/react-native-unity/issues/79
TEST(ReportsTest, MessagesAroundReenterComeBackOnceAndInOrderOrAreRefused) {
  Embedded engine([](reprise_config& config) {
    Puppet::use(config);
    config.arguments = "--gpu=null";
  });
  start_puppet(engine);
  std::vector<std::string> accepted;
  int number = 0;
  const auto send_next = [&] {
    const reprise_result result = tell(engine, std::to_string(++number));
    if (result == REPRISE_OK) accepted.push_back("message " + std::to_string(number));
    return result;
  };
  for (int round = 0; round < 30; ++round) {
    EXPECT_OK(send_next());
    ASSERT_OK(reprise_quit(engine));
    EXPECT_EQ(send_next(), REPRISE_WRONG_STATE);
    if (round % 3 == 0) engine.take_state(REPRISE_STATE_DORMANT);
    ASSERT_OK(reprise_reenter(engine));
    EXPECT_OK(send_next());
  }
  std::vector<std::string> echoed;
  EXPECT_TRUE(eventually([&] {
    echoed = engine.lines();
    std::erase_if(echoed, [](const std::string& line) { return !line.starts_with("message"); });
    return echoed.size() >= accepted.size();
  }));
  EXPECT_EQ(echoed, accepted);
}

struct Cycles {
  const char* backend;
  int count;
};
class CyclesTest : public testing::TestWithParam<Cycles> {};
INSTANTIATE_TEST_SUITE_P(Reports, CyclesTest,
                         testing::Values(Cycles{"null", 1000}, Cycles{"gles", 30},
                                         Cycles{"vulkan", 30}),
                         [](const auto& row) { return row.param.backend; });

// Mostly for the sanitizers to watch.
TEST_P(CyclesTest, EveryVisitShowsTheSamePictureAndLeavesNoThread) {
  const std::string arguments = std::string("--gpu=") + GetParam().backend;
  Embedded engine([&](reprise_config& config) {
    config.arguments = arguments.c_str();
    config.on_progress = nullptr;
  });
  const Footprint before = footprint();
  ASSERT_TRUE(engine.show(card_model(true)));
  const Image first = engine.capture();
  for (int cycle = 0; cycle < GetParam().count; ++cycle) {
    engine.take_state(REPRISE_STATE_ACTIVE);
    ASSERT_TRUE(engine.quit_and_reenter());
    ASSERT_EQ(engine.capture(), first);
    ASSERT_EQ(engine.take("opened"), "opened 1 0 ");
    ASSERT_EQ(engine.take("ready"), "ready 1");
  }
  ASSERT_OK(reprise_quit(engine));
  engine.take_state(REPRISE_STATE_DORMANT);
  const Footprint after = footprint_once_down_to(before.threads);
  EXPECT_EQ(after.threads, before.threads);
  EXPECT_EQ(after.descriptors, before.descriptors);
}

}  // namespace
}  // namespace reprise::test
