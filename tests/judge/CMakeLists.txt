pgon_test(judge_test pgon_api pgon_test_surveys pgon_oracle)
add_dependencies(judge_test pgon)
