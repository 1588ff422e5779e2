add_test(NAME OpenApi COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/openapi.test.js)
set_tests_properties(OpenApi PROPERTIES ENVIRONMENT PGON=$<TARGET_FILE:pgon> TIMEOUT 300)
