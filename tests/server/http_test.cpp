#include <gmock/gmock.h>

#include "tests/server/problem.h"
#include "tests/support/png.h"
#include "tests/support/raw_client.h"
#include "tests/support/scenes.h"
#include "tests/support/shell.h"

namespace pgon::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;

testing::AssertionResult has_triangle_spans(const HttpReply& reply) {
  if (reply.status == 200 && json::parse(reply.body)["shapes"][0]["spans"] ==
                                 json::parse("[[1,1,5],[2,1,4],[3,1,3],[4,1,2]]")) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << reply.head << "\n\n" << reply.body;
}

std::string gzipped(std::string_view bytes) {
  return shell("gzip -c", ".", bytes).out;
}

class Http : public testing::Test {
 protected:
  HttpReply raw(std::string_view request) const { return RawClient(server.port()).ask(request); }
  HttpReply post_with(const std::string& header, std::string_view body) const {
    return server.curl("/v1/spans", "--data-binary @- -H " + shell_word(header), body);
  }

  TestServer server;
};

TEST_F(Http, RendersAPictureWithTimingsAndAnId) {
  const HttpReply reply = server.post("/v1/render?width=8&height=6&background=0000ff", kTriangle);
  ASSERT_EQ(reply.status, 200);
  EXPECT_EQ(reply.header("Content-Type"), "image/png");
  const DecodedPng png = decode_png(reply.body);
  EXPECT_EQ(std::pair(png.width, png.height), std::pair(8, 6));
  EXPECT_EQ(png.at(4, 1), 0xff0000ffU);
  EXPECT_EQ(png.at(5, 1), 0xffff0000U);
  EXPECT_THAT(reply.header("Server-Timing"),
              MatchesRegex("parse;dur=[0-9.]+, raster;dur=[0-9.]+, encode;dur=[0-9.]+"));
  EXPECT_THAT(reply.header("X-Request-Id"), MatchesRegex("[0-9a-f]{16}"));
  EXPECT_NE(reply.header("X-Request-Id"), server.curl("/healthz").header("X-Request-Id"));
}

TEST_F(Http, KeepsAProxysRequestIdOnlyIfItIsPlain) {
  EXPECT_EQ(server.curl("/healthz", "-H 'X-Request-Id: a-1'").header("X-Request-Id"), "a-1");
  EXPECT_THAT(server.curl("/healthz", "-H 'X-Request-Id: a\"b'").header("X-Request-Id"),
              MatchesRegex("[0-9a-f]{16}"));
}

TEST_F(Http, TakesABodyUnderAnyContentType) {
  for (const std::string type : {"text/plain", "application/json", "image/png", ""}) {
    EXPECT_TRUE(has_triangle_spans(post_with("Content-Type:" + type, kTriangle))) << type;
    EXPECT_TRUE(has_triangle_spans(post_with("Content-Type:" + type, kJsonTriangle))) << type;
  }
}

TEST_F(Http, TakesALargeBodyUnderCurlsDefaultContentType) {
  for (const std::size_t size : {8'193, 65'537, 5'000'000}) {
    EXPECT_TRUE(has_triangle_spans(server.post("/v1/spans", padded_triangle(size)))) << size;
  }
}

