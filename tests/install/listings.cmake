# The tutorial shows the very files that prefix.sh builds.
file(READ docs/tutorial.md tutorial)
foreach(name IN ITEMS CMakeLists.txt hologram.cpp hologram_test.cpp scenes/hologram.toml)
  file(READ examples/hologram/${name} listing)
  string(FIND "${tutorial}" "${listing}" position)
  if(position EQUAL -1)
    message(SEND_ERROR "docs/tutorial.md does not show examples/hologram/${name} as it is")
  endif()
endforeach()
