#include <span>

#include "builtin_font.h"
#include "text/typeface.h"

namespace reprise::text {

std::shared_ptr<const Typeface> make_builtin_typeface() {
  const Bytes file(std::as_bytes(std::span(kBuiltinFont)), nullptr);
  // The lines are spaced alike whatever font a build embeds.
  const auto typeface =
      Typeface::load(file, {.lines = LineMetrics{.ascent = 0.98F, .height = 1.25F}});
  return typeface ? *typeface : nullptr;
}

}  // namespace reprise::text
