softshade_add_test(command command_test.cpp)
target_compile_definitions(command_test PRIVATE SOFTSHADE_COMMAND="$<TARGET_FILE:softshade_cli>")
add_dependencies(command_test softshade_cli)
