pgon_test(engine_test pgon_api pgon_oracle)