TEST_F(Http, TakesChunkedGzippedAndMultipartBodies) {
  const std::string scene = padded_triangle(300'000);
  EXPECT_TRUE(has_triangle_spans(post_with("Transfer-Encoding: chunked", scene)));
  EXPECT_TRUE(has_triangle_spans(post_with("Content-Encoding: gzip", gzipped(scene))));
  EXPECT_TRUE(
      has_triangle_spans(post_with("Content-Encoding: GZIP", gzipped(scene.substr(0, 299'990)) +
                                                                 gzipped(scene.substr(299'990)))));
  EXPECT_TRUE(has_triangle_spans(server.curl(
      "/v1/spans", "--data-binary @- -H 'Content-Encoding: gzip' -H 'Transfer-Encoding: chunked'",
      gzipped(scene))));
  EXPECT_TRUE(has_triangle_spans(server.curl("/v1/spans", "-F scene=@-", scene)));
  EXPECT_TRUE(has_triangle_spans(server.curl("/v1/spans", "-F 'scene=<-'", scene)));
}

TEST_F(Http, TakesMultipartWithBareNamesAndNoFinalLineBreak) {
  const std::string body =
      "--%41\r\nContent-Type: text/plain\r\ncontent-disposition: form-data; "
      "filename=\"a;name=b\"; name=scene\r\n\r\n" +
      kTriangle + "\r\n--%41--";
  const std::string type = "Content-Type: multipart/form-data; boundary=\"%41\"; charset=utf-8";
  EXPECT_TRUE(has_triangle_spans(post_with(type, body)));
  EXPECT_TRUE(
      is_problem(post_with(type, body.substr(0, body.size() - 9)), 400, "closing boundary"));
  EXPECT_TRUE(is_problem(post_with("Content-Type: multipart/form-data", body), 400, "boundary"));
}

TEST_F(Http, NeverTakesPartOfABodyForTheWhole) {
  const std::string gzip = gzipped(kTriangle);
  EXPECT_TRUE(is_problem(post_with("Content-Encoding: gzip", gzip.substr(0, gzip.size() - 4)), 400,
                         "cut short"));
  EXPECT_TRUE(is_problem(post_with("Content-Encoding: gzip", kTriangle), 400, "not valid gzip"));
  EXPECT_TRUE(is_problem(post_with("Content-Encoding: zstd", kTriangle), 400, "zstd"));

  const std::string chunked = "POST /v1/spans HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n14\r\n";
  EXPECT_TRUE(has_triangle_spans(raw(chunked + kTriangle + "\r\n0\r\n\r\n")));
  EXPECT_TRUE(is_problem(raw(chunked + kTriangle + kTriangle + "\r\n0\r\n\r\n"), 400, "chunked"));

  RawClient client(server.port());
  const std::string request = post_request("/v1/spans", kTriangle + kTriangle);
  client.send(request.substr(0, request.size() - kTriangle.size()));
  client.finish_sending();
  EXPECT_TRUE(is_problem(client.receive(), 400, "closed"));
}

TEST_F(Http, NamesDataBinaryAfterCurlDashD) {
  EXPECT_TRUE(
      is_problem(server.curl("/v1/render", "-d @-", "# red\n" + kTriangle), 400, "--data-binary"));
}

TEST_F(Http, ProblemsGiveTheLineOrThePointer) {
  const HttpReply text = server.post("/v1/render", "3\n1 1\n1 nan\n5 1\n");
  ASSERT_TRUE(is_problem(text, 400, "line 3"));
  EXPECT_EQ(json::parse(text.body)["line"], 3);
  const HttpReply object =
      server.post("/v1/render", R"({"shapes": [{"points": [[1,1],[1,5],[5,1]], "color": 7}]})");
  ASSERT_TRUE(is_problem(object, 400, ""));
  EXPECT_EQ(json::parse(object.body)["pointer"], "/shapes/0/color");
  EXPECT_TRUE(is_problem(server.post("/v1/render?widht=3", kTriangle), 400, "width"));
  EXPECT_TRUE(is_problem(server.curl("/v1/render", "-X POST"), 400, "scene"));
}

TEST_F(Http, ReadsTheQueryAsItWasWritten) {
  const auto width = [&](const std::string& target) {
    return json::parse(raw(post_request(target, kTriangle)).body).value("width", 0);
  };
  EXPECT_EQ(width("/v1/spans?width=8&width=9&width=8"), 8);
  EXPECT_EQ(width("/v1/spans?&%77idth=%37&&visible&"), 7);
  EXPECT_EQ(width(server.url() + "/v1/spans?width=6"), 6);
  for (const std::string value : {"8,height=6", "8;height=6", "=8"}) {
    EXPECT_TRUE(is_problem(server.post("/v1/spans?width=" + value, kTriangle), 400, value));
  }
}

TEST_F(Http, WarnsWhenShapesLeaveTheDefaultCanvas) {
  const std::string scene = "3\n0 0\n0 90\n90 0\n";
  EXPECT_THAT(server.post("/v1/render", scene).header("Pgon-Warning"), HasSubstr("width"));
  EXPECT_EQ(server.post("/v1/render?width=50", scene).header("Pgon-Warning"), "");
}

TEST_F(Http, WrongPathsAndMethodsAreProblems) {
  EXPECT_TRUE(is_problem(server.post("/v1/rendr", kTriangle), 404, "/v1/render"));
  EXPECT_TRUE(is_problem(server.curl("/%ff%00%0a"), 404, "unknown path"));
  for (const std::string method : {"GET", "PUT", "DELETE", "OPTIONS"}) {
    const HttpReply reply = server.curl("/v1/render", "-X " + method);
    EXPECT_TRUE(is_problem(reply, 405, "POST"));
    EXPECT_EQ(reply.header("Allow"), "POST");
  }
  EXPECT_EQ(server.post("/healthz", "x").header("Allow"), "GET, HEAD");
}

TEST_F(Http, MalformedRequestsAreProblems) {
  const std::string post = "POST /v1/spans HTTP/1.1\r\n";
  for (const std::string& request : std::vector<std::string>{
           "BREW /healthz HTTP/1.1\r\n\r\n", "GET /a b HTTP/1.1\r\n\r\n", "GET / HTTP/1.1\n\n",
           "\x16\x03\x01", post + "Content-Length: -1\r\n\r\n", post + "Content-Length: 1x\r\n\r\n",
           post + "Content-Length: 1\r\nContent-Length: 2\r\n\r\nab",
           post + "Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
           post + "Transfer-Encoding: gzip\r\n\r\n", post + "Content-Length : 1\r\n\r\na",
           post + "A: b\r\n c\r\n\r\n", post + "no-colon\r\n\r\n",
           post + "Transfer-Encoding: chunked\r\n\r\nxyz\r\n",
           post + "Transfer-Encoding: chunked\r\n\r\n" + std::string(9000, '0'),
           post + "Transfer-Encoding: chunked\r\n\r\n" + std::string(9000, '\n')}) {
    const HttpReply reply = raw(request);
    EXPECT_TRUE(is_problem(reply, 400, "")) << request.substr(0, 90);
    EXPECT_EQ(reply.header("Connection"), "close");
  }
}

TEST_F(Http, IgnoresRangesAndOffersOfCompression) {
  for (const std::string header :
       {"Range: bytes=0-1,0-1,0-1", "range: junk", "Accept-Encoding: br, gzip"}) {
    EXPECT_TRUE(has_triangle_spans(post_with(header, kTriangle))) << header;
  }
}

TEST_F(Http, OneConnectionServesManyRequestsInOrder) {
  RawClient client(server.port());
  std::string requests;
  for (int i = 0; i < 100; ++i) {
    requests += post_request("/v1/spans", kTriangle) + post_request("/v1/spans", "x\n") + "\r\n" +
                "GET /healthz HTTP/1.1\r\nContent-Length: 0\r\n\r\n";
  }
  client.send(requests);
  for (int i = 0; i < 100; ++i) {
    ASSERT_TRUE(has_triangle_spans(client.receive()));
    ASSERT_EQ(client.receive().status, 400);
    ASSERT_EQ(client.receive().status, 200);
  }
  EXPECT_EQ(client.ask("GET /readyz HTTP/1.0\r\n\r\n").header("Connection"), "close");
  EXPECT_EQ(client.receive().status, 0);
}

TEST_F(Http, AnUnreadBodyIsNeverTakenForARequest) {
  RawClient client(server.port());
  EXPECT_EQ(client.ask(post_request("/nowhere", get_request("/healthz"))).status, 404);
  EXPECT_EQ(client.receive().status, 0);
}

TEST_F(Http, HeadGivesTheHeadersAlone) {
  const HttpReply reply = server.curl("/healthz", "--head");
  EXPECT_EQ(reply.status, 200);
  EXPECT_EQ(reply.header("Content-Length"), std::to_string(server.curl("/healthz").body.size()));
}

TEST_F(Http, GivesTheSameBytesAsTheCommand) {
  const std::string scene = kTriangle + "3\n10 10 1 0 0\n10 50 0 1 0\n50 10 0 0 1\n";
  for (const auto& [target, command] : std::vector<std::pair<std::string, std::string>>{
           {"render", "render"},
           {"render?width=900&height=700&scale=2", "render --width 900 --height=700 --scale 2"},
           {"render?format=ppm&fill_rule=nonzero", "render --format ppm --fill-rule nonzero"},
           {"render?format=text", "render --format text"},
           {"spans?visible=true", "spans --visible"},
           {"spans?visible=true&sample=center", "spans --visible true --sample center"},
           {"coverage?grid=ids", "coverage --grid ids"}}) {
    const HttpReply reply = server.post("/v1/" + target, scene);
    EXPECT_EQ(reply.status, 200) << target;
    EXPECT_TRUE(reply.body == shell("pgon " + command, ".", scene).out) << target;
  }
}

TEST_F(Http, MetricsCountByRouteAndStatus) {
  server.post("/v1/spans", kTriangle);
  server.post("/v1/spans", kTriangle);
  server.post("/v1/spans", "x\n");
  server.curl("/secret-path");
  const int port = server.port();
  EXPECT_EQ(metric(port, R"(pgon_requests_total{route="/v1/spans",status="200"})"), 2);
  EXPECT_EQ(metric(port, R"(pgon_requests_total{route="/v1/spans",status="400"})"), 1);
  EXPECT_EQ(metric(port, R"(pgon_request_duration_seconds_count{route="/v1/spans"})"), 3);
  EXPECT_GT(metric(port, R"(pgon_work_seconds_total{stage="parse"})"), 0);
  EXPECT_THAT(server.curl("/metrics").body, Not(HasSubstr("secret-path")));
}

TEST(Serve, LogsOneJsonObjectALineWhateverTheClientSends) {
  TestServer server("", "PGON_LOG_FORMAT=json");
  const std::string id =
      server.curl("/a%0a%22%ff", "-H 'Authorization: Bearer hush'").header("X-Request-Id");
  ASSERT_EQ(server.stop(), 0);
  std::vector<json> requests;
  std::istringstream log(server.log());
  for (std::string line; std::getline(log, line);) {
    if (const json record = json::parse(line); record.contains("id")) requests.push_back(record);
  }
  ASSERT_EQ(requests.size(), 1);
  EXPECT_EQ(requests[0]["id"], id);
  EXPECT_EQ(requests[0]["path"], "/a\n\"\uFFFD");
  EXPECT_EQ(requests[0]["status"], 404);
  EXPECT_THAT(server.log(), Not(HasSubstr("hush")));
}

TEST(Serve, ATakenPortIsAnError) {
  const TestServer server;
  const ShellResult second = shell(
      "XDG_DATA_HOME=$PWD PGON_PORT=" + std::to_string(server.port()) + " timeout 20 pgon serve",
      server.folder());
  EXPECT_EQ(second.exit_code, 2);
  EXPECT_EQ(second.out, "");
  EXPECT_THAT(second.err, HasSubstr("in use"));
}

}  // namespace
}  // namespace pgon::test
