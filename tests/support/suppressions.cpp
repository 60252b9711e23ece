// What the sanitizers would report in libraries that are not ours.
#define SANITIZER_HOOK extern "C" __attribute__((visibility("default"))) const char*
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers' runtimes call these.

// Mesa is not instrumented, so the atomics that order its threads are not seen. Nor is the
// unlocking of a mutex that its LLVM has locked, which then seems to be held for ever.
SANITIZER_HOOK __tsan_default_suppressions() {
  return "called_from_lib:swrast_dri.so\ncalled_from_lib:libvulkan_lvp.so\ndeadlock:libLLVM\n";
}

// The encoder that makes the tests' 5.1 files loses a block each time.
SANITIZER_HOOK __lsan_default_suppressions() { return "leak:vorbis_encode_setup_init\n"; }

// NOLINTEND(bugprone-reserved-identifier)
