find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

pgon_sources(sources core scene geometry scan paint render)
add_library(pgon_engine STATIC ${sources})
target_include_directories(pgon_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pgon_engine PUBLIC fmt::fmt hwy::hwy Threads::Threads)
