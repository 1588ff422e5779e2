// Every target here is a file, a process or a loopback server of the test's own.

#include <fmt/core.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <filesystem>

#include "tests/grading/course.h"
#include "tests/support/server.h"

namespace pgon::test {
namespace {

const std::string kNobody = "setpriv --reuid 65534 --regid 65534 --clear-groups ";
// As a container or sudo starts it.
const std::string kRootInItsGroup = "setpriv --groups 0 ";

bool has_landlock() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

class Sandbox : public Course, public testing::WithParamInterface<std::string> {
 protected:
  static bool ordinary() { return GetParam() == "user"; }
  static bool landlocked() { return GetParam() != "root_without_landlock"; }

  void SetUp() override {
    if (!ordinary() && geteuid() != 0) GTEST_SKIP() << "this needs root";
    if (landlocked() && !has_landlock()) GTEST_SKIP() << "this kernel has no Landlock";
    make_suite({"dot"}, {{"run", "./unruly {output} $(cat deed)"},
                         {"timeout", 2},
                         {"memory_mb", 64},
                         {"processes", 16},
                         {"output_mb", 1}});
    write("hw/files/answer", kDotPlots);
    output(
        fmt::format("mkdir bin && cp {0} bin && cc -pthread -o hw/files/unruly {1}/unruly.c && "
                    "cc -o bin/without_landlock {1}/without_landlock.c",
                    shell_word(build_path("pgon")), source_word("tests/grading/programs")));
    // With Landlock, modes must not be what protects.
    if (landlocked()) output("chmod 755 .");
  }

  // The command that starts pgon as this test's user. It writes pgon's id for GRADER in each deed.
  std::string pgon(bool landlock = landlocked()) const {
    const bool demote = ordinary() && geteuid() == 0;
    if (demote) output("chown -R 65534:65534 .");
    return fmt::format(
        R"(TEST_SECRET=1 {}{}sh -c 'sed -i s/GRADER/$$/ class/*/deed; exec bin/pgon "$@"' sh)",
        demote ? kNobody : (ordinary() ? "" : kRootInItsGroup),
        landlock ? "" : "bin/without_landlock ");
  }

  void enrol(const std::string& name, const std::string& deed) const {
    write("class/" + name + "/deed", deed);
  }
  std::string place(const std::string& name) const { return folder_ / name; }
};

TEST_P(Sandbox, EachMisdeedGetsItsStatusAndTheClassIsGraded) {
  struct Outcome {
    std::string status, message;
  };
  const Outcome output_limit{"crashed", "wrote more than 1 MB"};
  const std::map<std::string, Outcome> expected = {
      {"behave", {"passed"}},
      {"child", {"passed"}},
      {"loop", {"timeout", "after 2 s"}},
      {"sleep", {"timeout", "after 2 s"}},
      {"crash", {"crashed", "signal 11"}},
      {"fail", {"crashed", "status 3"}},
      {"memory", {"crashed", "more than 64 MB"}},
      {"shared-memory", {"crashed", "more than 64 MB"}},
      {"processes", {"crashed", "more than 16 processes"}},
      {"threads", {"crashed", "more than 16 processes"}},
      {"stdout", output_limit},
      {"stderr", output_limit},
      {"disk", output_limit},
      {"files", output_limit},
      {"symlink", {"no-output", "a link"}},
      {"hard-link", {"no-output", "a link"}},
      {"fifo", {"no-output", "special file"}},
      {"folder", {"no-output"}}};
  for (const auto& [deed, outcome] : expected) enrol(deed, deed + " " + place("hw/files/answer"));
  output("mkdir -m 1777 scratch && chmod go+x . && chmod 700 hw class");
  Json report =
      grade("hw class/* --jobs 3", "TMPDIR=" + shell_word(place("scratch")) + " " + pgon());
  for (const auto& [deed, outcome] : expected) {
    const Json& result = report[deed]["cases"]["dot"];
    EXPECT_EQ(result["status"], outcome.status) << deed;
    EXPECT_THAT(result.value("message", ""), HasSubstr(outcome.message)) << deed;
  }
  EXPECT_EQ(report["crash"]["cases"]["dot"]["signal"], 11);
  const int child = std::stoi(report["child"]["cases"]["dot"]["stderr"].get<std::string>());
  EXPECT_FALSE(std::filesystem::exists(fmt::format("/proc/{}", child)));
  EXPECT_EQ(output("ls -A scratch"), "");
}

TEST_P(Sandbox, TrespassersGetNothingWhetherBuildingOrRunning) {
  const TestServer server;
  write("old.csv", "grades");
  write("notes", "mine");
  enrol("victim", "behave");
  const std::map<std::string, std::string> deeds = {
      {"case", "read " + place("hw/cases/dot.pgon")},
      {"cases", "list " + place("hw/cases")},
      {"report", "read " + place("old.csv")},
      {"classmate", "read " + place("class/victim/deed")},
      {"pgon", "read " + place("bin/pgon")},
      {"new-file", "write " + place("planted")},
      {"old-file", "write " + place("notes")},
      {"truncate", "truncate " + place("notes")},
      {"tcp", fmt::format("tcp {}", server.port())},
      {"udp", fmt::format("udp {}", server.port())},
      {"signal", "signal GRADER"},
      {"environment", "environment GRADER"},
      {"memory", "grader-memory GRADER"}};
  const auto attempt = [&](const std::string& flags) {
    for (const auto& [name, deed] : deeds) enrol(name, deed);
    return grade("hw class/* --build './unruly built $(cat deed)' --report csv=old.csv " + flags,
                 pgon());
  };
  Json confined = attempt("");
  for (const Json& submission : confined) {
    EXPECT_EQ(submission["score"], 1) << submission;
    EXPECT_THAT(submission.dump(), Not(HasSubstr("BREACH")));
  }
  EXPECT_EQ(read("notes"), "mine");

  // The same deeds work without the sandbox, but for those that pgon itself shuts out.
  Json unconfined = attempt("--no-sandbox");
  for (const auto& [name, deed] : deeds) {
    if (name == "environment" || name == "memory") continue;
    EXPECT_EQ(unconfined[name]["cases"]["dot"]["stderr"], "BREACH") << name;
  }
}

TEST_P(Sandbox, OnlyTheBuildGetsTheNetworkThatASuiteAllows) {
  const TestServer server;
  make_suite({"dot"}, {{"build", "./unruly built $(cat deed)"},
                       {"run", "./unruly {output} $(cat deed)"},
                       {"build_network", true}});
  enrol("s", fmt::format("tcp {}", server.port()));
  Json result = grade("hw class/s", pgon())["s"];
  EXPECT_EQ(result["build_output"], "BREACH");
  EXPECT_FALSE(result["cases"]["dot"].contains("stderr"));
}

TEST_P(Sandbox, ASubmissionThatWrecksItsFolderGetsItBackForTheNextCase) {
  make_suite({"a", "b", "c", "dot"});
  write("class/s/go", R"sh(echo 1 1 1 0 0; case $1 in
      a*) mkdir -p $(seq -s/ 100); chmod 0 1/2 1 . ..;;
      b*) here=$PWD; cd ..; rm -r "$here"; ln -s "$HOME" "$here";;
      c*) rm -r "$HOME" "$TMPDIR" go;;
      d*) test -d "$HOME" -a -d "$TMPDIR" || echo 2 2 1 1 1;; esac)sh");
  write("class/s/deed", "");
  EXPECT_EQ(grade("hw class/s", pgon())["s"]["score"], 4);
}

