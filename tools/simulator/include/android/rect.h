#pragma once

#include <stdint.h>

/* In pixels; `right` and `bottom` lie just outside. */
typedef struct ARect {
  int32_t left;
  int32_t top;
  int32_t right;
  int32_t bottom;
} ARect;
