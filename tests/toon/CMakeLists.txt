softshade_add_test(toon formulas_test.cpp toon_test.cpp)
