#include <gtest/gtest.h>

#include "server/http/suite_client.h"

namespace pgon::test {
namespace {

TEST(ServerUrl, IsLoopbackWithOrWithoutAPort) {
  for (const char* url : {"localhost", "http://localhost:8080/", "127.0.0.1", "127.0.0.1:81",
                          "https://[::1]", "[::1]:8080"}) {
    EXPECT_TRUE(ServerUrl(url, "hw").is_loopback()) << url;
  }
  for (const char* url : {"localhost1", "127.0.0.11", "localhost.example:80", "localhost:1@example",
                          "[::11]", "80"}) {
    EXPECT_FALSE(ServerUrl(url, "hw").is_loopback()) << url;
  }
}

}  // namespace
}  // namespace pgon::test
