// A deadline night, on loopback. Every reply is compared with what the command gives.

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <list>
#include <random>
#include <thread>

#include "tests/support/raw_client.h"
#include "tests/support/scenes.h"
#include "tests/support/shell.h"

namespace pgon::test {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// A request and the reply that it must get. An empty `body` stands for any problem document.
struct Errand {
  std::string request;
  int status;
  std::string body;

  bool is_answered_by(const HttpReply& reply) const {
    if (reply.status != status) return false;
    return body.empty() ? reply.header("Content-Type") == "application/problem+json"
                        : reply.body == body;
  }
};

std::string random_scene(unsigned seed, int side, int polygons) {
  std::mt19937 random(seed);
  std::string text = "# pgon: width=" + std::to_string(side) + " height=" + std::to_string(side);
  for (int i = 0; i < polygons; ++i) {
    const unsigned vertices = 3 + random() % 6;
    text += "\n" + std::to_string(vertices) + " 1 0." + std::to_string(random() % 10) + " 0";
    for (unsigned v = 0; v < vertices; ++v) {
      text += "\n" + std::to_string(random() % side) + " " + std::to_string(random() % side);
    }
  }
  return text;
}

Errand valid(const std::string& operation, const std::string& scene) {
  const ShellResult expected = shell("pgon " + operation, ".", scene);
  if (expected.exit_code != 0) throw std::runtime_error(expected.err);
  return {post_request("/v1/" + operation, scene), 200, expected.out};
}

std::vector<Errand> valid_errands() {
  std::vector<Errand> errands;
  for (unsigned seed = 0; seed < 20; ++seed) {
    for (const char* operation : {"render", "spans", "coverage"}) {
      errands.push_back(valid(operation, random_scene(seed, 50, 12)));
    }
  }
  errands.push_back(valid("render", random_scene(1, 1024, 30)));
  errands.push_back(valid("spans", random_scene(2, 512, 30)));
  errands.push_back(valid("spans", padded_triangle(1'500'000)));
  return errands;
}

// For a server with --max-body 2M.
std::vector<Errand> mixed_errands() {
  std::vector<Errand> errands = valid_errands();
  errands.push_back({post_request("/v1/render", padded_triangle(2'100'000)), 413});
  for (int copy = 0; copy < 3; ++copy) {
    errands.push_back({post_request("/v1/render", "3\n1 1\n1 nan\n"), 400});
    errands.push_back({post_request("/v1/spans", R"({"shapes": [{"points": [[)"), 400});
    errands.push_back({post_request("/v1/render?width=99999", kTriangle), 413});
    errands.push_back({post_request("/v1/nothing", kTriangle), 404});
    errands.push_back({get_request("/" + std::string(9000, 'a')), 414});
    errands.push_back({"NONSENSE\r\n\r\n", 400});
  }
  return errands;
}

// Clients that run random errands without a pause until they are stopped.
class Crowd {
 public:
  Crowd(int port, int size, std::vector<Errand> errands) : errands_(std::move(errands)) {
    for (int i = 0; i < size; ++i) clients_.emplace_back([this, port, i] { work(port, i); });
  }
  ~Crowd() { stop(); }

  void stop() {
    stopped_ = true;
    clients_.clear();
  }
  long right() const { return right_; }
  long wrong() const { return wrong_; }

 private:
  void work(int port, unsigned seed) {
    std::mt19937 random(seed);
    std::optional<RawClient> client;
    while (!stopped_) {
      if (!client) client.emplace(port);
      const Errand& errand = errands_[random() % errands_.size()];
      const HttpReply reply = client->ask(errand.request);
      if (errand.is_answered_by(reply)) {
        ++right_;
      } else if (++wrong_ <= 5) {
        ADD_FAILURE() << errand.request.substr(0, 60) << "\n"
                      << reply.head << reply.body.substr(0, 200);
      }
      if (reply.status == 0 || reply.header("Connection") == "close") client.reset();
    }
  }

