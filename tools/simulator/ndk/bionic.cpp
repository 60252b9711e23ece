// What games use of Bionic and glibc lacks. package/include declares it.

#include <sys/types.h>

#include <cstdio>
#include <cstring>
#include <string_view>

#ifdef __GLIBC__

namespace {

struct Stream {
  void* cookie;
  int (*read)(void*, char*, int);
  int (*write)(void*, const char*, int);
  off_t (*seek)(void*, off_t, int);
  int (*close)(void*);
};

constexpr cookie_io_functions_t stream_functions{
    .read = [](void* self, char* bytes, size_t size) -> ssize_t {
      const Stream& stream = *static_cast<Stream*>(self);
      return stream.read ? stream.read(stream.cookie, bytes, static_cast<int>(size)) : -1;
    },
    .write = [](void* self, const char* bytes, size_t size) -> ssize_t {
      const Stream& stream = *static_cast<Stream*>(self);
      const int done =
          stream.write ? stream.write(stream.cookie, bytes, static_cast<int>(size)) : 0;
      return done < 0 ? 0 : done;
    },
    .seek =
        [](void* self, off64_t* offset, int whence) {
          const Stream& stream = *static_cast<Stream*>(self);
          *offset = stream.seek ? stream.seek(stream.cookie, *offset, whence) : -1;
          return *offset < 0 ? -1 : 0;
        },
    .close =
        [](void* self) {
          const Stream stream = *static_cast<Stream*>(self);
          delete static_cast<Stream*>(self);
          return stream.close ? stream.close(stream.cookie) : 0;
        }};

}  // namespace

extern "C" {

FILE* funopen(const void* cookie, decltype(Stream::read) read, decltype(Stream::write) write,
              decltype(Stream::seek) seek, decltype(Stream::close) close) {
  return fopencookie(new Stream{const_cast<void*>(cookie), read, write, seek, close}, "r+",
                     stream_functions);
}

#if !__GLIBC_PREREQ(2, 38)
size_t strlcpy(char* to, const char* from, size_t capacity) {
  const std::string_view text = from;
  if (capacity > 0) to[text.copy(to, capacity - 1)] = '\0';
  return text.size();
}

size_t strlcat(char* to, const char* from, size_t capacity) {
  const size_t used = strnlen(to, capacity);
  return used + strlcpy(to + used, from, capacity - used);
}
#endif

}  // extern "C"

#endif
