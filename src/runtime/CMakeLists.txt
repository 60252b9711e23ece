# Games link this as Reprise::engine.
reprise_library(engine
  event_loop.cpp game_engine.cpp runtime.cpp runtime_activities.cpp runtime_effects.cpp
  runtime_threads.cpp stall_watch.cpp view_table.cpp)
target_sources(reprise_engine PRIVATE runtime_reload.cpp)
target_link_libraries(reprise_engine PUBLIC reprise_session)
