#include "simulator/runner/png.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include "simulator/link/files.h"

namespace reprise::sim {

Result<> write_png(const std::string& path, Image image) {
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) image.rgba[alpha] = 255;
  std::string png;
  const auto append = [](void* into, void* bytes, int size) {
    static_cast<std::string*>(into)->append(static_cast<char*>(bytes), size);
  };
  stbi_write_png_to_func(append, &png, image.size.width, image.size.height, 4, image.rgba.data(),
                         0);
  return write_bytes(path, png);
}

}  // namespace reprise::sim
