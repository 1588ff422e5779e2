pgon_test(solids_test pgon_api)
add_dependencies(solids_test pgon)
