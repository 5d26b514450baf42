pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)

target_sources(softshade PRIVATE
  image_files.cpp input.cpp output.cpp png_reader.cpp png_writer.cpp stb_reader.cpp tasks.cpp)
target_sources(softshade PRIVATE built_in_textures.cpp procedural.cpp)
target_link_libraries(softshade PRIVATE PkgConfig::deflate PkgConfig::spng)

# stb_image_write's row filter is a plain loop, which -O2 leaves scalar.
set_source_files_properties(png_writer.cpp TARGET_DIRECTORY softshade
  PROPERTIES COMPILE_OPTIONS -O3)

target_sources(softshade PRIVATE
  asset_cache.cpp mesh_builder.cpp model_files.cpp obj_materials.cpp obj_reader.cpp obj_text.cpp
  polygon.cpp shapes.cpp texture_jobs.cpp tinyobjloader.cpp wedges.cpp)
# A program may have its own copy of the loader.
set_source_files_properties(tinyobjloader.cpp TARGET_DIRECTORY softshade
  PROPERTIES COMPILE_OPTIONS -fvisibility=hidden)
