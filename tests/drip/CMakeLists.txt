softshade_add_test(drip drip_test.cpp)
