# Minutes long and timed, so `./run load` runs it and ctest does not.
add_executable(load_tests EXCLUDE_FROM_ALL load_test.cpp)
target_link_libraries(load_tests PRIVATE pgon_test_support GTest::gtest_main)
add_dependencies(load_tests pgon)
