softshade_add_test(study probe_test.cpp show_test.cpp)
softshade_add_shaders(study_test test_shaders.cpp)
