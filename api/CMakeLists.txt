find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PNG REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)

pgon_sources(sources .)
add_library(pgon_api STATIC ${sources})
pgon_embed(pgon_api grading_assets grading/assets)
target_link_libraries(pgon_api
  PUBLIC pgon_judge nlohmann_json::nlohmann_json
  PRIVATE OpenSSL::Crypto PNG::PNG ZLIB::ZLIB PkgConfig::isal simdjson::simdjson)
