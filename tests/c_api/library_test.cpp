#include <sstream>

#include "c_api/embedded.h"
#include "support/eventually.h"
#include "support/process.h"
#include "support/xvfb.h"

// Last, for its macros.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace reprise::test {
namespace {

TEST(CLibraryTest, ExportsBothApisAndNothingElse) {
  const Finished listed =
      run({"nm", "-D", "-C", "--defined-only", "--just-symbols", build_path("lib/libreprise.so")});
  ASSERT_EQ(listed.status, 0) << listed.err;
  const std::string header = read_file(source_path("include/reprise/reprise.h"));
  std::istringstream symbols(listed.out);
  for (std::string symbol; std::getline(symbols, symbol);) {
    if (symbol.starts_with("reprise_")) {
      EXPECT_NE(header.find(symbol + "("), std::string::npos) << symbol;
    } else {
      EXPECT_TRUE(symbol.starts_with("reprise::") || symbol.find(" for reprise::") != symbol.npos)
          << symbol;
    }
  }
  for (const char* wanted : {"reprise_create", "reprise_get_name", "reprise::Scene::spawn",
                             "reprise::Mixer::play", "reprise::archive_mount"}) {
    EXPECT_NE(listed.out.find(wanted), std::string::npos) << wanted;
  }
  for (const char* hidden : {"reprise::Runtime", "reprise::rhi", "reprise::c_api"}) {
    EXPECT_EQ(listed.out.find(std::string("\n") + hidden), std::string::npos) << hidden;
  }
}

TEST(CLibraryTest, TheExampleHostLeavesComesBackAndSavesAPicture) {
  const TempDir folder;
  const auto host = [&](const std::string& model) {
    return run({build_path("bin/c_host"), model, folder / "cache", folder / "card.pam"});
  };
  const Finished shown = host(folder.write("card.gltf", card_model()));
  ASSERT_EQ(shown.status, 0) << shown.err;
  EXPECT_NE(shown.out.find("dormant: 0 KiB"), std::string::npos) << shown.out;
  const std::string picture = read_file(folder / "card.pam");
  EXPECT_EQ(picture.substr(picture.size() - 4 * (256 * 128 - 128), 4),
            std::string("\xFF\0\0\xFF", 4));

  const Finished missing = host(folder / "none.glb");
  EXPECT_EQ(missing.status, 2);
  EXPECT_NE(missing.err.find("none.glb"), std::string::npos) << missing.err;
}

TEST(CLibraryTest, DrawsIntoAHostsX11Window) {
  const Xvfb server;
  const std::string& name = server.display();
  setenv("DISPLAY", name.c_str(), 1);
  ::Display* display = XOpenDisplay(name.c_str());
  ASSERT_NE(display, nullptr);
  const Window window =
      XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 32, 32, 0, 0, 0);
  XMapWindow(display, window);
  XSync(display, False);
  const auto shows = [&](int x, int y, unsigned long color) {
    return eventually([&] {
      XImage* image = XGetImage(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
      const unsigned long seen = XGetPixel(image, 0, 0) & 0xFFFFFFU;
      XDestroyImage(image);
      return seen == color;
    });
  };
  {
    Embedded engine([](reprise_config& config) { config.flags = 0; });
    ASSERT_OK(engine.attach(kMain, reinterpret_cast<void*>(window)));
    ASSERT_OK(engine.open(card_model()));
    ASSERT_OK(reprise_activate(engine));
    EXPECT_TRUE(shows(16, 16, 0xFF0000));

    XResizeWindow(display, window, 64, 48);
    XSync(display, False);
    ASSERT_OK(reprise_resize(engine, kMain, 64, 48));
    EXPECT_TRUE(shows(40, 34, 0xFF0000));
    ASSERT_OK(reprise_set_background(engine, kMain, 0xFF0000FF));
    ASSERT_TRUE(engine.quit_and_reenter());
    EXPECT_TRUE(shows(63, 47, 0x0000FF));
    ASSERT_OK(reprise_detach(engine, kMain));
    XDestroyWindow(display, window);
    XSync(display, False);
  }
  XCloseDisplay(display);
}

}  // namespace
}  // namespace reprise::test
