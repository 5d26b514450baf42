target_sources(softshade PRIVATE registry.cpp single_fragment.cpp watched_values.cpp)
target_link_libraries(softshade PRIVATE ${CMAKE_DL_LIBS})

softshade_add_shaders(softshade
  blend_matcap.cpp
  bloom.cpp
  drip.cpp
  freeze.cpp
  refraction.cpp
  simple_matcap.cpp
  sky.cpp
  standard.cpp
  toon.cpp
  unlit_color.cpp
  unlit_texture.cpp
  waterfall.cpp
)
