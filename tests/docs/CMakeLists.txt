pgon_test(docs_test)
add_dependencies(docs_test pgon)
