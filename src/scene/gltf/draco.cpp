#include <draco/compression/entropy/symbol_decoding.h>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "scene/gltf/compression.h"

namespace reprise::gltf {
namespace {

// The decoder allocates by the counts that follow the header, so they are charged first. Returns
// the method of the encoding.
std::uint8_t spend_on_connectivity(Job& job, const Json& extension, draco::DecoderBuffer buffer) {
  constexpr std::uint64_t kWorkingBytes = 100;  // For each face and point, roughly.
  constexpr std::uint64_t kSeamBytes = 30;      // And for each attribute with seams of its own.
  const auto require = [&](bool holds) {
    if (!holds) extension.fail("holds damaged data");
  };
  draco::DracoHeader header{};
  require(draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok());
  if (header.version_major != 2 || header.version_minor != 2) {
    extension.fail("is not Draco's bitstream 2.2, which glTF requires", ErrorCode::Unsupported);
  }
  const bool edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
  require(edgebreaker || header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING);
  if ((header.flags & METADATA_FLAG_MASK) != 0) {
    draco::GeometryMetadata metadata;
    require(draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata));
  }
  std::uint8_t traversal = 0;
  if (edgebreaker) require(buffer.Decode(&traversal));
  std::array<std::uint32_t, 2> counts{};
  for (std::uint32_t& count : counts) require(draco::DecodeVarint(&count, &buffer));
  const std::uint64_t elements = std::uint64_t{counts[0]} + counts[1];
  job.spend(elements * kWorkingBytes);
  std::uint8_t seamed_attributes = 0;
  if (edgebreaker) require(buffer.Decode(&seamed_attributes));
  job.spend(elements * seamed_attributes * kSeamBytes);
  return header.encoder_method;
}

// Coordinates that are predicted from positions are followed by a count of bits, at most one for
// each value. Draco trusts it, and would decode up to 2^32 of them from no data. `ahead` lies just
// after the bytes that name an attribute's prediction and its transform.
bool orientations_fit(draco::DecoderBuffer ahead, std::uint32_t values, int components) {
  const char prediction = ahead.data_head()[-2];
  const bool portable = prediction == draco::MESH_PREDICTION_TEX_COORDS_PORTABLE;
  if (!portable && prediction != draco::MESH_PREDICTION_TEX_COORDS_DEPRECATED) return true;
  std::uint8_t compressed = 0;
  if (components != 2 || !ahead.Decode(&compressed)) return false;
  if (compressed != 0) {
    std::vector<std::uint32_t> symbols(std::size_t{values} * 2);
    if (!draco::DecodeSymbols(values * 2, 2, &ahead, symbols.data())) return false;
  } else {
    std::uint8_t width = 0;
    if (!ahead.Decode(&width)) return false;
    const std::int64_t bytes = std::int64_t{values} * 2 * width;
    if (bytes > ahead.remaining_size()) return false;
    ahead.Advance(bytes);
  }
  std::uint32_t count = 0;
  return (portable ? ahead.Decode(&count) : draco::DecodeVarint(&count, &ahead)) && count <= values;
}

// Stops once the attributes are described, unless there is room for their values.
template <class Decoder>
class MeteredDecoder final : public Decoder {
 public:
  explicit MeteredDecoder(Job& job) : job_(job) {}

  draco::Status decode(draco::DecoderBuffer& buffer, draco::Mesh& mesh) {
    const draco::DecoderOptions options;
    draco::Status status = this->Decode(options, &buffer, &mesh);
    job_.spend(bytes_);  // Only now, since Draco may be built without exceptions.
    if (damaged_) return {draco::Status::DRACO_ERROR, "texture coordinates do not fit the mesh"};
    return status;
  }

  // Draco asks as it picks an attribute's prediction. Without an answer it takes a harmless one.
  const draco::MeshAttributeIndicesEncodingData* GetAttributeEncodingData(int id) const override {
    const auto* data = Decoder::GetAttributeEncodingData(id);
    if (data == nullptr || values_ == nullptr) return data;
    damaged_ = damaged_ || !orientations_fit(*values_, data->num_values,
                                             this->point_cloud()->attribute(id)->num_components());
    return damaged_ ? nullptr : data;
  }

