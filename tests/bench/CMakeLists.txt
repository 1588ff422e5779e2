pkg_check_modules(peers REQUIRED IMPORTED_TARGET cairo gdlib libagg osmesa)
find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)

pgon_sources(sources .)
# It allocates as the program does.
add_executable(pgon_bench ${sources} ../solids/world.cpp ../../server/allocator.cpp)
target_link_libraries(pgon_bench PRIVATE
  pgon_server pgon_test_support pgon_test_surveys PkgConfig::peers PNG::PNG nlohmann_json::nlohmann_json)
add_dependencies(pgon_bench pgon)
