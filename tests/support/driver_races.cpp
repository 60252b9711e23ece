// Mesa is not instrumented, so ThreadSanitizer cannot see the atomics that order its threads.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer's runtime calls it.
extern "C" __attribute__((visibility("default"))) const char* __tsan_default_suppressions() {
  return "called_from_lib:swrast_dri.so\ncalled_from_lib:libvulkan_lvp.so\n";
}
