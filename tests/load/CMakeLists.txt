# Minutes long and timed, so `./run load` runs it and ctest does not.
find_package(nlohmann_json REQUIRED)
add_executable(load_tests EXCLUDE_FROM_ALL limits_test.cpp load_test.cpp)
target_link_libraries(load_tests PRIVATE pgon_test_support GTest::gtest_main
  nlohmann_json::nlohmann_json)
add_dependencies(load_tests pgon)
