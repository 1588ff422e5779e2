pgon_sources(sources .)
add_library(pgon_judge STATIC ${sources})
# Its plain loops over a row's pixels should be vectorised, which GCC otherwise leaves to -O3.
target_compile_options(pgon_judge PRIVATE $<$<CXX_COMPILER_ID:GNU>:-ftree-vectorize>)
target_link_libraries(pgon_judge PUBLIC pgon_engine)
