# Links OBJECTS into OUTPUT and makes its symbols local; see PerIsa.cmake.

set(linked ${OUTPUT}.linked)
# GNU ld can turn inline functions into ordinary ones, which the final link then cannot merge.
execute_process(
  COMMAND ${COMPILER} -r -nostdlib -fuse-ld=bfd -Wl,--force-group-allocation -o ${linked} ${OBJECTS}
  COMMAND_ERROR_IS_FATAL ANY)

# The C library's results vary between machines, so a call to it is a fault.
execute_process(COMMAND ${NM} --undefined-only ${linked} OUTPUT_VARIABLE needed
  COMMAND_ERROR_IS_FATAL ANY)
if(needed MATCHES " ((a?(sin|cos|tan)h?|atan2|sincos|exp2?|log(2|10)?|pow|cbrt|hypot)f?)\n")
  message(FATAL_ERROR "A shader calls the C library's ${CMAKE_MATCH_1}, whose results vary between "
    "machines. Write the shader inside `namespace softshade::hlsl`, and call it without `std::`.")
endif()

execute_process(COMMAND ${OBJCOPY} --wildcard --localize-symbol=* ${linked} ${OUTPUT}
  COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE ${linked})
