# Cargo brings the C and C++ sources that Debian and vcpkg do not both have. No Rust is built.
include_guard()

# reprise_get_crate(RESULT CRATE VERSION SHA256 WHAT WAYS_OUT) sets RESULT to the crate's folder.
# The last two are for messages: the library's name, and how to do without the download.
function(reprise_get_crate result crate version sha256 what ways_out)
  set(folder "${PROJECT_BINARY_DIR}/_deps/${crate}")
  set(${result} "${folder}/crates/${crate}" PARENT_SCOPE)
  if(EXISTS "${folder}/${sha256}")
    return()
  endif()

  find_program(REPRISE_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
  if(NOT REPRISE_CARGO)
    message(FATAL_ERROR "Install Cargo, which downloads ${what}. ${ways_out}")
  endif()
  file(REMOVE_RECURSE "${folder}")
  file(WRITE "${folder}/Cargo.toml" "[package]\nname = 'download'\nversion = '0.0.0'\n"
    "[lib]\npath = 'none.rs'\n[dependencies]\n${crate} = '=${version}'\n[workspace]\n")
  execute_process(COMMAND "${REPRISE_CARGO}" vendor --quiet --respect-source-config crates
    WORKING_DIRECTORY "${folder}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE complaint)
  if(failed)
    message(FATAL_ERROR "Cargo cannot download ${what}:\n${complaint}\nTry again. ${ways_out}")
  endif()
  # Cargo has checked the archive against the sum that it notes here.
  file(READ "${folder}/crates/${crate}/.cargo-checksum.json" sums)
  string(JSON found GET "${sums}" package)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${crate} ${version} has the SHA-256 ${found}, not ${sha256}.")
  endif()
  file(TOUCH "${folder}/${sha256}")
endfunction()
