softshade_add_test(golden compare_test.cpp)
