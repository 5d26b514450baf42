pkg_check_modules(webp REQUIRED libwebp libwebpmux)
target_link_libraries(softshade PRIVATE ${webp_LINK_LIBRARIES})
target_sources(softshade PRIVATE sequence.cpp webp_clip.cpp)
target_sources(softshade PRIVATE
  binding.cpp
  blitter.cpp
  camera_pass.cpp
  draw_list.cpp
  frame.cpp
  renderables.cpp
  renderer.cpp
  shade_fragment.cpp
  threads.cpp
  uniforms.cpp
)
