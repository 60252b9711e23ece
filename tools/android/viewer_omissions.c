// The viewer's static libraries refer to code that it has no use for. These definitions come first
// in its link, and so keep that code out.
#include <stdio.h>
// clang-format off: each of these needs the one before.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

// libc++abi demangles only the name of an uncaught exception, and prints it as it is if this fails.
// The viewer exports no part of its C++ library, so the app's own code is not affected.
char* __cxa_demangle(const char* name, char* buffer, size_t* length, int* status) {
  if (status != NULL) *status = -2;  // Not a valid name.
  return NULL;
}

// Reprise reads 8-bit samples, and libjpeg-turbo would refuse wider ones at the first row anyway.
#define REFUSE_PRECISION(function) \
  void function(j_decompress_ptr info) { ERREXIT1(info, JERR_BAD_PRECISION, info->data_precision); }
#define REFUSE_PRECISION_OF_BUFFER(function)                  \
  void function(j_decompress_ptr info, boolean whole) {       \
    ERREXIT1(info, JERR_BAD_PRECISION, info->data_precision); \
  }

REFUSE_PRECISION(j12init_1pass_quantizer)
REFUSE_PRECISION(j12init_2pass_quantizer)
REFUSE_PRECISION(j12init_color_deconverter)
REFUSE_PRECISION(j12init_inverse_dct)
REFUSE_PRECISION(j12init_lossless_decompressor)
REFUSE_PRECISION(j12init_merged_upsampler)
REFUSE_PRECISION(j12init_upsampler)
REFUSE_PRECISION(j16init_color_deconverter)
REFUSE_PRECISION(j16init_lossless_decompressor)
REFUSE_PRECISION(j16init_upsampler)
REFUSE_PRECISION_OF_BUFFER(j12init_d_coef_controller)
REFUSE_PRECISION_OF_BUFFER(j12init_d_diff_controller)
REFUSE_PRECISION_OF_BUFFER(j12init_d_main_controller)
REFUSE_PRECISION_OF_BUFFER(j12init_d_post_controller)
REFUSE_PRECISION_OF_BUFFER(j16init_d_diff_controller)
REFUSE_PRECISION_OF_BUFFER(j16init_d_main_controller)
REFUSE_PRECISION_OF_BUFFER(j16init_d_post_controller)
