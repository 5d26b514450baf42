target_sources(softshade PRIVATE bins.cpp draw.cpp framebuffer.cpp rasterizer.cpp)

softshade_compile_per_isa(softshade softshade_raster
  lanes/clipping.cpp lanes/coverage.cpp lanes/geometry.cpp lanes/merging.cpp lanes/resolving.cpp
  lanes/tile_drawing.cpp)
