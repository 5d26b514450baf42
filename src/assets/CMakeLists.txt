pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)

target_sources(softshade PRIVATE
  image_files.cpp input.cpp output.cpp png_reader.cpp png_writer.cpp stb_reader.cpp tasks.cpp)
target_sources(softshade PRIVATE built_in_textures.cpp procedural.cpp)
target_link_libraries(softshade PRIVATE PkgConfig::deflate PkgConfig::spng)

# stb_image_write's row filter is a plain loop, which -O2 leaves scalar.
set_source_files_properties(png_writer.cpp TARGET_DIRECTORY softshade
  PROPERTIES COMPILE_OPTIONS -O3)
