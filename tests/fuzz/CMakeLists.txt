find_package(ZLIB REQUIRED)

pgon_sources(sources targets)
add_library(pgon_fuzz_targets STATIC ${sources})
target_link_libraries(pgon_fuzz_targets PUBLIC pgon_server PRIVATE ZLIB::ZLIB)

# Every build replays the seeds, which include what fuzzing has found.
add_executable(fuzz_seed_tests seed_test.cpp)
target_link_libraries(fuzz_seed_tests PRIVATE pgon_fuzz_targets pgon_test_support GTest::gtest_main)
gtest_discover_tests(fuzz_seed_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

# Only clang links this, and `./run fuzz` builds it.
add_executable(pgon_fuzz EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(pgon_fuzz PRIVATE pgon_fuzz_targets)
target_link_options(pgon_fuzz PRIVATE -fsanitize=fuzzer)
