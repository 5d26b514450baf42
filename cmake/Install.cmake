install(TARGETS softshade EXPORT softshadeTargets)
install(DIRECTORY include/softshade TYPE INCLUDE)
