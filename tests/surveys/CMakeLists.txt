pgon_sources(sources .)
add_library(pgon_test_surveys STATIC ${sources})
target_link_libraries(pgon_test_surveys PUBLIC pgon_judge pgon_test_students)
