find_package(X11 REQUIRED)

# These go through the shared library, as a host does.
reprise_test(c_api SOURCES contract_test.cpp embedded.cpp viewer_test.cpp
  LIBRARIES reprise_shared SANITIZE asan tsan)
reprise_test(c_library SOURCES embedded.cpp library_test.cpp
  LIBRARIES reprise_shared X11::X11 NEEDS c_host)
