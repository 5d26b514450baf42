softshade_add_test(effects stage.cpp environment_test.cpp shadows_test.cpp surfaces_test.cpp)
