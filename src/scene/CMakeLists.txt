option(REPRISE_WITH_DRACO "Read models that use KHR_draco_mesh_compression" ON)
option(REPRISE_WITH_MESHOPT "Read models that use EXT_ or KHR_meshopt_compression" ON)
option(REPRISE_WITH_WEBP "Read models that use EXT_texture_webp" ON)

find_package(JPEG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(SPNG REQUIRED)
find_package(xxHash REQUIRED)

reprise_library(scene
  animator.cpp camera_view.cpp deform.cpp frame_access.cpp framing.cpp load_model.cpp math.cpp
  model.cpp model_copy.cpp node_tree.cpp normals.cpp picking.cpp scene.cpp vertex_streams.cpp
  cache/cache_entry.cpp cache/cache_folder.cpp cache/content_hash.cpp cache/open_entry.cpp
  environment/environment_map.cpp environment/filter.cpp environment/radiance.cpp
  gltf/accessor.cpp gltf/clips.cpp gltf/container.cpp gltf/document.cpp gltf/import.cpp
  gltf/json.cpp gltf/materials.cpp gltf/meshes.cpp gltf/nodes.cpp gltf/pointers.cpp
  gltf/primitive_source.cpp gltf/uri.cpp
  images/decode_image.cpp images/mip_chain.cpp images/orientation.cpp)
target_link_libraries(reprise_scene
  PUBLIC reprise_base reprise_files
  PRIVATE JPEG::JPEG SPNG::SPNG "$<BUILD_INTERFACE:glm::glm>" "$<BUILD_INTERFACE:xxHash::header>"
    "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
target_compile_definitions(reprise_scene PRIVATE JSON_NO_IO
  REPRISE_WITH_DRACO=$<BOOL:${REPRISE_WITH_DRACO}>
  REPRISE_WITH_MESHOPT=$<BOOL:${REPRISE_WITH_MESHOPT}>
  REPRISE_WITH_WEBP=$<BOOL:${REPRISE_WITH_WEBP}>)
# Unoptimised, these take many seconds for each environment, which no debug build should wait.
set_source_files_properties(environment/filter.cpp environment/radiance.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Debug,>:-O2> SKIP_PRECOMPILE_HEADERS ON)

if(REPRISE_WITH_DRACO)
  find_package(draco CONFIG REQUIRED)
  target_sources(reprise_scene PRIVATE gltf/draco.cpp)
  target_link_libraries(reprise_scene PRIVATE draco::draco)
endif()
if(REPRISE_WITH_MESHOPT)
  find_package(meshoptimizer CONFIG REQUIRED)
  target_sources(reprise_scene PRIVATE gltf/meshopt.cpp gltf/meshopt_v1.cpp)
  target_link_libraries(reprise_scene PRIVATE meshoptimizer::meshoptimizer)
endif()
if(REPRISE_WITH_WEBP)
  find_package(WebP REQUIRED)
  target_link_libraries(reprise_scene PRIVATE WebP::webp)
endif()

add_subdirectory(overlay)