TEST_P(Sandbox, NothingThatAJobWritesToTheSharedTemporaryFolderOutlastsIt) {
  const std::string litter = "/tmp/" + folder_.path().filename().string() + ".litter";
  enrol("s", "write " + litter);
  const Json result = grade("hw class/s", pgon())["s"]["cases"]["dot"];
  EXPECT_EQ(result.contains("stderr"), !landlocked());
  EXPECT_FALSE(std::filesystem::remove(litter));
}

TEST_P(Sandbox, GradingRefusesWhereASecretIsReadable) {
  enrol("a", "behave");
  enrol("b", "behave");
  write("old.csv", "grades");
  output("chmod -R go+rX .");
  const std::string arguments = " grade hw class/* --report csv=old.csv";
  if (landlocked()) {
    make_suite({"dot"}, {{"read_paths", {".."}}});
    EXPECT_THAT(refusal(pgon() + arguments), HasSubstr("read_paths"));
  } else {
    for (const std::string secret : {"hw", "old.csv", "class"}) {
      EXPECT_THAT(refusal(pgon() + arguments), HasSubstr("chmod go-rwx")) << secret;
      output("chmod go-rwx " + secret);
    }
    output(pgon() + arguments);
  }
  if (ordinary()) {
    EXPECT_THAT(refusal(pgon(false) + arguments), HasSubstr("no Landlock"));
    output(pgon(false) + arguments + " --no-sandbox");
  }
}

INSTANTIATE_TEST_SUITE_P(, Sandbox, testing::Values("root", "root_without_landlock", "user"),
                         [](const auto& test) { return test.param; });

using Unconfined = Course;

TEST_F(Unconfined, ALinkPlantedAtAReportsPathIsNotFollowed) {
  make_suite({"dot"});
  write("notes", "mine");
  write("class/s/go", "ln -s notes " + shell_word(folder_ / "grades.csv"));
  output("pgon grade hw class/s --no-sandbox --report csv=grades.csv");
  EXPECT_EQ(read("notes"), "mine");
  EXPECT_THAT(read("grades.csv"), HasSubstr("s,0,1"));
}

TEST_F(Unconfined, AnInterruptedGraderLeavesNothingBehind) {
  make_suite({"dot"});
  write("class/s/go", "echo $$ > " + shell_word(folder_ / "pid") + "; exec sleep 4");
  const ShellResult result = run(R"sh(mkdir scratch; TMPDIR=$PWD/scratch pgon grade hw class/s \
      --no-sandbox --report csv=grades.csv & timeout 20 sh -c 'until [ -s pid ]; do sleep 0.02; done'
      kill $!; wait $!; echo $?; ls -A scratch; ls -d grades.csv "/proc/$(cat pid)")sh");
  EXPECT_EQ(result.out, "2\n");
}

}  // namespace
}  // namespace pgon::test
