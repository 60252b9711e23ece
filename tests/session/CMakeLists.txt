# The engine's parts, each without the rest.
reprise_test(session SOURCES model_loader_test.cpp session_test.cpp LIBRARIES reprise_session
  SANITIZE asan tsan)
reprise_test(view_table SOURCES view_table_test.cpp LIBRARIES reprise_engine SANITIZE asan)
reprise_test(viewer SOURCES viewer_test.cpp LIBRARIES reprise_viewer SANITIZE asan)
