find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

pgon_sources(sources core scene geometry scan paint render)
add_library(pgon_engine STATIC ${sources})
target_include_directories(pgon_engine PUBLIC ${PROJECT_SOURCE_DIR})
# Highway's headers alone: its shared library calibrates a timer for 2.6 ms at every start.
target_link_libraries(pgon_engine PUBLIC fmt::fmt Threads::Threads)
target_include_directories(pgon_engine SYSTEM PUBLIC
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
