#include <meshoptimizer.h>

#include "base/os/large_blocks.h"
#include "scene/gltf/meshopt.h"

namespace reprise::gltf {

// The library only asserts that its arguments make sense, so each is checked here.
Bytes decode_meshopt(Document& document, const Json& extension) {
  const Bytes source = document.buffer_range(extension);
  const std::uint32_t count = extension["count"].integer();
  const std::uint32_t stride = extension["byteStride"].integer();
  const std::string_view mode = extension["mode"].text();
  const std::string_view filter = extension["filter"].text("NONE");

  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = nullptr;
  const bool index_sized = stride == 2 || stride == 4;
  if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) {
    const bool version_1 = source.text().starts_with('\xA1');
    decode = version_1 ? decode_meshopt_attributes_v1 : meshopt_decodeVertexBuffer;
  } else if (mode == "TRIANGLES" && index_sized && count % 3 == 0) {
    decode = meshopt_decodeIndexBuffer;
  } else if (mode == "INDICES" && index_sized) {
    decode = meshopt_decodeIndexSequence;
  } else {
    extension["mode"].fail("is unknown, or does not suit byteStride and count");
  }

  void (*unfilter)(void*, std::size_t, std::size_t) = nullptr;
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    unfilter = meshopt_decodeFilterOct;
  } else if (filter == "QUATERNION" && stride == 8) {
    unfilter = meshopt_decodeFilterQuat;
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    unfilter = meshopt_decodeFilterExp;
  } else if (filter == "COLOR" && (stride == 4 || stride == 8)) {
    unfilter = decode_meshopt_colors;
  } else if (filter != "NONE") {
    extension["filter"].fail("is unknown, or does not suit byteStride");
  }

  const std::uint64_t size = std::uint64_t{count} * stride;
  document.job().spend(size);
  const std::shared_ptr<std::byte[]> bytes = os::make_large_array<std::byte>(size);
  const auto* input = reinterpret_cast<const unsigned char*>(source.data());
  if (source.empty() || decode(bytes.get(), count, stride, input, source.size()) != 0) {
    extension.fail("holds damaged data");
  }
  if (unfilter != nullptr) unfilter(bytes.get(), count, stride);
  return {{bytes.get(), static_cast<std::size_t>(size)}, bytes};
}

}  // namespace reprise::gltf
