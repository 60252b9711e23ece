option(REPRISE_WITH_DRACO "Read models that use KHR_draco_mesh_compression" ON)
option(REPRISE_WITH_KTX2 "Read models that use KHR_texture_basisu" ON)
option(REPRISE_WITH_MESHOPT "Read models that use EXT_ or KHR_meshopt_compression" ON)
option(REPRISE_WITH_WEBP "Read models that use EXT_texture_webp" ON)

find_package(JPEG REQUIRED)
find_package(LibDeflate REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(SPNG REQUIRED)
find_package(xxHash REQUIRED)

reprise_library(scene
  animator.cpp blob_pool.cpp camera_view.cpp deform.cpp frame_access.cpp framing.cpp load_model.cpp
  math.cpp model.cpp model_copy.cpp morph_deltas.cpp node_tree.cpp normals.cpp picking.cpp
  replace_model.cpp retarget.cpp scene.cpp skeleton.cpp vertex_streams.cpp
  drawing_state.cpp dynamic_texture.cpp scene_drawing.cpp
  cache/cache_entry.cpp cache/cache_folder.cpp cache/content_hash.cpp cache/open_entry.cpp
  cache/image_store.cpp cache/unwritten_entries.cpp uv_density.cpp
  environment/environment_map.cpp environment/filter.cpp environment/radiance.cpp
  gltf/accessor.cpp gltf/clips.cpp gltf/container.cpp gltf/document.cpp gltf/import.cpp
  gltf/json.cpp gltf/materials.cpp gltf/meshes.cpp gltf/nodes.cpp gltf/pointers.cpp
  gltf/primitive_source.cpp gltf/uri.cpp
  images/decode_image.cpp images/image_model.cpp images/image.cpp images/mip_chain.cpp
  images/orientation.cpp images/plain_png.cpp images/spread_color.cpp images/texture_encodings.cpp)
target_link_libraries(reprise_scene
  PUBLIC reprise_base reprise_files
  PRIVATE JPEG::JPEG LibDeflate::LibDeflate SPNG::SPNG "$<BUILD_INTERFACE:glm::glm>"
    "$<BUILD_INTERFACE:xxHash::header>" "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
target_compile_definitions(reprise_scene PRIVATE JSON_NO_IO
  REPRISE_WITH_DRACO=$<BOOL:${REPRISE_WITH_DRACO}>
  REPRISE_WITH_KTX2=$<BOOL:${REPRISE_WITH_KTX2}>
  REPRISE_WITH_MESHOPT=$<BOOL:${REPRISE_WITH_MESHOPT}>
  REPRISE_WITH_WEBP=$<BOOL:${REPRISE_WITH_WEBP}>)
# Unoptimised, these take many seconds for each environment or model, which no debug build should wait.
set_source_files_properties(environment/filter.cpp environment/radiance.cpp images/plain_png.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Debug,>:-O2> SKIP_PRECOMPILE_HEADERS ON)

if(REPRISE_WITH_DRACO)
  find_package(draco CONFIG REQUIRED)
  target_sources(reprise_scene PRIVATE gltf/draco.cpp)
  target_link_libraries(reprise_scene PRIVATE draco::draco)
endif()
if(REPRISE_WITH_KTX2)
  include(RepriseBasis)
  reprise_get_basis(basis_dir)
  find_package(LibZstd REQUIRED)
  target_sources(reprise_scene PRIVATE images/basis.cpp images/ktx2.cpp)
  target_include_directories(reprise_scene SYSTEM PRIVATE "${basis_dir}/transcoder")
  target_link_libraries(reprise_scene PRIVATE LibZstd::LibZstd)
  # The transcoder puns types, asserts on damaged data, and takes seconds to start unoptimised.
  set_source_files_properties(images/basis.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "-fno-strict-aliasing;-DNDEBUG;$<$<CONFIG:Debug,>:-O2>")
  configure_file("${basis_dir}/LICENSE" "${PROJECT_BINARY_DIR}/licenses/basis-universal/copyright"
    COPYONLY)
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

target_sources(reprise_scene PRIVATE overlay/glyph_atlas.cpp overlay/glyph_page.cpp
  overlay/overlay.cpp overlay/overlay_data.cpp overlay/overlay_text.cpp overlay/sprite.cpp)
target_link_libraries(reprise_scene PRIVATE reprise_text)
