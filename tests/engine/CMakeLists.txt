add_library(engine_rig STATIC rig.cpp)
reprise_use_private_headers(engine_rig)
target_link_libraries(engine_rig PUBLIC reprise_engine reprise_gpu_desktop test_support GTest::gtest)

reprise_test(engine SANITIZE asan tsan LIBRARIES engine_rig
  SOURCES app_test.cpp deadline_test.cpp input_queue_test.cpp stress_test.cpp view_test.cpp)
reprise_test(pacing LIBRARIES reprise_session SOURCES pacing_test.cpp)
reprise_test(engine_frames GPU LIBRARIES engine_rig allocation_counter SOURCES frames_test.cpp)
reprise_test(shortfall GPU LIBRARIES engine_rig ${CMAKE_DL_LIBS} SOURCES shortfall_test.cpp)
