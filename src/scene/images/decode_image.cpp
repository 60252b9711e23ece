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

namespace reprise {
namespace {

const std::uint8_t* unsigned_bytes(const Bytes& bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

MipChain decode_png(Job& job, const Bytes& file) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
  const auto check = [](int status) {
    if (status != SPNG_OK) {
      refuse(ErrorCode::BadData, std::string("the PNG is damaged: ") + spng_strerror(status));
    }
  };
  check(spng_set_png_buffer(png.get(), file.data(), file.size()));
  // Compressed text and profiles could otherwise inflate without bound.
  check(spng_set_chunk_limits(png.get(), 32U << 20U, 64U << 20U));
  spng_ihdr header{};
  check(spng_get_ihdr(png.get(), &header));
  MipChain chain(job, header.width, header.height);
  check(spng_decode_image(png.get(), nullptr, 0, SPNG_FMT_RGBA8,
                          SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
  const std::size_t row_bytes = std::size_t{header.width} * 4;
  for (;;) {
    job.check_cancelled();
    spng_row_info row{};
    check(spng_get_row_info(png.get(), &row));
    const int status =
        spng_decode_row(png.get(), &chain.first_level()[row.row_num * row_bytes], row_bytes);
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

  jpeg_decompress_struct info{};

 private:
  static void escape(j_common_ptr common) {
    std::longjmp(*static_cast<std::jmp_buf*>(common->client_data), 1);
  }

  jpeg_error_mgr errors_{};
  std::jmp_buf escape_{};
};

MipChain decode_jpeg(Job& job, const Bytes& file) {
  JpegReader jpeg;
  jpeg_decompress_struct& info = jpeg.info;
  jpeg.run([&] {
    jpeg_create_decompress(&info);
    jpeg_mem_src(&info, unsigned_bytes(file), file.size());
    jpeg_read_header(&info, TRUE);
  });
  MipChain chain(job, info.image_width, info.image_height);
  info.out_color_space = JCS_EXT_RGBA;
  jpeg.run([&] { jpeg_start_decompress(&info); });
  while (info.output_scanline < info.output_height) {
    job.check_cancelled();
    JSAMPROW row = &chain.first_level()[std::size_t{info.output_scanline} * info.output_width * 4];
    jpeg.run([&] { jpeg_read_scanlines(&info, &row, 1); });
  }
  return chain;
}

MipChain decode_webp([[maybe_unused]] Job& job, [[maybe_unused]] const Bytes& file) {
#if REPRISE_WITH_WEBP
  int width = 0;
  int height = 0;
  if (WebPGetInfo(unsigned_bytes(file), file.size(), &width, &height) != 0) {
    MipChain chain(job, width, height);
    const std::span pixels = chain.first_level();
    if (WebPDecodeRGBAInto(unsigned_bytes(file), file.size(), pixels.data(), pixels.size(),
                           width * 4) != nullptr) {
      return chain;
    }
  }
  refuse(ErrorCode::BadData, "the WebP is damaged");
#else
  refuse(ErrorCode::Unsupported, "this build leaves out WebP");
#endif
}

}  // namespace

MipChain decode_image(Job& job, const Bytes& file) {
  const std::string_view text = file.text();
  if (text.empty()) refuse(ErrorCode::BadData, "the image is empty");
  if (text.starts_with("\x89PNG")) return decode_png(job, file);
  if (text.starts_with("\xFF\xD8")) return decode_jpeg(job, file);
  if (text.starts_with("RIFF") && text.size() >= 12 && text.substr(8, 4) == "WEBP") {
    return decode_webp(job, file);
  }
  refuse(ErrorCode::BadData, "not a PNG, JPEG or WebP image");
}

}  // namespace reprise
