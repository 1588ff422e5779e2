find_package(CLI11 REQUIRED)
find_package(prometheus-cpp REQUIRED)
find_package(spdlog REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

pgon_sources(sources cli http sandbox system)
add_library(pgon_server STATIC ${sources})
pgon_embed(pgon_server openapi_files http/openapi)
pgon_embed(pgon_server web_files web)
pgon_embed(pgon_server example_files ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(pgon_server PRIVATE PGON_VERSION="${PROJECT_VERSION}")
target_link_libraries(pgon_server
  PUBLIC pgon_api
  PRIVATE CLI11::CLI11 PkgConfig::httplib PkgConfig::seccomp prometheus-cpp::core
    spdlog::spdlog_header_only ZLIB::ZLIB)

add_executable(pgon main.cpp allocator.cpp late_tls.cpp)
target_link_libraries(pgon PRIVATE pgon_server)
