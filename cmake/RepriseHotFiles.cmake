# What runs for each sample, vertex, pixel or draw, by part. All else is compiled for size.
set(reprise_hot_mixer bus_processor feed kernels mix_core voice_player)
set(reprise_hot_script call)
set(reprise_hot_render draw_list frame_block mesh_draws particles)
set(reprise_hot_scene animator deform frame_access math node_tree picking vertex_streams
  cache/content_hash environment/filter environment/radiance gltf/accessor gltf/meshopt_v1
  images/mip_chain images/plain_png)
