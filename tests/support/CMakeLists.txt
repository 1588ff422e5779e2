pgon_sources(sources .)
add_library(pgon_test_support STATIC ${sources})
target_include_directories(pgon_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(pgon_test_support PRIVATE
  PGON_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PGON_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(pgon_test_support PRIVATE PNG::PNG)
