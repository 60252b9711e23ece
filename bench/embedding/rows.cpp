#include "rows.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
// jpeglib.h needs FILE to be declared first.
#include <jpeglib.h>

namespace reprise::bench {
namespace {

constexpr std::size_t kMapSide = 2048;

// Tiles of 64 texels in colours that depend on the seed, crossed by lines of one texel.
std::string encode_map(std::uint32_t seed) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct info{.err = jpeg_std_error(&errors)};
  jpeg_create_compress(&info);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&info, &bytes, &size);
  info.image_width = info.image_height = kMapSide;
  info.input_components = 3;
  info.in_color_space = JCS_RGB;
  jpeg_set_defaults(&info);
  jpeg_start_compress(&info, TRUE);
  std::vector<std::uint8_t> row(3 * kMapSide);
  for (std::size_t y = 0; y < kMapSide; ++y) {
    for (std::size_t x = 0; y % 64 == 0 && x < kMapSide; ++x) {
      if (x % 64 == 0) seed = seed * 1664525 + 1013904223;
      for (std::size_t channel = 0; channel < 3; ++channel) {
        row[3 * x + channel] = x % 16 == 0 ? 32 : 96 + (seed >> (8 + 8 * channel) & 127U);
      }
    }
    JSAMPROW start = row.data();
    jpeg_write_scanlines(&info, &start, 1);
  }
  jpeg_finish_compress(&info);
  jpeg_destroy_compress(&info);
  std::string file(reinterpret_cast<char*>(bytes), size);
  std::free(bytes);
  return file;
}

}  // namespace

std::vector<std::string> write_rows(const test::TempDir& folder, int count) {
  const std::string original = test::shared_path("assets/models/WaterBottle/glTF/WaterBottle");
  folder.write("WaterBottle.bin", test::read_file(original + ".bin"));
  std::vector<std::string> paths;
  std::uint32_t maps = 0;
  for (int row = 0; row < count; ++row) {
    std::string model = test::read_file(original + ".gltf");
    for (std::size_t at = 0; (at = model.find("WaterBottle_", at)) != std::string::npos;) {
      const std::string name = std::to_string(++maps) + ".jpg";
      folder.write(name, encode_map(maps));
      model.replace(at, model.find('"', at) - at, name);
    }
    paths.push_back(folder.write(std::to_string(row) + ".gltf", model));
  }
  return paths;
}

}  // namespace reprise::bench
