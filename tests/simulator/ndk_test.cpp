// Android's own behaviour, as a game sees it.

#include <EGL/egl.h>
#include <GLES3/gl3.h>
#include <android/choreographer.h>
#include <android/looper.h>
#include <gtest/gtest.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <thread>

#include "simulator/standalone.h"
#include "support/paths.h"

namespace reprise::sim {
namespace {

class Egl : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(eglInitialize(display, nullptr, nullptr));
    const EGLint wishes[] = {
        EGL_SURFACE_TYPE,    EGL_WINDOW_BIT,     EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8,
        EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_NONE};
    EGLint count = 0;
    ASSERT_TRUE(eglChooseConfig(display, wishes, &config, 1, &count));
    ASSERT_EQ(count, 1);
    context = make_context();
    surface = make_surface();
    ASSERT_TRUE(eglMakeCurrent(display, surface, surface, context));
  }

  void TearDown() override {
    eglReleaseThread();
    eglTerminate(display);
    EXPECT_EQ(reference_count(window), 1);
    ANativeWindow_release(window);
  }

  EGLContext make_context() {
    const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
    return eglCreateContext(display, config, nullptr, version);
  }
  EGLSurface make_surface() { return eglCreateWindowSurface(display, config, window, nullptr); }

  ANativeWindow* window = make_window({3, 2});
  EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  EGLConfig config = nullptr;
  EGLContext context = nullptr;
  EGLSurface surface = nullptr;
  const std::size_t earlier_violations = violations().size();
};

