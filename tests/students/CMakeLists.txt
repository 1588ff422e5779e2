pgon_sources(sources .)
add_library(pgon_test_students STATIC ${sources})
target_include_directories(pgon_test_students PUBLIC ${PROJECT_SOURCE_DIR})
