pgon_test(shapes_test pgon_api pgon_oracle)
add_dependencies(shapes_test pgon my_polygon)