TEST_F(Egl, ASwapShowsTheFrameUprightAndLeavesTheGamesStateAlone) {
  glClearColor(0, 0, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 1, 3, 1);
  glClearColor(1, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glPixelStorei(GL_PACK_ALIGNMENT, 8);
  ASSERT_TRUE(eglSwapBuffers(display, surface));

  const Image frame = last_frame(window);
  ASSERT_EQ(frame.size, (Size{3, 2}));
  EXPECT_EQ(std::vector(frame.rgba.begin() + 8, frame.rgba.begin() + 16),
            (std::vector<std::uint8_t>{255, 0, 0, 255, 0, 0, 255, 255}));
  GLint value = 0;
  glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &value);
  EXPECT_EQ(value, framebuffer);
  glGetIntegerv(GL_PACK_ALIGNMENT, &value);
  EXPECT_EQ(value, 8);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_F(Egl, AWindowTakesOneProducer) {
  EXPECT_EQ(make_surface(), EGL_NO_SURFACE);
  EXPECT_EQ(eglGetError(), EGL_BAD_ALLOC);
  EXPECT_EQ(eglGetError(), EGL_SUCCESS);
  // Destroying a current surface frees the window at once, but still holds a reference to it.
  ASSERT_TRUE(eglDestroySurface(display, surface));
  EXPECT_EQ(reference_count(window), 2);
  EXPECT_NE(make_surface(), EGL_NO_SURFACE);
  EXPECT_EQ(eglCreateWindowSurface(display, config, nullptr, nullptr), EGL_NO_SURFACE);
  EXPECT_EQ(eglGetError(), EGL_BAD_NATIVE_WINDOW);
}

TEST_F(Egl, AnAbandonedWindowFailsAndADestroyedOneIsAViolation) {
  abandon_window(window);
  EXPECT_LT(ANativeWindow_getWidth(window), 0);
  EXPECT_FALSE(eglSwapBuffers(display, surface));
  EXPECT_EQ(eglGetError(), EGL_BAD_SURFACE);
  EXPECT_EQ(violations().size(), earlier_violations);
  mark_window_destroyed(window);
  EXPECT_FALSE(eglSwapBuffers(display, surface));
  EXPECT_TRUE(eglDestroySurface(display, surface));
  EXPECT_EQ(make_surface(), EGL_NO_SURFACE);
  EXPECT_EQ(violations().size(), earlier_violations + 2);
}

TEST_F(Egl, TheSurfaceFollowsItsWindowsSize) {
  resize_window(window, {5, 7});
  ASSERT_TRUE(eglSwapBuffers(display, surface));
  ASSERT_TRUE(eglSwapBuffers(display, surface));
  EXPECT_EQ(last_frame(window).size, (Size{5, 7}));
  EXPECT_EQ(eglGetCurrentSurface(EGL_DRAW), surface);
}

TEST_F(Egl, SmallerBuffersLeaveTheWindowsOwnSizeAlone) {
  ASSERT_EQ(ANativeWindow_setBuffersGeometry(window, 2, 1, 0), 0);
  ASSERT_TRUE(eglSwapBuffers(display, surface));
  ASSERT_TRUE(eglSwapBuffers(display, surface));
  EXPECT_EQ(last_frame(window).size, (Size{2, 1}));
  EXPECT_EQ((Size{ANativeWindow_getWidth(window), ANativeWindow_getHeight(window)}), (Size{3, 2}));
}

TEST_F(Egl, InitializeIsCounted) {
  ASSERT_TRUE(eglInitialize(display, nullptr, nullptr));
  ASSERT_TRUE(eglTerminate(display));
  EXPECT_TRUE(eglSwapBuffers(display, surface));
  ASSERT_TRUE(eglTerminate(display));
  EXPECT_FALSE(has_producer(window));
  EXPECT_EQ(make_context(), EGL_NO_CONTEXT);
  EXPECT_EQ(eglGetError(), EGL_NOT_INITIALIZED);
}

TEST_F(Egl, ALostContextStaysLostAndANewOneWorks) {
  lose_contexts();
  EXPECT_FALSE(eglSwapBuffers(display, surface));
  EXPECT_EQ(eglGetError(), EGL_CONTEXT_LOST);
  EXPECT_FALSE(eglMakeCurrent(display, surface, surface, context));
  ASSERT_TRUE(eglMakeCurrent(display, surface, surface, make_context()));
  EXPECT_TRUE(eglSwapBuffers(display, surface));
}

TEST_F(Egl, GetProcAddressGivesTheSimulatorsFunctions) {
  const auto swap =
      reinterpret_cast<decltype(&eglSwapBuffers)>(eglGetProcAddress("eglSwapBuffers"));
  EXPECT_TRUE(swap(display, surface));
  EXPECT_EQ(frame_count(window), 1);
}

TEST(Looper, ReportsIdentsCallsBackAndLetsPollAllSwallowAWake) {
  std::thread([] {
    EXPECT_EQ(AChoreographer_getInstance(), nullptr);
    ALooper* looper = ALooper_prepare(ALOOPER_PREPARE_ALLOW_NON_CALLBACKS);
    EXPECT_EQ(ALooper_pollOnce(0, nullptr, nullptr, nullptr), ALOOPER_POLL_TIMEOUT);
    ALooper_wake(looper);
    EXPECT_EQ(ALooper_pollOnce(-1, nullptr, nullptr, nullptr), ALOOPER_POLL_WAKE);

    const int ready = eventfd(1, 0);
    int calls = 0;
    void* data = nullptr;
    ALooper_addFd(looper, ready, 7, ALOOPER_EVENT_INPUT, nullptr, &calls);
    EXPECT_EQ(ALooper_pollOnce(-1, nullptr, nullptr, &data), 7);
    EXPECT_EQ(data, &calls);

    const auto once = [](int, int, void* count) { return ++*static_cast<int*>(count), 0; };
    ALooper_addFd(looper, ready, 0, ALOOPER_EVENT_INPUT, once, &calls);
    ALooper_wake(looper);
    EXPECT_EQ(ALooper_pollAll(0, nullptr, nullptr, nullptr), ALOOPER_POLL_TIMEOUT);
    EXPECT_EQ(calls, 1);
    EXPECT_EQ(ALooper_removeFd(looper, ready), 0);
    close(ready);
  }).join();
}

TEST(Choreographer, CallsBackOnceForEachPostOnAVsync) {
  ALooper_prepare(0);
  static std::vector<std::int64_t> times;
  for (std::size_t posted = 1; posted <= 2; ++posted) {
    AChoreographer_postFrameCallback64(
        AChoreographer_getInstance(), [](std::int64_t time, void*) { times.push_back(time); },
        nullptr);
    while (times.size() < posted) ALooper_pollOnce(-1, nullptr, nullptr, nullptr);
  }
  EXPECT_EQ(ALooper_pollOnce(40, nullptr, nullptr, nullptr), ALOOPER_POLL_TIMEOUT);
  EXPECT_GT(times[1], times[0]);
  EXPECT_EQ((times[1] - times[0]) % 16'666'667, 0);
}

TEST(Assets, AreFoundOnlyByTheirExactName) {
  const test::TempDir folder;
  folder.write("secret", "no");
  folder.write("assets/maps/one.txt", "hello");
  folder.write("assets/maps/deeper/two.txt", "");
  static AAssetManager* const manager = make_asset_manager(folder / "assets");
  for (const char* name :
       {"../secret", "./maps/one.txt", "/maps/one.txt", "maps", "MAPS/one.txt"}) {
    EXPECT_EQ(AAssetManager_open(manager, name, AASSET_MODE_RANDOM), nullptr) << name;
  }
  AAsset* asset = AAssetManager_open(manager, "maps/one.txt", AASSET_MODE_RANDOM);
  ASSERT_NE(asset, nullptr);
  char bytes[8] = {};
  EXPECT_EQ(AAsset_seek(asset, 6, SEEK_SET), -1);
  EXPECT_EQ(AAsset_seek(asset, -3, SEEK_END), 2);
  EXPECT_EQ(AAsset_read(asset, bytes, sizeof bytes), 3);
  EXPECT_STREQ(bytes, "llo");
  AAsset_close(asset);

  AAssetDir* listing = AAssetManager_openDir(manager, "maps");
  EXPECT_STREQ(AAssetDir_getNextFileName(listing), "one.txt");
  EXPECT_EQ(AAssetDir_getNextFileName(listing), nullptr);
  AAssetDir_close(listing);
}

}  // namespace
}  // namespace reprise::sim
