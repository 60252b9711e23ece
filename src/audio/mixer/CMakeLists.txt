option(REPRISE_WITH_SNDFILE "Read WAV, AIFF, FLAC, Opus and MP3 with libsndfile (LGPL)" ON)

find_package(hwy CONFIG REQUIRED)
find_package(ReaderWriterQueue REQUIRED)
find_package(VorbisFile REQUIRED)

reprise_library(mixer
  bus_processor.cpp container.cpp decoder.cpp feed.cpp kernels.cpp mix_core.cpp mixer.cpp
  mixer_buses.cpp mixer_driver.cpp mixer_parts.cpp sinc_table.cpp sound.cpp stream.cpp
  voice_player.cpp vorbis_decoder.cpp)
target_link_libraries(reprise_mixer
  PUBLIC reprise_files
  PRIVATE hwy::hwy ReaderWriterQueue::ReaderWriterQueue VorbisFile::VorbisFile)
# At -O2, GCC leaves the buses' loops scalar.
target_compile_options(reprise_mixer PRIVATE -ftree-vectorize)

if(REPRISE_WITH_SNDFILE)
  find_package(LibSndFile REQUIRED)
  target_sources(reprise_mixer PRIVATE sndfile_decoder.cpp)
  target_link_libraries(reprise_mixer PRIVATE LibSndFile::LibSndFile)
else()
  target_sources(reprise_mixer PRIVATE sndfile_absent.cpp)
endif()
