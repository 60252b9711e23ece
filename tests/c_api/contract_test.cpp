#include <atomic>
#include <cmath>
#include <filesystem>
#include <future>
#include <thread>

#include "c_api/embedded.h"
#include "reprise/embedded_app.h"
#include "support/eventually.h"

namespace reprise::test {
namespace {

using Call = std::function<reprise_result(Embedded&)>;

void without_gpu(reprise_config& config) { config.arguments = "--gpu=null"; }
void ignore_bitmap(void*, reprise_result, const char*, const reprise_bitmap*) {}
void ignore_hit(void*, const reprise_hit*) {}

bool last_error_has(const std::string& text) {
  return std::string(reprise_last_error()).find(text) != std::string::npos;
}

class Echo final : public App {
 public:
  void message(std::string_view text) override {
    if (text == "quit") engine().request_quit();
    EXPECT_TRUE(engine().send_message(engine().settings().title + ": " + std::string(text)));
  }
};

enum Column { Created, Running, Paused, Quit, Destroyed, kColumns };

void bring_to(Embedded& engine, int column) {
  ASSERT_OK(engine.attach());
  if (column == Created) return;
  ASSERT_OK(reprise_activate(engine));
  engine.take_state(REPRISE_STATE_ACTIVE);
  if (column == Paused) {
    ASSERT_OK(reprise_pause(engine));
    engine.take_state(REPRISE_STATE_INACTIVE);
  } else if (column == Quit) {
    ASSERT_OK(reprise_quit(engine));
    engine.take_state(REPRISE_STATE_DORMANT);
  } else if (column == Destroyed) {
    ASSERT_OK(reprise_destroy(engine));
  }
}

// The table of docs/embedding.md: y is REPRISE_OK, and - is REPRISE_WRONG_STATE.
TEST(CApiTest, EachCallInEachStateHasItsDocumentedResult) {
  reprise_view view = 0;
  reprise_memory memory = {sizeof memory};
  reprise_camera camera = {sizeof camera};
  reprise_status status = {sizeof status};
  const reprise_material material = {sizeof material};
#define ROW(results, call)                            \
  {                                                   \
    #call, results, [&](Embedded& e) { return call; } \
  }
  const struct {
    const char* name;
    std::string_view results;
    Call call;
  } rows[] = {
      ROW("y----", reprise_activate(e)),
      ROW("-y---", reprise_pause(e)),
      ROW("--y--", reprise_resume(e)),
      ROW("-yy--", reprise_quit(e)),
      ROW("---y-", reprise_reenter(e)),
      ROW("yyyy-", reprise_destroy(e)),
      ROW("yyyy-", reprise_destroy_async(e)),
      ROW("-----", reprise_step(e, 0)),
      ROW("-yy--", reprise_send_message(e, "a", 1)),
      ROW("-yy--", reprise_send_to_package(e, kMain, "a", 1)),
      ROW("-yy--", reprise_capture(e, kMain, 8, 8, ignore_bitmap, nullptr)),
      ROW("-yy--", reprise_pick(e, kMain, 1, 1, ignore_hit, nullptr)),
      ROW("yyyy-", reprise_refuse_messages(e, 1)),
      ROW("yyyy-", reprise_trim_memory(e, 80)),
      ROW("yyyy-", reprise_set_audio_focus(e, REPRISE_AUDIO_DUCK)),
      ROW("yyyy-", reprise_get_memory(e, &memory)),
      ROW("yyyy-", reprise_add_view(e, &view)),
      ROW("yyyy-", (reprise_add_view(e, &view), reprise_remove_view(e, view))),
      ROW("yyyy-", (reprise_add_view(e, &view), e.attach(view))),
      ROW("-----", e.attach()),
      ROW("yyyy-", reprise_set_visible(e, kMain, 0)),
      ROW("yyyy-", reprise_resize(e, kMain, 9, 7)),
      ROW("yyyy-", reprise_redraw(e, kMain)),
      ROW("yyyy-", reprise_detach(e, kMain)),
      ROW("yyyy-", reprise_send_touch(e, kMain, REPRISE_PHASE_DOWN, 0, 1, 1)),
      ROW("yyyy-", reprise_send_key(e, kMain, REPRISE_PHASE_DOWN, 4)),
      ROW("yyyy-", reprise_open_file(e, kMain, (e.folder / "none.glb").c_str())),
      ROW("yyyy-", reprise_open_asset(e, kMain, "none.glb")),
      ROW("yyyy-", e.open(card_model())),
      ROW("yyyy-", reprise_close_map(e, kMain)),
      ROW("yyyy-", reprise_set_background(e, kMain, 0)),
      ROW("yyyy-", reprise_set_camera(e, kMain, nullptr)),
      ROW("yyyy-", reprise_get_camera(e, kMain, &camera)),
      ROW("yyyy-", reprise_set_light(e, kMain, nullptr)),
      ROW("yyyy-", reprise_play_animation(e, kMain, nullptr, nullptr)),
      ROW("yyyy-", reprise_stop_animation(e, kMain, 0)),
      ROW("yyyy-", reprise_set_morph(e, kMain, "a", 1)),
      ROW("yyyy-", reprise_set_material(e, kMain, "a", &material)),
      ROW("yyyy-", reprise_add_model(e, kMain, nullptr, &view)),
      ROW("yyyy-", (reprise_add_model(e, kMain, nullptr, &view), reprise_remove_model(e, view))),
      ROW("yyyy-", reprise_place_model(e, kMain, nullptr)),
      ROW("yyyy-", reprise_move_camera(e, kMain, nullptr, 1)),
      ROW("yyyy-", reprise_focus_part(e, kMain, "a", 1)),
      ROW("yyyy-", reprise_set_controls(e, kMain, nullptr)),
      ROW("yyyy-", reprise_play_layer(e, kMain, "a", nullptr, nullptr)),
      ROW("yyyy-", reprise_seek_animation(e, kMain, 1)),
      ROW("yyyy-", reprise_set_part_visible(e, kMain, "a", 0)),
      ROW("yyyy-", reprise_set_texture(e, kMain, "a", 0, nullptr)),
      ROW("yyyy-", reprise_set_anchor(e, kMain, "a", nullptr)),
      ROW("yyyy-", reprise_play_sound(e, kMain, nullptr, nullptr, nullptr)),
      ROW("yyyy-", reprise_get_status(e, kMain, &status)),
  };
#undef ROW
  const reprise_state states[] = {REPRISE_STATE_CREATED, REPRISE_STATE_ACTIVE,
                                  REPRISE_STATE_INACTIVE, REPRISE_STATE_DORMANT,
                                  REPRISE_STATE_DESTROYED};
  for (const auto& row : rows) {
    for (int column = 0; column < kColumns; ++column) {
      SCOPED_TRACE(std::string(row.name) + " in column " + std::to_string(column));
      Embedded engine([](reprise_config& config) {
        without_gpu(config);
        config.on_log = [](void*, int32_t, const char*) {};
      });
      bring_to(engine, column);
      const bool accepted = row.results[column] == 'y';
      EXPECT_EQ(row.call(engine), accepted ? REPRISE_OK : REPRISE_WRONG_STATE);
      if (accepted && reprise_get_state(engine) == REPRISE_STATE_DESTROYED) {
        engine.take_state(REPRISE_STATE_DESTROYED);
      }
      if (accepted) continue;
      EXPECT_EQ(reprise_get_state(engine), states[column]);
    }
  }
}

TEST(CApiTest, BadArgumentsAreRefusedWithTheirCause) {
  Embedded engine(without_gpu);
  const auto refused = [](reprise_result result, reprise_result code, const char* cause) {
    EXPECT_EQ(result, code) << cause;
    EXPECT_TRUE(last_error_has(cause)) << reprise_last_error();
  };
  constexpr reprise_result kInvalid = REPRISE_INVALID_ARGUMENT;
  reprise_engine other = 0;
  const reprise_config unsized = {};
  const reprise_config flagged = {sizeof flagged, 1U << 20U};
  refused(reprise_create(nullptr, &other), kInvalid, "config is null");
  refused(reprise_create(&unsized, &other), kInvalid, "struct_size");
  refused(reprise_create(&flagged, &other), REPRISE_UNSUPPORTED, "flag");
  refused(reprise_pause(0), kInvalid, "handle");
  refused(reprise_destroy(engine + 1000), kInvalid, "handle");
  refused(reprise_get_memory(engine, nullptr), kInvalid, "memory is null");
  refused(reprise_send_message(engine, "", (1U << 20U) + 1), REPRISE_TOO_LARGE, "1 MiB");
  refused(reprise_remove_view(engine, kMain), kInvalid, "main view");
  refused(reprise_resize(engine, kMain, 0, 4), kInvalid, "above zero");
  refused(reprise_resize(engine, kMain, 4, 8193), REPRISE_TOO_LARGE, "8192");
  refused(reprise_detach(engine, kMain), REPRISE_WRONG_STATE, "no window");
  refused(engine.attach(kMain, &other), REPRISE_UNSUPPORTED, "headless");
  refused(reprise_send_touch(engine, kMain, 4, 0, 0, 0), kInvalid, "phase");
  refused(reprise_send_touch(engine, kMain, REPRISE_PHASE_DOWN, 0, NAN, 0), kInvalid, "finite");
  refused(reprise_open_file(engine, kMain, "/"), kInvalid, "does not name a file");
  const reprise_source astray = {sizeof astray, REPRISE_SOURCE_FILE, "/a\nfile", "/elsewhere"};
  refused(reprise_open(engine, kMain, &astray, nullptr), kInvalid, "a\\x0");
  refused(reprise_open_bytes(engine, kMain, "", SIZE_MAX, nullptr, nullptr), REPRISE_TOO_LARGE,
          "512 MiB");
  refused(reprise_set_morph(engine, kMain, nullptr, 1), kInvalid, "name is null");
  const reprise_camera camera = {.struct_size = sizeof camera, .pitch_degrees = 91};
  refused(reprise_set_camera(engine, kMain, &camera), kInvalid, "pitch");
  const reprise_light light = {.struct_size = sizeof light, .lux = INFINITY};
  refused(reprise_set_light(engine, kMain, &light), kInvalid, "finite");
  const reprise_material material = {sizeof material, REPRISE_MATERIAL_METALLIC, 0, 0, NAN};
  refused(reprise_set_material(engine, kMain, "a", &material), kInvalid, "0 to 1");
  reprise_model_info info = {sizeof info};
  refused(reprise_get_model_info(engine, kMain, &info), REPRISE_WRONG_STATE, "no model");

  reprise_view gone = 0;
  ASSERT_OK(reprise_add_view(engine, &gone));
  ASSERT_OK(reprise_remove_view(engine, gone));
  refused(engine.attach(gone), REPRISE_NOT_FOUND, "no view 2");
  refused(engine.open("{}", gone), REPRISE_NOT_FOUND, "no view 2");
  refused(reprise_set_background(engine, gone, 0), REPRISE_NOT_FOUND, "no view 2");
  refused(reprise_pick(engine, gone, 0, 0, ignore_hit, nullptr), REPRISE_NOT_FOUND, "no view 2");
}

TEST(CApiTest, StructsKeepTheirLayoutsAndALaterOneIsAccepted) {
  EXPECT_EQ(reprise_abi_version(), 2U);
  EXPECT_EQ(offsetof(reprise_config, on_event), 8 + 14 * sizeof(void*));
  EXPECT_EQ(sizeof(reprise_config), 8 + 15 * sizeof(void*));
  EXPECT_EQ(offsetof(reprise_event, message), 32U);
  EXPECT_EQ(offsetof(reprise_source, width), 8 + 6 * sizeof(void*));
  EXPECT_EQ(sizeof(reprise_surface), 16 + sizeof(void*));
  EXPECT_EQ(sizeof(reprise_memory), 56U);
  EXPECT_EQ(offsetof(reprise_camera, pan), 40U);
  EXPECT_EQ(offsetof(reprise_light, casts_shadow), 32U);
  EXPECT_EQ(sizeof(reprise_light), 36U);
  EXPECT_EQ(offsetof(reprise_animation, source), 20U);
  EXPECT_EQ(sizeof(reprise_material), 24U);
  EXPECT_EQ(offsetof(reprise_model_info, variants), 44U);
  EXPECT_EQ(sizeof(reprise_model_info), 56U);
  EXPECT_EQ(offsetof(reprise_bitmap, rgba), 16U);
  EXPECT_EQ(sizeof(reprise_bitmap), 32U);
  EXPECT_EQ(sizeof(reprise_hit), 24 + 2 * sizeof(void*));

  const Embedded engine(without_gpu);
  struct {
    reprise_camera known;
    int added;
  } later = {{.struct_size = sizeof later, .zoom = 3}, 7};
  ASSERT_OK(reprise_set_camera(engine, kMain, &later.known));
  later.known.zoom = 0;
  ASSERT_OK(reprise_get_camera(engine, kMain, &later.known));
  EXPECT_EQ(later.known.zoom, 3);
  EXPECT_EQ(later.known.struct_size, sizeof later);
  EXPECT_EQ(later.added, 7);
}

TEST(CApiTest, CallbacksCanDriveTheWholeLifecycle) {
  Embedded engine(without_gpu);
  int visits = 0;
  engine.on_line = [&](const std::string& line) {
    if (line == "ready 1") {
      EXPECT_OK(reprise_quit(engine));
    } else if (line == "state 3") {
      EXPECT_OK(++visits < 3 ? reprise_reenter(engine) : reprise_destroy(engine));
    }
  };
  ASSERT_OK(engine.attach());
  ASSERT_OK(reprise_activate(engine));
  engine.take_state(REPRISE_STATE_DESTROYED);
  EXPECT_EQ(visits, 3);
}

TEST(CApiTest, DestroyAsyncReturnsWhileACallbackIsStuck) {
  Embedded engine(without_gpu);
  std::promise<void> entered;
  std::promise<void> released;
  engine.on_line = [&](const std::string& line) {
    if (line != "state 2") return;
    entered.set_value();
    released.get_future().wait();
  };
  ASSERT_OK(reprise_activate(engine));
  entered.get_future().wait();
  EXPECT_OK(reprise_destroy_async(engine));
  EXPECT_EQ(reprise_resume(engine), REPRISE_WRONG_STATE);
  released.set_value();
  engine.take_state(REPRISE_STATE_DESTROYED);
}

TEST(CApiTest, AManualEngineCallsBackOnlyInsideStep) {
  Embedded engine([](reprise_config& config) {
    without_gpu(config);
    config.flags |= REPRISE_CONFIG_MANUAL;
  });
  bool stepping = false;
  bool ready = false;
  engine.on_line = [&, host = std::this_thread::get_id()](const std::string& line) {
    EXPECT_TRUE(stepping && std::this_thread::get_id() == host) << line;
    ready = ready || line == "ready 1";
  };
  ASSERT_OK(engine.attach());
  ASSERT_OK(engine.open(card_model()));
  ASSERT_OK(reprise_activate(engine));
  stepping = true;
  EXPECT_TRUE(eventually([&] { return reprise_step(engine, 0.01F) == REPRISE_OK && ready; }));
  EXPECT_OK(reprise_destroy(engine));
  EXPECT_EQ(engine.lines().back(), "state 4");
}

TEST(CApiTest, AFailedStartNamesItsCauseAndLeavesTheEngineDormant) {
  Embedded engine([](reprise_config& config) { config.arguments = "--gpu=glide"; });
  ASSERT_OK(reprise_activate(engine));
  EXPECT_NE(engine.take("error 0").find("glide"), std::string::npos);
  engine.take_state(REPRISE_STATE_DORMANT);
}

TEST(CApiTest, WhatWaitedForAFailedStartIsAnswered) {
  Embedded engine([](reprise_config& config) {
    config.arguments = "--gpu=glide";
    config.flags |= REPRISE_CONFIG_MANUAL;
  });
  int misses = 0;
  const auto count = [](void* sum, const reprise_hit* hit) { *static_cast<int*>(sum) += !hit; };
  EXPECT_EQ(reprise_pick(engine, kMain, 1, 1, count, &misses), REPRISE_WRONG_STATE);
  ASSERT_OK(reprise_activate(engine));
  ASSERT_OK(reprise_send_message(engine, "a", 1));
  ASSERT_OK(reprise_pick(engine, kMain, 1, 1, count, &misses));
  ASSERT_OK(reprise_step(engine, 0));
  EXPECT_NE(engine.take("error 0 10").find("messages"), std::string::npos);
  engine.take_state(REPRISE_STATE_DORMANT);
  EXPECT_EQ(misses, 1);
}

TEST(CApiTest, PicksAndCapturesAreAnsweredBeforeADestroyIsReported) {
  for (const bool started : {false, true}) {
    Embedded engine([](reprise_config& config) {
      without_gpu(config);
      config.flags |= REPRISE_CONFIG_MANUAL;
    });
    int answers = 0;
    const auto count = [](void* sum, auto...) { ++*static_cast<int*>(sum); };
    engine.on_line = [&](const std::string& line) {
      EXPECT_TRUE(line != "state 4" || answers == 2);
    };
    ASSERT_OK(reprise_activate(engine));
    if (started) {
      ASSERT_OK(reprise_step(engine, 0));
    }
    ASSERT_OK(reprise_pick(engine, kMain, 1, 1, count, &answers));
    ASSERT_OK(reprise_capture(engine, kMain, 8, 8, count, &answers));
    ASSERT_OK(reprise_destroy(engine));
    EXPECT_EQ(answers, 2);
  }
}

TEST(CApiTest, TheReleaseOfBorrowedBytesMayCallTheApi) {
  struct Lender {
    reprise_engine engine;
    std::atomic<int> released = 0;
  };
  const auto release = [](void* user) {
    auto& lender = *static_cast<Lender*>(user);
    // Between them, these take each of the engine's locks.
    (void)reprise_set_background(lender.engine, kMain, 0);
    (void)reprise_resize(lender.engine, kMain, 4, 4);
    (void)reprise_send_message(lender.engine, "a", 1);
    ++lender.released;
  };
  const std::string model = card_model();
  Embedded engine(without_gpu);
  Lender lender = {engine};
  const auto lend = [&](reprise_view view) {
    return reprise_open_bytes(engine, view, model.data(), model.size(), release, &lender);
  };
  reprise_view second = 0;
  ASSERT_OK(reprise_add_view(engine, &second));
  for (const reprise_view view : {kMain, kMain, second}) EXPECT_OK(lend(view));
  EXPECT_OK(reprise_remove_view(engine, second));
  EXPECT_TRUE(eventually([&] { return lender.released == 2; }));
  EXPECT_OK(reprise_activate(engine));
  EXPECT_OK(lend(kMain));
  EXPECT_OK(reprise_destroy(engine));
  EXPECT_EQ(lender.released, 4);
  EXPECT_EQ(lend(kMain), REPRISE_WRONG_STATE);
  EXPECT_EQ(lender.released, 5);
}

TEST(CApiTest, ARedrawIsAnsweredAlsoWhilePaused) {
  Embedded engine(without_gpu);
  ASSERT_TRUE(engine.show(card_model()));
  ASSERT_OK(reprise_pause(engine));
  engine.take_state(REPRISE_STATE_INACTIVE);
  ASSERT_OK(reprise_redraw(engine, kMain));
  engine.take("ready 1");
  EXPECT_EQ(reprise_get_state(engine), REPRISE_STATE_INACTIVE);
}

TEST(CApiTest, AHostEmbedsItsOwnGame) {
  Embedded engine([](reprise_config& config) {
    without_gpu(config);
    config.create_app = [](void*) { return reprise::embed(std::make_unique<Echo>()); };
  });
  engine.folder.write("reprise.toml", "title = \"Echo\"\n");
  EXPECT_EQ(reprise_set_background(engine, kMain, 0), REPRISE_UNSUPPORTED);
  ASSERT_OK(reprise_activate(engine));
  const std::string text("a\0\xF0\x9F\xA6\x8A", 6);
  ASSERT_OK(reprise_send_message(engine, text.data(), text.size()));
  EXPECT_EQ(engine.take("message"), "message Echo: " + text);
  ASSERT_OK(reprise_send_message(engine, "quit", 4));
  engine.take_state(REPRISE_STATE_DORMANT);
}

TEST(CApiTest, BorrowedBytesGoBackAtQuitAndTheModelStillReturns) {
  Embedded engine(without_gpu);
  std::string model = card_model();
  std::atomic<int> released = 0;
  const auto lend = [&](reprise_view view) {
    const auto release = [](void* count) { ++*static_cast<std::atomic<int>*>(count); };
    return reprise_open_bytes(engine, view, model.data(), model.size(), release, &released);
  };
  EXPECT_EQ(lend(99), REPRISE_NOT_FOUND);
  EXPECT_EQ(released, 1);

  ASSERT_OK(lend(kMain));
  ASSERT_OK(reprise_activate(engine));
  EXPECT_EQ(engine.take("opened"), "opened 1 0 ");
  ASSERT_OK(reprise_quit(engine));
  engine.take_state(REPRISE_STATE_DORMANT);
  EXPECT_EQ(released, 2);

  reprise_view second = 0;
  ASSERT_OK(reprise_add_view(engine, &second));
  ASSERT_OK(lend(second));
  ASSERT_TRUE(eventually([&] { return released == 3; }));
  std::fill(model.begin(), model.end(), 'x');
  std::filesystem::remove_all(engine.folder / "cache");
  ASSERT_OK(reprise_reenter(engine));
  EXPECT_EQ(engine.take("opened 1"), "opened 1 0 ");
  EXPECT_EQ(engine.take("opened 2"), "opened 2 0 ");
}

TEST(CApiTest, BytesSurviveAQuitWhenTheCacheFolderIsUnusable) {
  const TempDir folder;
  const std::string not_a_folder = folder.write("file", "");
  Embedded engine([&](reprise_config& config) {
    without_gpu(config);
    config.cache_dir = not_a_folder.c_str();
  });
  ASSERT_TRUE(engine.show(card_model()));
  ASSERT_TRUE(engine.quit_and_reenter());
  EXPECT_EQ(engine.take("opened"), "opened 1 0 ");
}

TEST(CApiTest, FilesOpenByLinkAndByOddNameAndFailuresNameThem) {
  Embedded engine(without_gpu);
  const TempDir elsewhere;
  std::filesystem::create_symlink(elsewhere.write("card.gltf", card_model()),
                                  engine.folder / "li nk%20\xF0\x9F\xA6\x8A.gltf");
  engine.folder.write("models/card.gltf", card_model());
  engine.folder.write("cut.gltf", card_model().substr(0, 200));
  ASSERT_OK(reprise_activate(engine));
  const auto opened = [&](const std::string& name) {
    EXPECT_OK(reprise_open_file(engine, kMain, (engine.folder / name).c_str()));
    return engine.take("opened");
  };
  EXPECT_EQ(opened("li nk%20\xF0\x9F\xA6\x8A.gltf"), "opened 1 0 ");
  engine.take("progress 1 100");
  EXPECT_TRUE(opened("none.glb").starts_with("opened 1 3 " + engine.folder / "none.glb"));
  EXPECT_TRUE(opened("cut.gltf").starts_with("opened 1 4 " + engine.folder / "cut.gltf"));
  ASSERT_OK(reprise_open_asset(engine, kMain, "models/card.gltf"));
  EXPECT_EQ(engine.take("opened"), "opened 1 0 ");
}

}  // namespace
}  // namespace reprise::test
