pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)

pgon_sources(sources .)
add_library(pgon_oracle STATIC ${sources})
target_include_directories(pgon_oracle PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pgon_oracle PRIVATE PkgConfig::gmp)
