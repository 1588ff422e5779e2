pgon_sources(sources .)
add_library(pgon_judge STATIC ${sources})
target_link_libraries(pgon_judge PUBLIC pgon_engine)
