// The server at its limits: large, slow, greedy and departed clients, and its own end.

#include <csignal>
#include <list>
#include <thread>

#include "tests/server/problem.h"
#include "tests/support/raw_client.h"
#include "tests/support/scenes.h"
#include "tests/support/shell.h"

namespace pgon::test {
namespace {

using namespace std::chrono_literals;

TEST(Limits, TheBodyIsCountedHoweverItComes) {
  const TestServer server("--max-body 100K");
  for (const std::size_t size : {102'400, 102'401}) {
    write_file(server.folder() / "scene", padded_triangle(size));
    shell("gzip -kf scene", server.folder());
    for (const char* way :
         {"--data-binary @scene", "--data-binary @scene -H 'Transfer-Encoding: chunked'",
          "--data-binary @scene.gz -H 'Content-Encoding: gzip'"}) {
      const HttpReply reply = server.curl("/v1/spans", way);
      EXPECT_TRUE(size == 102'400 ? reply.status == 200 : is_problem(reply, 413, "--max-body"))
          << way << " " << size;
    }
  }
}

TEST(Limits, AnOversizedBodyIsRefusedBeforeItIsSent) {
  const TestServer server;
  const std::string head = "POST /v1/render HTTP/1.1\r\nContent-Length: 67108865\r\n";
  for (const char* rest : {"\r\n", "Expect: 100-continue\r\n\r\n"}) {
    EXPECT_TRUE(is_problem(RawClient(server.port()).ask(head + rest), 413, "--max-body"));
  }
}

TEST(Limits, AClientThatSendsEverythingFirstStillReadsTheRefusal) {
  const TestServer server("--max-body 1K");
  RawClient client(server.port());
  EXPECT_TRUE(client.send(post_request("/v1/render", padded_triangle(20'000'000))));
  EXPECT_TRUE(is_problem(client.receive(), 413, "--max-body"));
}

TEST(Limits, TheRequestLineAndHeadersAreBounded) {
  const TestServer server;
  const auto ask = [&](const std::string& head) { return RawClient(server.port()).ask(head); };
  const auto request_line = [](std::size_t size) {
    return "GET /healthz?" + std::string(size - 24, 'a') + " HTTP/1.1\r\n";
  };
  const auto header = [](std::size_t size) { return "A: " + std::string(size - 5, 'a') + "\r\n"; };
  EXPECT_EQ(ask(request_line(8192) + "\r\n").status, 200);
  EXPECT_TRUE(is_problem(ask(request_line(8193) + "\r\n"), 414, "8192"));
  EXPECT_EQ(ask(request_line(30) + header(8192) + "\r\n").status, 200);
  EXPECT_TRUE(is_problem(ask(request_line(30) + header(8193) + "\r\n"), 413, "8192"));
  std::string head = request_line(8192);
  for (int i = 0; i < 6; ++i) head += header(8192);
  EXPECT_EQ(ask(head + header(8190) + "\r\n").status, 200);
  EXPECT_TRUE(is_problem(ask(head + header(8191) + "\r\n"), 413, "65536"));
}

std::string nested_groups(int depth) {
  std::string scene = R"({"shapes": [)";
  for (int i = 0; i < depth; ++i) scene += R"({"type": "group", "shapes": [)";
  for (int i = 0; i <= depth; ++i) scene += "]}";
  return scene;
}

// Under a cap on memory, so that a limit checked after the allocation would show as another error.
TEST(Limits, EachDefaultHoldsOneStepOver) {
  const TestServer server("--max-memory 256M");
  const auto render = [&](const std::string& query, const std::string& scene) {
    return server.post("/v1/render" + query, scene);
  };
  EXPECT_EQ(render("?width=16384&height=1", kTriangle).status, 200);
  EXPECT_TRUE(is_problem(render("?width=16385&height=1", kTriangle), 413, "--max-side"));
  EXPECT_EQ(render("?width=8192&height=8192", kTriangle).status, 200);
  EXPECT_TRUE(is_problem(render("?width=8193&height=8192", kTriangle), 413, "--max-pixels"));
  EXPECT_TRUE(is_problem(render("?width=4097&height=1&scale=4", kTriangle), 413, "--max-side"));
  EXPECT_EQ(render("", "3\n0 0\n1000000 0\n0 -1000000\n").status, 200);
  EXPECT_TRUE(is_problem(render("", "3\n0 0\n1000001 0\n0 9\n"), 400, "1000000"));
  EXPECT_EQ(render("", nested_groups(64)).status, 200);
  EXPECT_TRUE(is_problem(render("", nested_groups(65)), 413, "--max-nesting"));
}

TEST(Limits, EachFlagMovesItsLimit) {
  const TestServer server("--max-vertices 6 --max-reply 1K", "PGON_MAX_NESTING=5");
  EXPECT_EQ(server.post("/v1/render", kTriangle + kTriangle).status, 200);
  EXPECT_TRUE(is_problem(server.post("/v1/render", kTriangle + "4\n0 0\n0 1\n1 1\n1 0\n"), 413,
                         "--max-vertices"));
  EXPECT_EQ(server.post("/v1/coverage?grid=ids&width=8&height=8", kTriangle).status, 200);
  EXPECT_TRUE(is_problem(server.post("/v1/coverage?grid=ids", kTriangle), 413, "--max-reply"));
  EXPECT_EQ(server.post("/v1/render", nested_groups(5)).status, 200);
  EXPECT_TRUE(is_problem(server.post("/v1/render", nested_groups(6)), 413, "--max-nesting"));
}

TEST(Limits, LongWorkIsCancelled) {
  const TestServer server("--max-seconds 0.2");
  EXPECT_TRUE(is_problem(server.post("/v1/render", endless_scene()), 413, "--max-seconds"));
}

TEST(Limits, WorkStopsWhenTheClientLeaves) {
  const TestServer server("--max-seconds 600");
  {
    RawClient client(server.port());
    client.send(post_request("/v1/render", endless_scene()));
    ASSERT_TRUE(eventually([&] { return metric(server.port(), "pgon_long_jobs") == 1; }));
  }
  EXPECT_TRUE(eventually([&] {
    return metric(server.port(), R"(pgon_requests_total{route="/v1/render",status="499"})") == 1;
  }));
}

TEST(Limits, AClientThatOnlyStopsSendingGetsItsReply) {
  const TestServer server("--max-seconds 0.3");
  RawClient client(server.port());
  client.send(post_request("/v1/render", endless_scene()));
  client.finish_sending();
  EXPECT_TRUE(is_problem(client.receive(), 413, "--max-seconds"));
}

TEST(Limits, LongJobsQueueWhileShortOnesPass) {
  const TestServer server("--threads 1 --max-seconds 600");
  std::list<RawClient> clients;
  for (int i = 0; i < 6; ++i) {
    clients.emplace_back(server.port()).send(post_request("/v1/render", endless_scene()));
  }
  ASSERT_TRUE(eventually([&] { return metric(server.port(), "pgon_long_jobs") == 4; }));
  EXPECT_EQ(server.post("/v1/render", kTriangle).status, 200);
  EXPECT_EQ(metric(server.port(), "pgon_long_jobs"), 4);
  clients.clear();
  EXPECT_TRUE(eventually([&] { return metric(server.port(), "pgon_long_jobs") == 0; }));
}

class Memory : public testing::Test {
 protected:
  // Holds 10 of the 16 MiB with a request that lacks its last byte.
  void hold(const TestServer& server) {
    holder.emplace(server.port()).send(request.substr(0, request.size() - 1));
    ASSERT_TRUE(eventually(
        [&] { return metric(server.port(), "pgon_memory_reserved_bytes") >= 10 << 20; }));
  }

  std::string request = post_request("/v1/spans", padded_triangle(10 << 20));
  std::optional<RawClient> holder;
};

TEST_F(Memory, PastTheBudgetLargeRequestsGet503AndSmallOnesPass) {
  const TestServer server("--max-memory 16M --max-seconds 1 --client-timeout 100");
  hold(server);
  const HttpReply refused = RawClient(server.port()).ask(request);
  EXPECT_TRUE(is_problem(refused, 503, "--max-memory"));
  EXPECT_EQ(refused.header("Retry-After"), "1");
  EXPECT_EQ(server.post("/v1/render", kTriangle).status, 200);
}

TEST_F(Memory, ARequestWaitsForMemoryToBeReleased) {
  const TestServer server("--max-memory 16M --max-seconds 200 --client-timeout 100");
  hold(server);
  RawClient waiter(server.port());
  waiter.send(post_request("/v1/spans", padded_triangle(1 << 20)));
  EXPECT_FALSE(waiter.readable_within(200));
  holder.reset();
  EXPECT_EQ(waiter.receive().status, 200);
  EXPECT_TRUE(eventually([&] { return metric(server.port(), "pgon_memory_reserved_bytes") == 0; }));
}

TEST_F(Memory, AClientThatIsSlowToReadHoldsOnlyItsReply) {
  const TestServer server("--client-timeout 100");
  RawClient client(server.port());
  client.send(
      post_request("/v1/render?format=ppm&width=4096&height=4096", padded_triangle(1 << 20)));
  ASSERT_TRUE(client.readable_within(60'000));
  EXPECT_NEAR(metric(server.port(), "pgon_memory_reserved_bytes"), 4096 * 4096 * 3, 100);
}

TEST_F(Memory, ARequestThatCanNeverFitIsOverTheLimit) {
  const TestServer server("--max-memory 8M");
  EXPECT_TRUE(is_problem(RawClient(server.port()).ask(request), 413, "--max-memory"));
}

TEST(SlowClients, AStallOrADripEndsIn408) {
  const TestServer server("--client-timeout 0.3");
  for (const char* start : {"POST /v1/render HTTP/1.1\r\nA: ",
                            "POST /v1/render HTTP/1.1\r\nContent-Length: 9999\r\n\r\n"}) {
    EXPECT_TRUE(is_problem(RawClient(server.port()).ask(start), 408, "--client-timeout"));
    RawClient dripping(server.port());
    dripping.send(start);
    for (int i = 0; i < 1000 && !dripping.readable_within(20); ++i) dripping.send("#");
    ASSERT_TRUE(dripping.readable_within(0));
    EXPECT_TRUE(is_problem(dripping.receive(), 408, "--client-timeout"));
  }
  EXPECT_TRUE(RawClient(server.port()).readable_within(20'000)) << "a silent client is closed";
}

TEST(SlowClients, ASteadyUploadMayOutlastTheTimeout) {
  const TestServer server("--client-timeout 1");
  const std::string request = post_request("/v1/spans", padded_triangle(150'000));
  RawClient client(server.port());
  for (std::size_t sent = 0; sent < request.size(); sent += 5000) {
    client.send(request.substr(sent, 5000));
    std::this_thread::sleep_for(50ms);
  }
  EXPECT_EQ(client.receive().status, 200);
}

TEST(SlowClients, OneThatDoesNotReadIsDropped) {
  const TestServer server("--client-timeout 0.3");
  RawClient client(server.port());
  client.send(post_request("/v1/render?format=ppm&width=4096&height=4096", kTriangle));
  ASSERT_TRUE(client.readable_within(60'000));
  EXPECT_TRUE(eventually([&] { return metric(server.port(), "pgon_connections") == 1; }));
}

TEST(SlowClients, OverAThousandIdleOnesHoldNobodyUp) {
  const TestServer server("--client-timeout 600");
  if (allow_many_descriptors() < 2048) GTEST_SKIP() << "needs 2,048 open files";
  std::list<RawClient> idle;
  for (int i = 0; i < 1100; ++i) idle.emplace_back(server.port()).send(i % 2 == 0 ? "" : "GET /");
  EXPECT_EQ(server.post("/v1/render", kTriangle).status, 200);
}

TEST(SlowClients, PastTheConnectionLimitNewOnesWait) {
  const TestServer server("--max-connections 1 --client-timeout 600");
  std::optional<RawClient> first(server.port());
  RawClient second(server.port());
  second.send(get_request("/healthz"));
  EXPECT_FALSE(second.readable_within(100));
  first.reset();
  EXPECT_EQ(second.receive().status, 200);
}

TEST(SlowClients, AnIdleConnectionIsKeptUntilItsPlaceIsNeeded) {
  const TestServer server("--max-connections 2 --client-timeout 1");
  RawClient first(server.port());
  ASSERT_EQ(first.ask(get_request("/healthz")).status, 200);
  EXPECT_FALSE(first.readable_within(2000));
  RawClient second(server.port());
  ASSERT_EQ(second.ask(get_request("/healthz")).status, 200);
  EXPECT_EQ(RawClient(server.port()).ask(get_request("/healthz")).status, 200);
}

TEST(Shutdown, FinishesRequestsInProgressAndRefusesNewOnes) {
  TestServer server("--client-timeout 600");
  const RawClient idle(server.port());
  RawClient busy(server.port());
  const std::string request = post_request("/v1/spans", kTriangle);
  busy.send(request.substr(0, request.size() - 1));
  ASSERT_TRUE(eventually([&] { return metric(server.port(), "pgon_memory_reserved_bytes") > 0; }));

  server.signal(SIGTERM);
  ASSERT_TRUE(eventually([&] { return server.curl("/readyz").status == 503; }));
  EXPECT_EQ(server.curl("/healthz").status, 200);
  const HttpReply refused = server.post("/v1/spans", kTriangle);
  EXPECT_TRUE(is_problem(refused, 503, "shutting down"));
  EXPECT_EQ(refused.header("Retry-After"), "1");

  const HttpReply last = busy.ask("\n");
  EXPECT_EQ(last.status, 200);
  EXPECT_EQ(last.header("Connection"), "close");
  EXPECT_EQ(server.wait(), 0);
}

}  // namespace
}  // namespace pgon::test