  std::vector<Errand> errands_;
  std::atomic<bool> stopped_ = false;
  std::atomic<long> right_ = 0;
  std::atomic<long> wrong_ = 0;
  std::list<std::jthread> clients_;
};

// The slowest of 100 class-sized renders, each on a new connection, in milliseconds.
double worst_latency(int port, const std::function<void()>& between = {}) {
  const Errand errand = valid("render", random_scene(7, 50, 12));
  std::chrono::duration<double, std::milli> worst{};
  for (int i = 0; i < 100; ++i) {
    if (between) between();
    std::this_thread::sleep_for(30ms);
    const auto start = Clock::now();
    EXPECT_TRUE(errand.is_answered_by(RawClient(port).ask(errand.request)));
    worst = std::max<decltype(worst)>(worst, Clock::now() - start);
  }
  std::cout << "slowest class-sized request: " << worst.count() << " ms\n";
  return worst.count();
}

TEST(Load, AThousandConnectionsForTwoMinutes) {
  allow_many_descriptors();
  TestServer server("--max-body 2M --client-timeout 60 --log-level warning");
  Crowd crowd(server.port(), 1000, mixed_errands());
  std::vector<double> mebibytes;
  for (int sample = 0; sample < 24; ++sample) {
    std::this_thread::sleep_for(5s);
    mebibytes.push_back(metric(server.port(), "process_resident_memory_bytes") / (1 << 20));
  }
  crowd.stop();
  const double first = *std::max_element(mebibytes.begin(), mebibytes.begin() + 12);
  const double second = *std::max_element(mebibytes.begin() + 12, mebibytes.end());
  std::cout << crowd.right() << " right replies, " << crowd.wrong() << " wrong; at most " << first
            << " MiB in the first minute and " << second << " MiB in the second\n";
  EXPECT_GT(crowd.right(), 10'000);
  EXPECT_LT(second, 1.2 * first);
  EXPECT_TRUE(eventually([&] { return metric(server.port(), "pgon_memory_reserved_bytes") == 0; }));
  EXPECT_EQ(server.stop(), 0);
}

TEST(Load, IdleAndDrippingConnectionsDelayNobody) {
  allow_many_descriptors();
  const TestServer server;
  std::list<RawClient> idle;
  std::list<RawClient> dripping;
  for (int i = 0; i < 500; ++i) {
    idle.emplace_back(server.port());
    dripping.emplace_back(server.port())
        .send("POST /v1/render HTTP/1.1\r\nContent-Length: 60000000\r\n\r\n");
  }
  const auto drip = [&] {
    for (RawClient& client : dripping) client.send("#");
  };
  EXPECT_LT(worst_latency(server.port(), drip), 100);
  EXPECT_GT(metric(server.port(), "pgon_connections"), 1000);
}

TEST(Load, HugeRendersDelayNobody) {
  const TestServer server("--max-seconds 600");
  std::list<RawClient> greedy;
  for (int i = 0; i < 50; ++i) {
    greedy.emplace_back(server.port()).send(post_request("/v1/render", endless_scene()));
  }
  EXPECT_LT(worst_latency(server.port()), 100);
  EXPECT_GT(metric(server.port(), "pgon_long_jobs"), 0);
}

void replace(std::string& text, const std::string& from, const std::string& to) {
  text.replace(text.find(from), from.size(), to);
}

// The shipped configuration, with only its addresses changed.
std::string nginx_configuration(int port, int first, int second) {
  std::string site = read_file(source_path("docker/nginx.conf"));
  const auto address = [](int number) { return "127.0.0.1:" + std::to_string(number); };
  replace(site, "listen 8080", "listen " + address(port));
  replace(site, "server pgon:8080 max_fails=0;",
          "server " + address(first) + " max_fails=0; server " + address(second) + " max_fails=0;");
  std::string whole = "pid nginx.pid; events {} http { access_log off;\n";
  for (const std::string kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"}) {
    whole += kind + "_temp_path " + kind + ";\n";
  }
  return whole + site + "}\n";
}

TEST(Load, BehindNginxNoRequestFailsWhenAReplicaStops) {
  TestServer leaving("--log-level warning");
  const TestServer staying("--log-level warning");
  const int port = TestServer().port();  // free again at once
  const TempDir dir;
  write_file(dir / "nginx.conf", nginx_configuration(port, leaving.port(), staying.port()));
  std::vector<Errand> errands = valid_errands();
  const std::string nginx = R"(PATH=$PATH:/usr/sbin nginx -p "$PWD" -c nginx.conf -e error.log)";
  const ShellResult started = shell("chmod 755 . && " + nginx, dir.path());
  ASSERT_EQ(started.exit_code, 0) << started.err;

  Crowd crowd(port, 64, std::move(errands));
  std::this_thread::sleep_for(4s);
  EXPECT_GT(metric(leaving.port(), R"(pgon_requests_total{route="/v1/render",status="200"})"), 100);
  EXPECT_EQ(leaving.stop(), 0);
  const long before = crowd.right();
  std::this_thread::sleep_for(4s);
  crowd.stop();
  std::cout << before << " right replies with two replicas, " << crowd.right() - before
            << " with one, " << crowd.wrong() << " wrong\n";
  EXPECT_GT(crowd.right(), before + 100);
  EXPECT_EQ(shell(nginx + " -s stop", dir.path()).exit_code, 0);
}

}  // namespace
}  // namespace pgon::test
