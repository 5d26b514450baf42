cmake_minimum_required(VERSION 3.25)
project(hologram LANGUAGES CXX)
enable_testing()

find_package(softshade 0.1 REQUIRED)
find_package(doctest REQUIRED)

# hologram.so, for the commands' --load.
softshade_add_shaders(hologram hologram.cpp)
add_test(NAME scenes
  COMMAND softshade::command test scenes --references references --load $<TARGET_FILE:hologram>
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# A program with the shader built in.
add_executable(hologram_test hologram_test.cpp)
target_link_libraries(hologram_test PRIVATE softshade::softshade doctest::doctest)
softshade_add_shaders(hologram_test hologram.cpp)
add_test(NAME unit COMMAND hologram_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
