cmake_minimum_required(VERSION 3.25)
project(pgon VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Exact polygon rasterizer and grader of rasterizers")

option(PGON_TESTS "Build the tests" OFF)
option(PGON_BENCH "Build the benchmark, which needs the peer rasterizers" OFF)
option(PGON_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add rounds differently, so pixels would depend on the instruction set.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
  $<$<BOOL:${PGON_WERROR}>:-Werror>)
# Every shared library costs start-up time, so link only those that are called.
add_link_options(LINKER:--as-needed)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Sets `out` to the C++ sources in the given folders and below them.
function(pgon_sources out)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

include(cmake/embed.cmake)

# Dependencies point one way: server -> api -> engine/judge -> engine.
add_subdirectory(engine)
add_subdirectory(engine/judge)
add_subdirectory(api)
add_subdirectory(server)
add_subdirectory(examples/assignment)

include(cmake/package.cmake)

if(PGON_TESTS OR PGON_BENCH)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PGON_BENCH)
  add_subdirectory(tests/bench)
endif()
