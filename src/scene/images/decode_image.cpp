#include "scene/images/decode_image.h"

#include <spng.h>

#include <csetjmp>
#include <cstdio>
// jpeglib.h needs FILE to be declared first.
#include <jerror.h>
#include <jpeglib.h>

#if REPRISE_WITH_WEBP
#include <webp/decode.h>
#endif

#include "scene/images/plain_png.h"

namespace reprise {
namespace {

const std::uint8_t* unsigned_bytes(const Bytes& bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

void check(int png_status) {
  if (png_status != SPNG_OK) {
    refuse(ErrorCode::BadData, std::string("the PNG is damaged: ") + spng_strerror(png_status));
  }
}

struct PngReader {
  explicit PngReader(const Bytes& file) {
    check(spng_set_png_buffer(png.get(), file.data(), file.size()));
    // Compressed text and profiles could otherwise inflate without bound.
    check(spng_set_chunk_limits(png.get(), 32U << 20U, 64U << 20U));
    check(spng_get_ihdr(png.get(), &header));
  }

  // The chunks' CRCs cover the same bytes as zlib's checksum.
  std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png{spng_ctx_new(SPNG_CTX_IGNORE_ADLER32),
                                                     spng_ctx_free};
  spng_ihdr header{};
};

// Those of a file that decode_plain_png takes, or else 0.
std::size_t plain_channels(spng_ctx* png, const spng_ihdr& header) {
  if (header.bit_depth != 8 || header.interlace_method != SPNG_INTERLACE_NONE) return 0;
  if (header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA) return 4;
  spng_trns key{};
  return header.color_type == SPNG_COLOR_TYPE_TRUECOLOR && spng_get_trns(png, &key) != 0 ? 3 : 0;
}

MipChain decode_png(Job& job, const Bytes& file) {
  const auto [png, header] = PngReader(file);
  MipChain chain(job, header.width, header.height);
  check(spng_decode_image(png.get(), nullptr, 0, SPNG_FMT_RGBA8,
                          SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
  const std::span bytes(unsigned_bytes(file), file.size());
  // libspng stops at the last pixel, before that chunk's CRC.
  if (!has_intact_pixels(bytes)) check(SPNG_ECHUNK_CRC);
  const std::size_t channels = plain_channels(png.get(), header);
  if (channels > 0 && decode_plain_png(job, bytes, channels, chain)) return chain;
  const std::size_t row_bytes = std::size_t{header.width} * 4;
  for (;;) {
    job.check_cancelled();
    spng_row_info row{};
    check(spng_get_row_info(png.get(), &row));
    const int status = spng_decode_row(png.get(), chain.row(row.row_num), row_bytes);
    if (status == SPNG_EOI) return chain;
    check(status);
  }
}

// libjpeg reports an error by a call that must not return, and an exception cannot cross its
// frames.
class JpegReader {
 public:
  JpegReader() {
    info.err = jpeg_std_error(&errors_);
    info.client_data = &escape_;
    errors_.error_exit = escape;
    // It would fill the rest of a truncated picture with grey. Other warnings are harmless.
    errors_.emit_message = [](j_common_ptr common, int) {
      const int code = common->err->msg_code;
      if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) escape(common);
    };
  }
  ~JpegReader() { jpeg_destroy_decompress(&info); }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;

  // `step` may hold nothing that has a destructor.
  template <class Step>
  void run(const Step& step) {
    if (setjmp(escape_) == 0) return step();
    std::array<char, JMSG_LENGTH_MAX> text{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&info), text.data());
    refuse(ErrorCode::BadData, std::string("the JPEG cannot be read: ") + text.data());
  }

  void read_header(const Bytes& file) {
    run([&] {
      jpeg_create_decompress(&info);
      jpeg_mem_src(&info, unsigned_bytes(file), file.size());
      jpeg_read_header(&info, TRUE);
    });
  }

  jpeg_decompress_struct info{};

 private:
  static void escape(j_common_ptr common) {
    std::longjmp(*static_cast<std::jmp_buf*>(common->client_data), 1);
  }

  jpeg_error_mgr errors_{};
  std::jmp_buf escape_{};
};

// Each scan of a progressive picture may take a pass over all of it, for a few bytes of the file.
void read_scans(const Job& job, JpegReader& jpeg) {
  for (int status = 0; status != JPEG_REACHED_EOI;) {
    job.check_cancelled();
    jpeg.run([&] { status = jpeg_consume_input(&jpeg.info); });
    if (jpeg.info.input_scan_number > limits::kJpegScans) {
      refuse(ErrorCode::TooLarge,
             "the JPEG has more than " + std::to_string(limits::kJpegScans) + " scans");
    }
  }
  jpeg.run([&] { jpeg_start_output(&jpeg.info, jpeg.info.input_scan_number); });
}

// As browsers do without a colour profile. Adobe stores each ink inverted, and others follow.
void inks_to_rgba(std::span<std::uint8_t> pixels) {
  for (std::size_t pixel = 0; pixel < pixels.size(); pixel += 4) {
    for (std::size_t c = pixel; c < pixel + 3; ++c) {
      pixels[c] = (pixels[c] * pixels[pixel + 3] + 127) / 255;
    }
    pixels[pixel + 3] = 255;
  }
}

MipChain decode_jpeg(Job& job, const Bytes& file) {
  JpegReader jpeg;
  jpeg_decompress_struct& info = jpeg.info;
  jpeg.read_header(file);
  const bool has_inks = info.jpeg_color_space == JCS_CMYK || info.jpeg_color_space == JCS_YCCK;
  MipChain chain(job, info.image_width, info.image_height);
  info.out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
  jpeg.run([&] {
    info.buffered_image = jpeg_has_multiple_scans(&info);
    jpeg_start_decompress(&info);
  });
  if (info.buffered_image) read_scans(job, jpeg);
  while (info.output_scanline < info.output_height) {
    job.check_cancelled();
    JSAMPROW row = chain.row(info.output_scanline);
    jpeg.run([&] { jpeg_read_scanlines(&info, &row, 1); });
  }
  if (has_inks) inks_to_rgba(chain.first_level());
  return chain;
}

#if REPRISE_WITH_WEBP
Size webp_size(const Bytes& file) {
  Size size;
  if (WebPGetInfo(unsigned_bytes(file), file.size(), &size.width, &size.height) == 0) {
    refuse(ErrorCode::BadData, "the WebP is damaged");
  }
  return size;
}

MipChain decode_webp(Job& job, const Bytes& file) {
  const auto [width, height] = webp_size(file);
  MipChain chain(job, width, height);
  const std::span pixels = chain.first_level();
  if (WebPDecodeRGBAInto(unsigned_bytes(file), file.size(), pixels.data(), pixels.size(),
                         width * 4) == nullptr) {
    refuse(ErrorCode::BadData, "the WebP is damaged");
  }
  return chain;
}
#endif

enum class Format { Png, Jpeg, Webp };

Format format_of(const Bytes& file) {
  const std::string_view text = file.text();
  if (text.empty()) refuse(ErrorCode::BadData, "the image is empty");
  if (text.starts_with("\x89PNG")) return Format::Png;
  if (text.starts_with("\xFF\xD8")) return Format::Jpeg;
  if (!text.starts_with("RIFF") || text.size() < 12 || text.substr(8, 4) != "WEBP") {
    refuse(ErrorCode::BadData, "not a PNG, JPEG or WebP image");
  }
#if REPRISE_WITH_WEBP
  return Format::Webp;
#else
  refuse(ErrorCode::Unsupported, "this build leaves out WebP");
#endif
}

}  // namespace

MipChain decode_image(Job& job, const Bytes& file) {
  const Format format = format_of(file);
#if REPRISE_WITH_WEBP
  if (format == Format::Webp) return decode_webp(job, file);
#endif
  return format == Format::Png ? decode_png(job, file) : decode_jpeg(job, file);
}

std::size_t decoded_bytes(const Bytes& file) {
  const Format format = format_of(file);
#if REPRISE_WITH_WEBP
  if (format == Format::Webp) {
    const auto [width, height] = webp_size(file);
    return MipChain::bytes_for(width, height);
  }
#endif
  if (format == Format::Png) {
    const spng_ihdr header = PngReader(file).header;
    return MipChain::bytes_for(header.width, header.height);
  }
  JpegReader jpeg;
  jpeg.read_header(file);
  return MipChain::bytes_for(jpeg.info.image_width, jpeg.info.image_height);
}

}  // namespace reprise
