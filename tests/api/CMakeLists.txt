pgon_test(api_test pgon_api)
