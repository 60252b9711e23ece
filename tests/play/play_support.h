#pragma once

#include <gtest/gtest.h>
#include <spng.h>
#include <sys/wait.h>

#include <string>

#include "reprise/image.h"
#include "support/eventually.h"
#include "support/footprint.h"
#include "support/paths.h"
#include "support/process.h"

namespace reprise::test {

inline std::string fox() { return shared_path("assets/models/Fox/glTF/Fox.gltf"); }
inline std::string music() { return shared_path("assets/sounds/music_house_in_a_forest.ogg"); }

// Empty if it is no PNG file.
inline Image read_png(const std::string& path) {
  const std::string bytes = read_file(path);
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
  spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size());
  spng_ihdr header = {};
  if (spng_get_ihdr(decoder.get(), &header) != 0) return {};
  Image image = {{static_cast<int>(header.width), static_cast<int>(header.height)}};
  image.rgba.resize(std::size_t{4} * header.width * header.height);
  spng_decode_image(decoder.get(), image.rgba.data(), image.rgba.size(), SPNG_FMT_RGBA8, 0);
  return image;
}

inline bool is_fox_orange(int red, int green, int blue) {
  return red > 110 && red > green + 25 && green > blue + 15;
}

inline int orange_pixels(const Image& image) {
  int count = 0;
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    count += is_fox_orange(image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]) ? 1 : 0;
  }
  return count;
}

// Waits for it to end by itself, with its standard input still open.
[[nodiscard]] inline bool has_ended(const Process& process) {
  return eventually([&] {
    siginfo_t ended{};
    waitid(P_PID, process.id(), &ended, WEXITED | WNOHANG | WNOWAIT);
    return ended.si_pid != 0;
  });
}

// Sends the steps to `reprise play --script -`, and waits until they are done.
[[nodiscard]] inline bool perform(const Process& player, const std::string& steps) {
  const std::string before = player.out();
  player.send(steps + "\nmark done\n");
  return eventually([&] { return player.out() == before + "done\n"; });
}

}  // namespace reprise::test
