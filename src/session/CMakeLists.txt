reprise_library(session
  audio_gate.cpp frame_loop.cpp frame_meter.cpp game_runner.cpp input_queue.cpp loading_screen.cpp mailbox.cpp
  model_loader.cpp model_registry.cpp pacer.cpp render_scale.cpp rhi_role.cpp
  saved_state.cpp session.cpp session_phases.cpp
  session_view.cpp session_views.cpp slot_loader.cpp
  gamepad_list.cpp session_input.cpp text_entry.cpp
  view_files.cpp window_leases.cpp)
target_sources(reprise_session PRIVATE asset_reloader.cpp)
target_link_libraries(reprise_session PUBLIC reprise_files reprise_host reprise_render)
