#include "scene/images/orientation.h"

#include <gtest/gtest.h>

#include "gltf_builder.h"
#include "reprise/overlay.h"
#include "scene/model_data.h"

namespace reprise::test {
namespace {

using namespace std::string_literals;

std::string tiff(char orientation, bool big_endian) {
  return big_endian ? "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + orientation + "\0\0\0\0\0\0"s
                    : "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation + "\0\0\0\0\0\0\0"s;
}

std::string jpeg_with(const std::string& exif) {
  std::string jpeg = encode_jpeg(3, 2, std::vector<std::uint8_t>(24));
  return jpeg.insert(20, "\xFF\xE1\0"s + static_cast<char>(exif.size() + 8) + "Exif\0\0"s + exif);
}

// The picture "abc/def", as rows of letters.
std::string turned(const std::string& file) {
  Image image{{3, 2}};
  for (const char letter : "abcdef"s) image.rgba.insert(image.rgba.end(), 4, letter);
  turn_upright(image, file);
  std::string rows;
  for (int pixel = 0; pixel < 6; ++pixel) {
    if (pixel > 0 && pixel % image.size.width == 0) rows += '/';
    rows += static_cast<char>(image.rgba[4 * pixel]);
  }
  return rows;
}

TEST(OrientationTest, EachOfTheEightIsReadFromEachFormat) {
  const char* upright[] = {"abc/def",  "abc/def",  "cba/fed",  "fed/cba",  "def/abc",
                           "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad", "abc/def"};
  for (char value = 0; value <= 9; ++value) {
    const char* expected = upright[static_cast<unsigned char>(value)];
    EXPECT_EQ(turned(jpeg_with(tiff(value, true))), expected);
    EXPECT_EQ(turned(jpeg_with(tiff(value, false))), expected);
    EXPECT_EQ(turned("\x89PNG\r\n\x1A\n\0\0\0\1abcd1CRC.\0\0\0\x1A"s + "eXIf" + tiff(value, true)),
              expected);
    EXPECT_EQ(turned("RIFF....WEBPVP8X\1\0\0\0..EXIF\x1A\0\0\0"s + tiff(value, false)), expected);
  }
  for (std::size_t size = 0; size < 18; ++size) {
    EXPECT_EQ(turned(jpeg_with(tiff(6, true).substr(0, size))), "abc/def");
  }
}

TEST(OrientationTest, ADecodedImageIsUprightAndPremultiplied) {
  EXPECT_EQ(Image::decode(Bytes::own(jpeg_with(tiff(6, true))))->size, (Size{2, 3}));
  const std::string png = encode_png(2, 1, {10, 20, 30, 255, 255, 100, 0, 51});
  EXPECT_EQ(*Image::decode(Bytes::own(png)), (Image{{2, 1}, {10, 20, 30, 255, 51, 20, 0, 51}}));
  for (const std::size_t size : {std::size_t{0}, png.size() / 2}) {
    EXPECT_EQ(Image::decode(Bytes::own(png.substr(0, size))).error().code, ErrorCode::BadData);
  }
}

TEST(OrientationTest, ASpriteIsTurnedAndAModelsTextureIsNot) {
  const std::string photo = jpeg_with(tiff(6, true));
  EXPECT_EQ(Sprite::load(Bytes::own(photo))->size(), (Size{2, 3}));
  GltfBuilder gltf;
  gltf.triangle();
  gltf.view(photo);
  const auto model = gltf.load(textured("'bufferView':1"));
  EXPECT_EQ(ModelData::of(**model).textures.at(0).width, 3U);
}

}  // namespace
}  // namespace reprise::test
