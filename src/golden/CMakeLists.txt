target_sources(softshade PRIVATE compare.cpp comparison_text.cpp delta_e.cpp diff_picture.cpp)
# Their loops over pixels rely on the compiler's vectoriser.
set_source_files_properties(compare.cpp diff_picture.cpp TARGET_DIRECTORY softshade
  PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