 private:
  bool DecodeAllAttributes() override {
    const draco::PointCloud& mesh = *this->point_cloud();
    for (int i = 0; i < mesh.num_attributes(); ++i) {
      // Its values, and the 32-bit integers that they are decoded from.
      const std::uint64_t element =
          mesh.attribute(i)->byte_stride() + 4 * mesh.attribute(i)->num_components();
      bytes_ += element * mesh.num_points();
    }
    values_ = this->buffer();
    return job_.has_room(bytes_) && Decoder::DecodeAllAttributes();
  }

  Job& job_;
  std::uint64_t bytes_ = 0;
  const draco::DecoderBuffer* values_ = nullptr;  // Once the attributes' values are being read.
  mutable bool damaged_ = false;
};

}  // namespace

std::shared_ptr<const draco::Mesh> decode_draco(Document& document, const Json& extension) {
  Job& job = document.job();
  const Bytes source = document.buffer_view(extension["bufferView"]);
  job.spend(source.size());
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(source.data()), source.size());
  auto mesh = std::make_shared<draco::Mesh>();
  const draco::Status status =
      spend_on_connectivity(job, extension, buffer) == draco::MESH_EDGEBREAKER_ENCODING
          ? MeteredDecoder<draco::MeshEdgebreakerDecoder>(job).decode(buffer, *mesh)
          : MeteredDecoder<draco::MeshSequentialDecoder>(job).decode(buffer, *mesh);
  if (!status.ok()) extension.fail("holds damaged data: " + status.error_msg_string());
  return mesh;
}

Accessor draco_indices(Job& job, const draco::Mesh& mesh) {
  job.spend(std::uint64_t{mesh.num_faces()} * 12);
  std::vector<std::uint32_t> indices;
  indices.reserve(std::size_t{mesh.num_faces()} * 3);
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) indices.push_back(corner.value());
  }
  const auto count = static_cast<std::uint32_t>(indices.size());
  return {Bytes::own(std::move(indices)), count, 1, 4, Component::Uint32};
}

Accessor draco_attribute(Job& job, const draco::Mesh& mesh, const Json& id,
                         const Accessor& declared) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.integer());
  if (attribute == nullptr) id.fail("names no attribute of the compressed mesh");
  Accessor accessor{.count = mesh.num_points(),
                    .width = attribute->num_components(),
                    .normalized = declared.normalized};
  switch (attribute->data_type()) {
    case draco::DT_INT8:
      accessor.component = Component::Int8;
      break;
    case draco::DT_UINT8:
      accessor.component = Component::Uint8;
      break;
    case draco::DT_INT16:
      accessor.component = Component::Int16;
      break;
    case draco::DT_UINT16:
      accessor.component = Component::Uint16;
      break;
    case draco::DT_UINT32:
      accessor.component = Component::Uint32;
      break;
    case draco::DT_FLOAT32:
      accessor.component = Component::Float;
      break;
    default:
      id.fail("names an attribute of a type that glTF lacks");
  }
  accessor.stride = accessor.width * draco::DataTypeLength(attribute->data_type());
  job.spend(std::uint64_t{accessor.count} * accessor.stride);
  std::vector<std::uint8_t> bytes(std::size_t{accessor.count} * accessor.stride);
  const std::uint64_t stored =
      attribute->buffer() == nullptr ? 0 : attribute->buffer()->data_size();
  for (std::uint32_t point = 0; point < accessor.count; ++point) {
    const auto value = attribute->mapped_index(draco::PointIndex(point));
    if (static_cast<std::uint64_t>(attribute->GetBytePos(value)) + accessor.stride > stored) {
      id.fail("names a damaged attribute");
    }
    std::copy_n(attribute->GetAddress(value), accessor.stride,
                bytes.data() + std::size_t{point} * accessor.stride);
  }
  accessor.bytes = Bytes::own(std::move(bytes));
  return accessor;
}

}  // namespace reprise::gltf
