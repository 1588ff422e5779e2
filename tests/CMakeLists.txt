find_package(GTest REQUIRED)
find_package(PNG REQUIRED)
include(GoogleTest)

# Tests compile twice as fast at this level, and the oracles are still quick enough.
add_compile_options(-O1)

# Each folder with a CMakeLists.txt, but for the benchmark, is a helper library or a test program.
# pgon_test(NAME LIBRARY...) builds the calling folder's sources as the program NAME.
function(pgon_test name)
  pgon_sources(sources .)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN} pgon_test_support GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
list(FILTER folders EXCLUDE REGEX "/bench$")
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
