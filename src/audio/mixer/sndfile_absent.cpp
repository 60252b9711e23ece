#include "audio/mixer/codecs.h"

namespace reprise {

Result<std::unique_ptr<Decoder>> open_with_sndfile(std::shared_ptr<File> file,
                                                   const Container& /*container*/) {
  const FileCursor cursor(std::move(file));
  return cursor.error("not Ogg Vorbis, the only format of a build without REPRISE_WITH_SNDFILE",
                      ErrorCode::Unsupported);
}

}  // namespace reprise
