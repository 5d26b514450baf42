# Every example scene and each of its cases must still give its stored picture.
add_test(NAME gallery COMMAND softshade_cli test scenes --references reference_images
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
