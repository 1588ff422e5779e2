add_test(NAME Playground COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/playground.test.js)
set_tests_properties(Playground PROPERTIES ENVIRONMENT PGON=$<TARGET_FILE:pgon> TIMEOUT 600)
