reprise_library(engine
  audio_gate.cpp core.cpp core_threads.cpp event_role.cpp frame_loop.cpp game_slot.cpp game_view.cpp
  input_queue.cpp lease_desk.cpp loading_screen.cpp mailbox.cpp model_loader.cpp model_shelf.cpp
  rhi_role.cpp runtime.cpp saved_state.cpp session.cpp session_phases.cpp stall_watch.cpp
  timer_pump.cpp view_table.cpp)
target_link_libraries(reprise_engine PUBLIC
  reprise_audio reprise_files reprise_lifecycle reprise_render reprise_rhi reprise_scene)

add_subdirectory(viewer)
add_subdirectory(c_api)
