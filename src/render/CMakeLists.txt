include(RepriseGameShaders)
include(RepriseShaders)

reprise_library(render
  continuity.cpp draw_list.cpp frame_block.cpp lights.cpp materials.cpp mesh_draws.cpp
  particles.cpp pipelines.cpp rehearsal.cpp renderer.cpp resources.cpp scene_passes.cpp shadows.cpp
  shared_content.cpp targets.cpp
  residency.cpp texture_demand.cpp)
reprise_shaders(reprise_render
  shaders/mesh.vert shaders/mesh.frag shaders/layered.frag shaders/depth.frag shaders/shadow.frag
  shaders/screen.vert shaders/screen.frag shaders/overlay.vert shaders/overlay.frag
  shaders/particle.vert shaders/particle.frag)
target_link_libraries(reprise_render PUBLIC reprise_rhi reprise_scene PRIVATE glm::glm)
