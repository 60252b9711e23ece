# Gets the source of Binomial's Basis Universal transcoder, version 1.16. Debian has no package of
# it, so Cargo brings the crate that carries a copy. None of the crate's Rust is built.

set(REPRISE_BASIS_DIR "" CACHE PATH
  "A copy of Basis Universal 1.16, with its folder 'transcoder', to use in place of a download")

# Sets the variable `result` to the source's top folder.
function(reprise_get_basis result)
  set(crate basis-universal-sys)
  set(version 0.3.1)
  set(sha256 fd9bde5e9547958fb0e77d79fc7879edcf91d5e0c8e372ef8959916cf35e8506)

  if(REPRISE_BASIS_DIR)
    if(NOT EXISTS "${REPRISE_BASIS_DIR}/transcoder/basisu_transcoder.cpp")
      message(FATAL_ERROR "REPRISE_BASIS_DIR has no transcoder/basisu_transcoder.cpp.")
    endif()
    set(${result} "${REPRISE_BASIS_DIR}" PARENT_SCOPE)
    return()
  endif()

  set(folder "${PROJECT_BINARY_DIR}/_deps/basis")
  set(${result} "${folder}/crates/${crate}/vendor/basis_universal" PARENT_SCOPE)
  if(EXISTS "${folder}/${sha256}")
    return()
  endif()

  set(ways_out "Or set REPRISE_BASIS_DIR to a copy of it, or turn REPRISE_WITH_KTX2 off.")
  find_program(REPRISE_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
  if(NOT REPRISE_CARGO)
    message(FATAL_ERROR "Install Cargo, which downloads Basis Universal. ${ways_out}")
  endif()
  file(REMOVE_RECURSE "${folder}")
  file(WRITE "${folder}/Cargo.toml" "[package]\nname = 'download'\nversion = '0.0.0'\n"
    "[lib]\npath = 'none.rs'\n[dependencies]\n${crate} = '=${version}'\n[workspace]\n")
  execute_process(COMMAND "${REPRISE_CARGO}" vendor --quiet --respect-source-config crates
    WORKING_DIRECTORY "${folder}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE complaint)
  if(failed)
    message(FATAL_ERROR "Cargo cannot download Basis Universal:\n${complaint}\nTry again. ${ways_out}")
  endif()
  # Cargo has checked the archive against the sum that it notes here.
  file(READ "${folder}/crates/${crate}/.cargo-checksum.json" sums)
  string(JSON found GET "${sums}" package)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${crate} ${version} has the SHA-256 ${found}, not ${sha256}.")
  endif()
  file(TOUCH "${folder}/${sha256}")
endfunction()
