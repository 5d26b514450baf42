# Options for every target of this project.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# An edit inside the library relinks the library alone.
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
# -O3 only makes the build slower: the hot loops are vectorised by hand.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
  -Wno-missing-field-initializers $<$<BOOL:${SOFTSHADE_WERROR}>:-Werror>)
# Whatever flags a parent project passes down, pixels must not change, nor drawing crawl.
add_compile_options(-fno-fast-math -ffp-contract=off $<$<CONFIG:>:-O2>)
