cmake_minimum_required(VERSION 3.25)
project(softshade VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "CPU rasterizer that runs Unity shader maths, with the same pixels everywhere")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  option(BUILD_TESTING "Build the tests" ON)
endif()
option(SOFTSHADE_WERROR "Treat compiler warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/CompileOptions.cmake)
include(cmake/PerIsa.cmake)

find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED GLOBAL)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

add_library(softshade SHARED)
add_library(softshade::softshade ALIAS softshade)
set_target_properties(softshade PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(softshade
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_compile_features(softshade PUBLIC cxx_std_20)
# Public, because GLM's inline algebra is compiled in the caller's files too.
target_compile_options(softshade PUBLIC -ffp-contract=off)
target_link_libraries(softshade PUBLIC glm::glm PRIVATE fmt::fmt TBB::tbb)

# Each folder knows only those before it.
foreach(folder IN ITEMS core assets raster shaders scene render golden study)
  add_subdirectory(src/${folder})
endforeach()
add_subdirectory(tools)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/Install.cmake)
