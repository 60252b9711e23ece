# find_package(Xiph COMPONENTS vorbis FLAC opus) defines Xiph::NAME for each: the codec, with libogg.
set(_xiph_header_vorbis vorbis/codec.h)
set(_xiph_header_FLAC FLAC/stream_decoder.h)
set(_xiph_header_opus opus_multistream.h)
find_library(Xiph_ogg_LIBRARY ogg)

foreach(_xiph_name IN LISTS Xiph_FIND_COMPONENTS)
  find_path(Xiph_${_xiph_name}_INCLUDE_DIR ${_xiph_header_${_xiph_name}} PATH_SUFFIXES opus)
  find_library(Xiph_${_xiph_name}_LIBRARY ${_xiph_name})
  if(Xiph_${_xiph_name}_INCLUDE_DIR AND Xiph_${_xiph_name}_LIBRARY AND Xiph_ogg_LIBRARY)
    set(Xiph_${_xiph_name}_FOUND TRUE)
  endif()
  if(Xiph_${_xiph_name}_FOUND AND NOT TARGET Xiph::${_xiph_name})
    add_library(Xiph::${_xiph_name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(Xiph::${_xiph_name} INTERFACE "${Xiph_${_xiph_name}_INCLUDE_DIR}")
    target_link_libraries(Xiph::${_xiph_name} INTERFACE
      "${Xiph_${_xiph_name}_LIBRARY}" "${Xiph_ogg_LIBRARY}")
  endif()
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Xiph REQUIRED_VARS Xiph_ogg_LIBRARY HANDLE_COMPONENTS)
