#include "x_server.h"

#include <array>
#include <cstdlib>
#include <stdexcept>

#include "support/eventually.h"

namespace reprise::test {
namespace {

xcb_window_t id_of(void* window) {
  return static_cast<xcb_window_t>(reinterpret_cast<std::uintptr_t>(window));
}

void wait_for(xcb_connection_t* connection, xcb_void_cookie_t request) {
  if (xcb_request_check(connection, request) != nullptr) throw std::runtime_error("an X error");
}

}  // namespace

XServer::XServer()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "512x128x24", "-nolisten", "tcp"}) {
  if (!eventually([&] { return server_.out().ends_with('\n'); })) {
    throw std::runtime_error("Xvfb did not start: " + server_.err());
  }
  name_ = ":" + std::to_string(std::stoi(server_.out()));
  connection_ = xcb_connect(name_.c_str(), nullptr);
}

XServer::~XServer() {
  xcb_disconnect(connection_);
  server_.terminate();
}

void* XServer::create_window(Size size, int column) {
  const xcb_screen_t* screen = xcb_setup_roots_iterator(xcb_get_setup(connection_)).data;
  const xcb_window_t id = xcb_generate_id(connection_);
  xcb_create_window(connection_, XCB_COPY_FROM_PARENT, id, screen->root,
                    static_cast<std::int16_t>(column * 32), 0, size.width, size.height, 0,
                    XCB_WINDOW_CLASS_INPUT_OUTPUT, screen->root_visual, 0, nullptr);
  wait_for(connection_, xcb_map_window_checked(connection_, id));
  return reinterpret_cast<void*>(std::uintptr_t{id});
}

void XServer::resize(void* window, Size size) {
  const std::array values = {size.width, size.height};
  wait_for(connection_, xcb_configure_window_checked(
                            connection_, id_of(window),
                            XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT, values.data()));
}

void XServer::destroy(void* window) {
  wait_for(connection_, xcb_destroy_window_checked(connection_, id_of(window)));
}

Image XServer::grab(void* window, Size size) {
  xcb_get_image_reply_t* reply =
      xcb_get_image_reply(connection_,
                          xcb_get_image(connection_, XCB_IMAGE_FORMAT_Z_PIXMAP, id_of(window), 0, 0,
                                        size.width, size.height, ~0U),
                          nullptr);
  if (reply == nullptr) return {};
  Image image{.size = size};
  const std::uint8_t* bgrx = xcb_get_image_data(reply);
  for (int i = 0; i < size.width * size.height; ++i, bgrx += 4) {
    image.rgba.insert(image.rgba.end(), {bgrx[2], bgrx[1], bgrx[0], 255});
  }
  std::free(reply);
  return image;
}

}  // namespace reprise::test
