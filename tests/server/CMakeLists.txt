pgon_test(server_tests pgon_server)
add_dependencies(server_tests pgon)
