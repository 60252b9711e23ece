#include "scene/cache/cache_entry.h"

#include <bit>
#include <cstring>
#include <map>
#include <type_traits>

#include "files/read_bytes.h"
#include "scene/cache/content_hash.h"

namespace reprise {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::array<char, 4> kMagic = {'R', 'P', 'M', 'C'};
constexpr std::size_t kAlignment = 16;

struct Header {
  std::array<char, 4> magic = kMagic;
  std::uint32_t version = kCacheVersion;
  std::uint64_t file_bytes = 0;
  std::uint64_t table_bytes = 0;
  std::uint64_t table_hash = 0;  // The table holds the hash of each piece of bulk data.
};

std::size_t padding_after(std::uint64_t size) {
  return (kAlignment - size % kAlignment) % kAlignment;
}

template <class T, class... Types>
constexpr bool kIsOneOf = (std::is_same_v<T, Types> || ...);

// Stored as they lie in memory: they have no padding, on any processor.
template <class T>
constexpr bool kIsPlain = std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                          kIsOneOf<T, Affine, Bounds, Camera, Color, MorphSpan, MorphTarget,
                                   TextureSampler, Transform, UvTransform, VariantMaterial,
                                   std::array<float, 4>, std::array<UvDensity, 2>, ImageOrigin>;

// Lists a type's fields once, for both writing and reading. T may be const.
template <class Archive, class T>
void fields(Archive& each, T& it) {
  using Type = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Type, Primitive>) {
    each(it.topology, it.material, it.vertex_count, it.index_count, it.wide_indices, it.has_normals,
         it.has_tangents, it.has_colors, it.uv_sets, it.bounds, it.uv_density, it.positions,
         it.attributes, it.indices, it.skin_vertices, it.morph_streams, it.morph_spans,
         it.morph_deltas, it.variants);
  } else if constexpr (std::is_same_v<Type, Mesh>) {
    each(it.primitives, it.targets, it.bounds, it.joint_bounds);
  } else if constexpr (std::is_same_v<Type, Texture>) {
    each(it.width, it.height, it.levels, it.srgb, it.pixels, it.encoding, it.uastc,
         it.uastc_has_alpha, it.file, it.origin);
  } else if constexpr (std::is_same_v<Type, TextureUse>) {
    each(it.texture, it.sampler, it.uv_set, it.uv_transform, it.animated_uv);
  } else if constexpr (std::is_same_v<Type, Material>) {
#define REPRISE_STORE(name, ...) each(it.name);
    REPRISE_MATERIAL_COLORS(REPRISE_STORE)
    REPRISE_MATERIAL_NUMBERS(REPRISE_STORE)
#undef REPRISE_STORE
    each(it.alpha_mode, it.double_sided, it.unlit);
  } else if constexpr (std::is_same_v<Type, Light>) {
    each(it.type, it.color, it.intensity, it.range, it.inner_cone, it.outer_cone, it.casts_shadow);
  } else if constexpr (std::is_same_v<Type, MaterialData>) {
    each(it.factors, it.glossiness);
    for (auto& texture : it.textures) each(texture);
  } else if constexpr (std::is_same_v<Type, Skin>) {
    each(it.joints, it.inverse_binds);
  } else if constexpr (std::is_same_v<Type, ModelNode>) {
    each(it.name, it.parent, it.transform, it.matrix, it.mesh, it.skin, it.first_weight, it.camera,
         it.light, it.visible, it.instanced);
  } else if constexpr (std::is_same_v<Type, AnimatedProperty>) {
    each(it.target, it.index, it.offset, it.width, it.rest, it.nodes);
  } else if constexpr (std::is_same_v<Type, Channel>) {
    each(it.node, it.property, it.interpolation, it.width, it.times, it.values);
  } else if constexpr (std::is_same_v<Type, Clip>) {
    each(it.seconds, it.channels);
  } else if constexpr (std::is_same_v<Type, ModelData>) {
    each(it.meshes, it.materials, it.textures, it.environment, it.nodes, it.matrices, it.weights,
         it.skins, it.cameras, it.lights, it.clips, it.properties, it.animated_uvs, it.bounds,
         it.clip_names, it.material_names, it.morph_names, it.variant_names, it.warnings);
  } else if constexpr (std::is_same_v<Type, SourceFile>) {
    each(it.path, it.hash);
  } else {
    static_assert(std::is_same_v<Type, CacheEntry>);
    each(it.key, it.sources, it.model);
  }
}

class Writer {
 public:
  explicit Writer(const Job& job) : job_(job) {}

