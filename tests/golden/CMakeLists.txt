softshade_add_test(golden compare_test.cpp suite_test.cpp)

find_package(Python3 3.11 COMPONENTS Interpreter REQUIRED)
add_test(NAME golden_commands COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/command_test.py)
set_tests_properties(golden_commands PROPERTIES ENVIRONMENT SOFTSHADE=$<TARGET_FILE:softshade_cli>)

# The project's own pictures. After a failure, open report/index.html in the build folder.
add_test(NAME reference_images
  COMMAND softshade_cli test scenes --references reference_images --report ${PROJECT_BINARY_DIR}/report
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
