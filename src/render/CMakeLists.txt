include(RepriseShaders)

reprise_library(render
  draw_list.cpp frame_block.cpp mesh_pass.cpp pipelines.cpp renderer.cpp resources.cpp
  targets.cpp)
reprise_shaders(reprise_render
  shaders/mesh.vert shaders/mesh.frag shaders/overlay.vert shaders/overlay.frag)
target_link_libraries(reprise_render PUBLIC reprise_rhi reprise_scene PRIVATE glm::glm)