  template <class... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }

  std::vector<Bytes> finish() && {
    table_.append(padding_after(table_.size()), '\0');
    const Bytes table = Bytes::own(std::move(table_));
    const Header header{.file_bytes = sizeof(Header) + table.size() + bulk_bytes_,
                        .table_bytes = table.size(),
                        .table_hash = content_hash(table.span())};
    pieces_.insert(pieces_.begin(), {Bytes::own(std::array{header}), table});
    return std::move(pieces_);
  }

 private:
  template <class T>
  void write(const T& value) {
    if constexpr (kIsPlain<T>) {
      table_.append(reinterpret_cast<const char*>(&value), sizeof(T));
    } else if constexpr (requires { value.capacity(); }) {
      write(static_cast<std::uint32_t>(value.size()));
      for (const auto& element : value) write(element);
    } else {
      fields(*this, value);
    }
  }

  // Bytes that several channels share are stored once, and then named by their number.
  void write(const Bytes& bytes) { write(Blob(bytes)); }
  void write(const Blob& blob) {
    const auto [entry, is_new] = numbers_.try_emplace(blob.identity(), numbers_.size());
    write(entry->second);
    if (!is_new) return;
    job_.check_cancelled();
    const Result<Bytes> read = blob.read();
    if (!read) throw Refusal{read.error()};
    const Bytes& bytes = *read;
    (*this)(static_cast<std::uint32_t>(bytes.size()), content_hash(bytes.span()));
    const std::size_t padding = padding_after(bytes.size());
    pieces_.insert(pieces_.end(), {bytes, zeros_.slice(0, padding)});
    bulk_bytes_ += bytes.size() + padding;
  }

  const Job& job_;
  const Bytes zeros_ = Bytes::own(std::array<char, kAlignment>{});
  std::string table_;
  std::vector<Bytes> pieces_;
  std::uint64_t bulk_bytes_ = 0;
  std::map<Blob::Identity, std::uint32_t> numbers_;
};

struct Damaged {};

class Reader {
 public:
  Reader(const Job& job, const File& file, std::span<const std::byte> table,
         std::shared_ptr<const BlobSource> source)
      : table_(table),
        hasher_(job, file),
        source_(std::move(source)),
        offset_(sizeof(Header) + table.size()),
        end_(file.size()) {}

  template <class... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }

 private:
  static void require(bool holds) {
    if (!holds) throw Damaged{};
  }

  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

  template <class T>
  void read(T& value) {
    if constexpr (kIsPlain<T>) {
      require(sizeof(T) <= table_.size());
      std::memcpy(&value, table_.data(), sizeof(T));
      table_ = table_.subspan(sizeof(T));
    } else if constexpr (requires { value.capacity(); }) {
      const auto size = next<std::uint32_t>();
      require(size <= table_.size());
      value.resize(size);
      for (auto& element : value) read(element);
    } else {
      fields(*this, value);
    }
  }

  void read(Blob& blob) { blob = next_piece(source_); }
  void read(Bytes& bytes) {
    Result<Bytes> piece = next_piece(nullptr).read();
    require(static_cast<bool>(piece));
    bytes = *std::move(piece);
  }

  Blob next_piece(const std::shared_ptr<const BlobSource>& source) {
    const auto number = next<std::uint32_t>();
    if (number == pieces_.size()) {
      const auto size = next<std::uint32_t>();
      require(offset_ + size <= end_);
      std::vector<std::byte> copy(source ? 0 : size);
      const Result<std::uint64_t> hash = hasher_.hash(offset_, size, 0, copy);
      require(hash && *hash == next<std::uint64_t>());
      Blob& piece = pieces_.emplace_back();
      if (size > 0) piece = source ? Blob(source, offset_, size) : Bytes::own(std::move(copy));
      piece = piece.with_hash(*hash);
      offset_ += size + padding_after(size);
    }
    require(number < pieces_.size());
    return pieces_[number];
  }

  std::span<const std::byte> table_;
  FileHasher hasher_;
  std::shared_ptr<const BlobSource> source_;
  std::uint64_t offset_;
  std::uint64_t end_;
  std::vector<Blob> pieces_;
};

}  // namespace

std::vector<Bytes> encode_cache_entry(const Job& job, const CacheEntry& entry) {
  Writer writer(job);
  writer(entry);
  return std::move(writer).finish();
}

std::optional<CacheEntry> decode_cache_entry(const Job& job, const File& file,
                                             std::shared_ptr<const BlobSource> source) {
  Header header;
  if (!read_exactly(file, 0, std::as_writable_bytes(std::span(&header, 1))) ||
      header.magic != kMagic || header.version != kCacheVersion ||
      header.file_bytes != file.size() || header.table_bytes > file.size() - sizeof header) {
    return std::nullopt;
  }
  const Result<Bytes> table = read_bytes(file, sizeof header, header.table_bytes);
  if (!table || content_hash(table->span()) != header.table_hash) return std::nullopt;
  try {
    CacheEntry entry{.digest = header.table_hash};
    entry.model.mapped_bytes = source ? file.size() : 0;
    Reader(job, file, table->span(), std::move(source))(entry);
    return entry;
  } catch (const Damaged&) {
    return std::nullopt;
  }
}

}  // namespace reprise
