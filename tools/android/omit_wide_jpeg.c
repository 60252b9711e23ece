// libjpeg-turbo refers to its decoders of 12 and 16 bits from that of 8. These definitions come
// first in a link, and so keep them out.
#include <stdio.h>
// clang-format off: each of these needs the one before.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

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
