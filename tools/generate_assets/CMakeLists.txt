# Optional, since what it makes is committed. Run: build/bin/generate_assets scenes/assets
find_package(meshoptimizer QUIET)
if(NOT PROJECT_IS_TOP_LEVEL OR NOT BUILD_TESTING OR NOT meshoptimizer_FOUND)
  return()
endif()
pkg_check_modules(generator_stb REQUIRED IMPORTED_TARGET stb)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(generate_assets ${sources})
target_link_libraries(generate_assets PRIVATE
  softshade fmt::fmt TBB::tbb meshoptimizer::meshoptimizer PkgConfig::generator_stb)
