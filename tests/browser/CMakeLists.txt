# Each NAME_test.py here is the CTest test browser_NAME. `ctest -LE browser` leaves them out.

function(has_selenium result python)
  execute_process(COMMAND ${python} -c "import selenium" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
# The first python3 on PATH may be a private one that does not see the system's packages.
find_program(SOFTSHADE_SELENIUM_PYTHON python3 VALIDATOR has_selenium)

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REGEX REPLACE "_test$" "" name ${name})
  add_test(NAME browser_${name} COMMAND ${SOFTSHADE_SELENIUM_PYTHON} -B ${script}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(browser_${name} PROPERTIES LABELS browser TIMEOUT 300
    ENVIRONMENT SOFTSHADE=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/softshade)
endforeach()
