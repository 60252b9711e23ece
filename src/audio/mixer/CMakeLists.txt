option(REPRISE_WITH_WAV "Read WAV and AIFF with libsndfile (LGPL, a shared library)" ON)
option(REPRISE_WITH_MP3 "Read MP3 with libmpg123 (LGPL, a shared library)" ON)
option(REPRISE_WITH_FLAC "Read FLAC with libFLAC" ON)
option(REPRISE_WITH_OPUS "Read Opus with libopus" ON)

find_package(hwy CONFIG REQUIRED)
find_package(ReaderWriterQueue REQUIRED)
find_package(Xiph REQUIRED COMPONENTS vorbis)

reprise_library(mixer
  bus_processor.cpp decoder.cpp feed.cpp kernels.cpp mix_core.cpp mixer.cpp mixer_buses.cpp
  mixer_driver.cpp mixer_parts.cpp sinc_table.cpp sound.cpp stream.cpp voice_player.cpp
  formats/channels.cpp formats/codecs.cpp formats/container.cpp formats/file_cursor.cpp
  formats/file_decoder.cpp formats/loop_tags.cpp formats/ogg_decoder.cpp formats/vorbis_decoder.cpp
  formats/vorbis_setup.cpp)
target_link_libraries(reprise_mixer
  PUBLIC reprise_files
  PRIVATE hwy::hwy ReaderWriterQueue::ReaderWriterQueue Xiph::vorbis)
# At -O2, GCC leaves the buses' loops scalar.
target_compile_options(reprise_mixer PRIVATE -ftree-vectorize)

# reprise_sound_format(OPTION SOURCE TARGET PACKAGE...)
function(reprise_sound_format option source target)
  set_property(SOURCE formats/codecs.cpp APPEND
    PROPERTY COMPILE_DEFINITIONS "${option}=$<IF:$<BOOL:${${option}}>,true,false>")
  if(${option})
    find_package(${ARGN} REQUIRED)
    target_sources(reprise_mixer PRIVATE formats/${source})
    target_link_libraries(reprise_mixer PRIVATE ${target})
  endif()
endfunction()
reprise_sound_format(REPRISE_WITH_WAV sndfile_decoder.cpp LibSndFile::LibSndFile LibSndFile)
reprise_sound_format(REPRISE_WITH_MP3 mp3_decoder.cpp LibMpg123::LibMpg123 LibMpg123)
reprise_sound_format(REPRISE_WITH_FLAC flac_decoder.cpp Xiph::FLAC Xiph COMPONENTS FLAC)
reprise_sound_format(REPRISE_WITH_OPUS opus_decoder.cpp Xiph::opus Xiph COMPONENTS opus)
