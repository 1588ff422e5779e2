pgon_test(judge_test pgon_api pgon_test_surveys)
add_dependencies(judge_test pgon)
