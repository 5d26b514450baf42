pkg_check_modules(webp REQUIRED libwebp libwebpmux)
target_link_libraries(softshade PRIVATE ${webp_LINK_LIBRARIES})
target_sources(softshade PRIVATE sequence.cpp webp_clip.cpp)
