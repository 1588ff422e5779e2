#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <thread>

#include "tests/grading/course.h"
#include "tests/support/server.h"

namespace pgon::test {
namespace {

namespace fs = std::filesystem;

const std::string kToken = "-H 'Authorization: Bearer sesame' ";

class StoredSuites : public Course {
 protected:
  void SetUp() override {
    make_suite({"dot", "two words"}, Json::parse(R"({"options": {"background": "#0000ff"},
        "cases": {"dot": {"points": 2}, "secret-*": {"hidden": true, "hint": "classified"}}})"));
    write("hw/cases/secret-one.txt", "classified");
    write("hw/expected/secret-one.pgon", kDot + "# classified\n");
    push();
  }

  std::string data() const { return "--data " + shell_word(folder_ / "data"); }
  void push() const { output("no_proxy=* PGON_TOKEN=sesame pgon suite push hw " + server_.url()); }
  HttpReply put(const std::string& target, std::string_view body,
                const std::string& token = kToken) const {
    return server_.curl("/v1/suites/" + target, token + "--path-as-is -X PUT --data-binary @-",
                        body);
  }
  int erase(const std::string& target, const std::string& token = kToken) const {
    return server_.curl("/v1/suites/" + target, token + "--path-as-is -X DELETE").status;
  }

