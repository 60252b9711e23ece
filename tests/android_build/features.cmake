# Fails if an Android build can ask vcpkg for a feature that vcpkg.json lacks.
file(READ "${reprise_root}/vcpkg.json" manifest)
file(STRINGS "${reprise_root}/tools/android/use_vcpkg.cmake" lines
  REGEX "^set\\(decoders |APPEND VCPKG_MANIFEST_FEATURES ")
string(REGEX REPLACE "set\\(decoders|list\\(APPEND VCPKG_MANIFEST_FEATURES" "" lines "${lines}")
string(REGEX MATCHALL "[a-z0-9-]+" features "${lines}")
foreach(feature tests ${features})
  string(JSON unused GET "${manifest}" features ${feature})
endforeach()
