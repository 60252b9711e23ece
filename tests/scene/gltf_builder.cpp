#include "gltf_builder.h"

#include "scene/packing.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
// jpeglib.h needs FILE to be declared first.
#include <jpeglib.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace reprise::test {

Vertex vertex_of(const Primitive& primitive, std::size_t index) {
  Vertex vertex{view_as<Vec3>(primitive.positions)[index]};
  const AttributeLayout at(primitive);
  const auto element = primitive.attributes.bytes().span().subspan(index * at.stride, at.stride);
  const auto take = [&](auto& part, std::size_t first, std::size_t end) {
    std::ranges::copy(element.subspan(first, end - first), reinterpret_cast<std::byte*>(&part));
  };
  take(vertex.normal, 0, at.tangent);
  take(vertex.tangent, at.tangent, at.uv);
  take(vertex.uv, at.uv, at.color);
  take(vertex.color, at.color, at.stride);
  return vertex;
}
namespace {

std::string objects(const std::vector<std::string>& all) {
  std::string text;
  for (const std::string& members : all) text += (text.empty() ? "{" : ",\n{") + members + "}";
  return "[" + text + "]";
}

void append(void* text, void* bytes, int size) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
}

}  // namespace

int GltfBuilder::view(const std::string& bytes, const std::string& more) {
  views.push_back("'buffer':0,'byteOffset':" + std::to_string(data.size()) +
                  ",'byteLength':" + std::to_string(bytes.size()) + more);
  data += bytes;
  return static_cast<int>(views.size()) - 1;
}

void GltfBuilder::accessor(const std::string& members) { accessors_.push_back(members); }

void GltfBuilder::add(const std::string& type, int component, const std::string& bytes,
                      std::size_t numbers) {
  const int side = type == "SCALAR" ? 1 : type.back() - '0';
  const int width = type.starts_with("MAT") ? side * side : side;
  accessor("'bufferView':" + std::to_string(view(bytes)) + ",'type':'" + type +
           "','componentType':" + std::to_string(component) +
           ",'count':" + std::to_string(numbers / width));
}

void GltfBuilder::floats(const std::string& type, const std::vector<float>& values) {
  add(type, 5126, raw(values), values.size());
}

void GltfBuilder::integers(const std::string& type, const std::vector<std::uint16_t>& values) {
  add(type, 5123, raw(values), values.size());
}

MemoryMount GltfBuilder::files(const std::string& members) const {
  std::string json = "{'asset':{'version':'2.0'},\n'buffers':[{'uri':'data.bin','byteLength':" +
                     std::to_string(data.size()) +
                     "},{'byteLength':4}],\n'bufferViews':" + objects(views) +
                     ",\n'accessors':" + objects(accessors_) + ",\n" + members + "}";
  std::replace(json.begin(), json.end(), '\'', '"');
  MemoryMount mount;
  mount.files = {{"model.gltf", json}, {"data.bin", data}};
  return mount;
}

std::string one_primitive(const std::string& attributes, const std::string& more) {
  return "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0" + attributes +
         "}" + more + "}]}]";
}

std::string textured(const std::string& image) {
  return one_primitive("", ",'material':0") +
         ",'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
         "'textures':[{'source':0}],'images':[{" +
         image + "}]";
}

std::string encode_png(int width, int height, const std::vector<std::uint8_t>& rgba) {
  std::string file;
  stbi_write_png_to_func(append, &file, width, height, 4, rgba.data(), 0);
  return file;
}

std::string encode_jpeg(int width, int height, const std::vector<std::uint8_t>& rgba) {
  std::string file;
  stbi_write_jpg_to_func(append, &file, width, height, 4, rgba.data(), 95);
  return file;
}

std::string encode_progressive_jpeg(int width, int height, std::vector<std::uint8_t> rgba,
                                    bool as_cmyk) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct info{.err = jpeg_std_error(&errors)};
  jpeg_create_compress(&info);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&info, &bytes, &size);
  info.image_width = width;
  info.image_height = height;
  info.input_components = 4;
  info.in_color_space = as_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
  jpeg_set_defaults(&info);
  jpeg_set_quality(&info, 98, TRUE);
  jpeg_simple_progression(&info);
  jpeg_start_compress(&info, TRUE);
  for (int y = 0; y < height; ++y) {
    JSAMPROW row = &rgba[y * width * 4];
    jpeg_write_scanlines(&info, &row, 1);
  }
  jpeg_finish_compress(&info);
  jpeg_destroy_compress(&info);
  std::string file(reinterpret_cast<const char*>(bytes), size);
  std::free(bytes);
  return file;
}

}  // namespace reprise::test