  TestServer server_{data(), "PGON_TOKEN=sesame"};
};

TEST_F(StoredSuites, APushedSuiteIsPlainFilesAndServesEveryOperation) {
  EXPECT_EQ(run("diff -r hw data/suites/hw").exit_code, 0);
  EXPECT_EQ(server_.curl("/v1/suites").body, "{\"suites\":[{\"name\":\"hw\"}]}\n");
  EXPECT_EQ(server_.curl("/v1/suites/hw/cases/two%20words.pgon").body, kDot);

  const std::string picture = output("pgon render hw/cases/dot.pgon --background 0000ff");
  EXPECT_EQ(server_.post("/v1/render?case=hw/dot", "").body, picture);
  EXPECT_EQ(output("pgon render --case hw/dot " + data()), picture);
  EXPECT_EQ(server_.post("/v1/diff?case=hw/dot&check=true", picture).status, 200);
  EXPECT_EQ(server_.post("/v1/diff?case=hw/dot&check=true", "0 0 1 1 1\n").status, 409);
  write("answer.plots", kDotPlots);
  output("pgon diff --case hw/secret-one answer.plots " + data());
  EXPECT_THAT(server_.post("/v1/spans?case=hw/dto", "").body, HasSubstr("'dot'"));
  EXPECT_EQ(server_.post("/v1/spans?case=hw3/dot", "").status, 404);
}

TEST_F(StoredSuites, PicturesAreGradedOverHttp) {
  const auto graded = [&](const std::string& query, const std::string& arguments) {
    return server_.curl("/v1/suites/hw/grade" + query, arguments, kDotPlots);
  };
  EXPECT_EQ(graded("?report=csv&name=ada", "-F dot=@-").body,
            "name,score,max_score,dot,two words\nada,2,3,2,0\n");
  Json teachers = Json::parse(graded("", kToken + "-F secret-one=@-").body)["submissions"][0];
  EXPECT_EQ(teachers["score"], 1);
  EXPECT_EQ(teachers["max_score"], 4);
  EXPECT_EQ(graded("?check=true", "-F dot=@-").status, 409);
  EXPECT_EQ(graded("", "-F dots=@-").status, 404);
  EXPECT_EQ(graded("", "--data-binary @-").status, 400);
}

TEST_F(StoredSuites, WritesNeedTheTokenAndAreValidated) {
  for (const std::string token :
       {"", "-H 'Authorization: Bearer sesam' ", "-H 'Authorization: Bearer' ",
        "-H 'Authorization: Bearer sesamesesame' "}) {
    EXPECT_EQ(put("hw/cases/new.pgon", kDot, token).status, 401);
    EXPECT_EQ(erase("hw", token), 401);
  }
  EXPECT_EQ(put("hw/cases/new.pgon", kDot).status, 201);
  EXPECT_EQ(put("hw/cases/new.pgon", kDot).status, 204);
  EXPECT_THAT(put("hw/cases/new.pgon", "3\n1 1\n").body, HasSubstr("line"));
  EXPECT_EQ(put("hw/cases/new.txt", "a namesake").status, 400);
  EXPECT_EQ(put("hw/expected/new.png", "\x89PNG\r\n\x1a\ncut short").status, 400);
  EXPECT_THAT(put("hw/suite.json", R"({"timeout": -1})").body, HasSubstr("/timeout"));
  EXPECT_EQ(read("data/suites/hw/cases/new.pgon"), kDot);
  EXPECT_EQ(erase("hw/cases/new.pgon"), 204);
  EXPECT_EQ(erase("hw/cases/new.pgon"), 404);
  EXPECT_EQ(erase("hw"), 204);
  EXPECT_EQ(output("ls -A data/suites"), "");
  EXPECT_THAT(refusal("PGON_TOKEN=wrong pgon suite push hw " + server_.url()), HasSubstr("401"));
}

TEST_F(StoredSuites, APushOverHttpsChecksTheCertificate) {
  output(
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem "
      "-out cert.pem -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1");
  const auto push_with = [&](const std::string& environment) {
    return fmt::format(
        "node {} {} '{} PGON_TOKEN=sesame pgon suite push hw "
        "https://127.0.0.1:$PORT/v1/suites/tls'",
        source_word("tests/grading/programs/tls_front.js"), server_.port(), environment);
  };
  EXPECT_THAT(refusal(push_with("")), HasSubstr("no answer from https://"));
  EXPECT_EQ(server_.curl("/v1/suites/tls").status, 404);
  output(push_with("SSL_CERT_FILE=cert.pem"));
  EXPECT_EQ(server_.curl("/v1/suites/tls/cases/dot.pgon").body, kDot);
}

TEST_F(StoredSuites, NoNameReachesOutsideTheStore) {
  write("data/bait.pgon", kDot);
  write("data/cases/bait.pgon", kDot);
  const std::string before = output("find . | sort");
  for (const std::string target :
       {"../cases/bait.pgon", "%2e%2e/cases/bait.pgon", "..%2fcases/bait.pgon", "./cases/bait.pgon",
        "/cases/bait.pgon", "hw/cases/../../../bait.pgon", "hw/cases/..%2f..%2f..%2fbait.pgon",
        "hw/cases/..", "hw/cases/", "hw/../../bait.pgon", "hw/cases/a%00.pgon",
        "hw/cases/a%5c.pgon", "hw/files/x", "..", "%2e", ""}) {
    EXPECT_EQ(put(target, kDot).status / 100, 4) << target;
    EXPECT_EQ(erase(target) / 100, 4) << target;
    EXPECT_NE(server_.curl("/v1/suites/" + target, kToken + "--path-as-is").body, kDot) << target;
  }
  for (const std::string name : {"../bait", "hw/../../../bait", "/bait", "hw/"}) {
    EXPECT_EQ(server_.curl("/v1/spans?case=" + name, kToken + "-X POST").status, 400) << name;
  }
  EXPECT_EQ(output("find . | sort"), before);
}

TEST_F(StoredSuites, WithoutTheTokenNothingOfAHiddenCaseComesOut) {
  std::vector<std::pair<std::string, std::string>> guarded = {
      {"/v1/suites/hw/suite.json", ""},
      {"/v1/suites/hw/cases/secret-one.txt", ""},
      {"/v1/suites/hw/cases/secret-one.txt", "-I"},
      {"/v1/suites/hw/expected/secret-one.pgon", ""},
      {"/v1/suites/hw/grade", "-F secret-one=@-"}};
  const Json paths = Json::parse(server_.curl("/openapi.json").body)["paths"];
  for (const auto& [path, methods] : paths.items()) {
    const std::string description = methods.dump();
    if (description.find(R"("name":"case")") == std::string::npos) continue;
    const bool point = description.find(R"("name":"x")") != std::string::npos;
    const bool answer = description.find(R"("actual")") != std::string::npos;
    guarded.emplace_back(path + "?case=hw/secret-one" + (point ? "&x=1&y=1" : ""),
                         answer && path != "/v1/audit" ? "--data-binary @-" : "-X POST");
  }
  EXPECT_GE(guarded.size(), 10);
  for (const auto& [target, arguments] : guarded) {
    EXPECT_EQ(server_.curl(target, arguments, kDotPlots).status, 401) << target;
    EXPECT_EQ(server_.curl(target, kToken + arguments, kDotPlots).status, 200) << target;
  }
  // Neither its name nor whether it exists.
  EXPECT_EQ(server_.curl("/v1/suites/hw/cases/secret-two.txt").status, 401);
  std::string seen = server_.curl("/v1/suites/hw").body + server_.curl("/metrics").body +
                     server_.post("/v1/spans?case=hw/secret_one", "").body;
  for (const std::string format : {"json", "html", "csv", "gradescope", "junit"}) {
    seen += server_.curl("/v1/suites/hw/grade?report=" + format, "-F dot=@-", kDotPlots).body;
  }
  write("data/suites/hw/suite.json", R"({"cases": {"secret-one": {"hiden": true}}})");
  seen +=
      server_.curl("/v1/suites/hw").body + server_.curl("/v1/suites/hw/cases/secret-one.txt").body;
  EXPECT_THAT(seen, Not(HasSubstr("secret-one")));
  EXPECT_THAT(seen, Not(HasSubstr("classified")));
}

TEST_F(StoredSuites, APushThatIsRefusedLosesNoHiddenCase) {
  const std::string before = output("find data/suites | sort");
  const std::string push_again = "no_proxy=* PGON_TOKEN=sesame pgon suite push hw " + server_.url();
  write("hw/cases/a\\b.pgon", kDot);
  EXPECT_THAT(refusal(push_again), HasSubstr("cannot be a name"));
  // Only the server refuses a canvas this wide.
  output("rm hw/cases/a?b.pgon");
  write("hw/cases/a.pgon", "# pgon: width=16385 height=1\n" + kDot.substr(kDot.find('\n') + 1));
  EXPECT_THAT(refusal(push_again), HasSubstr("16384"));
  EXPECT_EQ(output("find data/suites | sort"), before);
}

TEST_F(StoredSuites, AnEmptyFileIsStoredButAForgottenBodyIsNot) {
  write("hw/cases/nothing.txt", "");
  write("hw/expected/nothing.pgon", kDot);
  push();
  EXPECT_EQ(read("data/suites/hw/cases/nothing.txt"), "");
  EXPECT_EQ(server_.curl("/v1/suites/hw/cases/secret-one.txt", kToken + "-X PUT").status, 400);
}

TEST_F(StoredSuites, APushSaysThatTheServersCopyIsDamaged) {
  write("data/suites/hw/suite.json", "{");
  EXPECT_THAT(refusal("no_proxy=* PGON_TOKEN=sesame pgon suite push hw " + server_.url()),
              HasSubstr("copy on the server is damaged"));
}

TEST_F(StoredSuites, ARefusedMethodIsNotAmongThoseAllowed) {
  EXPECT_EQ(server_.post("/v1/suites/hw/cases/dot.pgon", "").header("Allow"),
            "DELETE, GET, HEAD, PUT");
}

TEST_F(StoredSuites, APushRemovesOldHiddenCasesBeforeTheRulesThatHideThem) {
  output("rm -r hw/expected hw/cases/secret-*");
  make_suite({"exam"}, Json::parse(R"({"cases": {"exam": {"hidden": true}}})"));
  push();
  EXPECT_EQ(run("diff -r -x expected hw data/suites/hw").exit_code, 0);
  server_.stop();
  const std::string log = server_.log();
  const std::size_t new_rules = log.rfind("/hw/suite.json");
  EXPECT_LT(log.rfind("secret-one"), new_rules);
  EXPECT_LT(new_rules, log.find("/cases/exam.pgon"));
  EXPECT_LT(log.find("/hw/suite.json"), log.find("secret-one"));
  EXPECT_THAT(log, Not(HasSubstr("sesame")));
}

TEST_F(StoredSuites, AKillDuringAWriteLeavesTheOldFileOrTheNew) {
  const fs::path cases = folder_ / "data/suites/hw/cases";
  const auto entries = [&] { return std::distance(fs::directory_iterator(cases), {}); };
  const std::string old_bytes = "old";
  const std::string new_bytes(16 << 20, 'n');
  int interrupted = 0;
  for (int round = 0; round < 20 && interrupted < 3; ++round) {
    put("hw/cases/big.txt", old_bytes);
    const auto before = entries();
    EXPECT_EQ(before, 4) << "a write clears away the last one's draft";
    TestServer server(data(), "PGON_TOKEN=sesame");
    std::atomic<int> status = -1;
    const std::jthread upload([&] {
      status = server.curl("/v1/suites/hw/cases/big.txt", kToken + "-T -", new_bytes).status;
    });
    while (status < 0 && entries() == before &&
           fs::file_size(cases / "big.txt") == old_bytes.size()) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    server.signal(SIGKILL);
    server.wait();
    interrupted += int(entries() > before);
    const std::string stored = server_.curl("/v1/suites/hw/cases/big.txt").body;
    EXPECT_TRUE(stored == new_bytes || (stored == old_bytes && status != 204)) << stored.size();
  }
  EXPECT_GT(interrupted, 0);
  EXPECT_EQ(Json::parse(server_.curl("/v1/suites/hw").body)["cases"].size(), 3);
}

TEST_F(StoredSuites, TheFirstStartMakesAPrivateTokenThatALocalPushFinds) {
  TestServer server;
  const fs::path file = server.folder() / "pgon/token";
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  const std::string token = read_file(file);
  EXPECT_EQ(token.size(), 65);
  output(fmt::format("XDG_DATA_HOME={} pgon suite push hw {}/v1/suites/renamed",
                     shell_word(server.folder()), server.url()));
  EXPECT_EQ(server.curl("/v1/suites/renamed").status, 200);
  server.stop();
  EXPECT_THAT(server.log(), Not(HasSubstr(token.substr(0, 64))));
  const TestServer again("--data " + shell_word(file.parent_path()));
  EXPECT_EQ(read_file(file), token);
}

}  // namespace
}  // namespace pgon::test
