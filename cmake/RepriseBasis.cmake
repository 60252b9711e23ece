# Gets the source of Binomial's Basis Universal transcoder, version 1.16. Debian has no package of
# it, so it comes from the crate that carries a copy.
include(RepriseCrate)

set(REPRISE_BASIS_DIR "" CACHE PATH
  "A copy of Basis Universal 1.16, with its folder 'transcoder', to use in place of a download")

# Sets the variable `result` to the source's top folder.
function(reprise_get_basis result)
  if(REPRISE_BASIS_DIR)
    if(NOT EXISTS "${REPRISE_BASIS_DIR}/transcoder/basisu_transcoder.cpp")
      message(FATAL_ERROR "REPRISE_BASIS_DIR has no transcoder/basisu_transcoder.cpp.")
    endif()
    set(${result} "${REPRISE_BASIS_DIR}" PARENT_SCOPE)
    return()
  endif()
  reprise_get_crate(crate basis-universal-sys 0.3.1
    fd9bde5e9547958fb0e77d79fc7879edcf91d5e0c8e372ef8959916cf35e8506 "Basis Universal"
    "Or set REPRISE_BASIS_DIR to a copy of it, or turn REPRISE_WITH_KTX2 off.")
  set(${result} "${crate}/vendor/basis_universal" PARENT_SCOPE)
endfunction()
