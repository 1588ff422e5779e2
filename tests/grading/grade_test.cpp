// Finding answers, statuses and points.

#include <fmt/core.h>

#include "tests/grading/course.h"

namespace pgon::test {
namespace {

using Grade = Course;

TEST_F(Grade, EachWayOfEndingHasItsStatus) {
  make_suite({"dot"}, {{"build", "test ! -e broken || { echo 'no such header' >&2; exit 1; }"}});
  const std::map<std::string, std::pair<std::string, std::string>> scripts = {
      {"right", {"echo 1 1 1 0 0", "passed"}},
      {"careless", {"echo 1 1 1 0 0; exit 1", "passed"}},
      {"elsewhere", {"echo 2 1 1 0 0", "wrong"}},
      {"silent", {"true", "no-output"}},
      {"chatty", {"echo hello", "unreadable"}},
      {"failing", {"echo oops >&2; exit 1", "crashed"}},
      {"broken", {"echo 1 1 1 0 0", "build-failed"}}};
  for (const auto& [name, script] : scripts) write("class/" + name + "/go", script.first);
  write("class/broken/broken", "");
  Json report = grade();
  for (const auto& [name, script] : scripts) {
    EXPECT_EQ(report[name]["cases"]["dot"]["status"], script.second) << name;
    EXPECT_EQ(report[name]["score"], script.second == "passed" ? 1 : 0) << name;
  }
  EXPECT_EQ(report["elsewhere"]["cases"]["dot"]["diff"]["pixels"]["wrong"], 2);
  EXPECT_EQ(report["failing"]["cases"]["dot"]["stderr"], "oops\n");
  EXPECT_EQ(report["broken"]["build_output"], "no such header\n");
  EXPECT_THAT(output("pgon grade hw class/*"), HasSubstr(" 0/1  failing: crashed (1 case)\n"));
  EXPECT_EQ(run("pgon grade hw class/right --check").exit_code, 0);
  EXPECT_EQ(run("pgon grade hw class/right class/silent --check").exit_code, 1);
}

TEST_F(Grade, EachCaseStartsAsTheBuildLeftItAndTheSubmissionIsUntouched) {
  make_suite({"a", "b", "c"}, {{"build", "echo built > state"}});
  write("hw/files/tools/teacher", "ours");
  write("class/s/tools/teacher", "theirs");
  write("class/s/go", R"sh(test "$(cat state tools/teacher)" = "$(printf 'built\nours')" &&
    test ! -e litter && test ! -e "$HOME/litter" && test ! -e "$TMPDIR/litter" &&
    test "$(ls *.pgon)" = "$1" && cmp - "$1" && echo 1 1 1 0 0
    touch litter "$HOME/litter" "$TMPDIR/litter"
    test "$1" = a.pgon || { echo spoilt > state; rm -r tools; })sh");
  output("cp -a class before");
  EXPECT_EQ(grade()["s"]["score"], 3);
  EXPECT_EQ(run("diff -r before class").exit_code, 0);
}

TEST_F(Grade, ASuiteAndReportsInsideTheSubmissionAreNotCopiedWithIt) {
  make_suite({"dot"});
  for (const char* name : {"old.csv", ".git/HEAD", "notes"}) write(name, "text");
  write("go", "ls -A >&2");
  const Json report = grade("hw . --report csv=old.csv");
  EXPECT_EQ(report.front()["cases"]["dot"]["stderr"], "dot.pgon\ngo\nnotes\n");
}

TEST_F(Grade, PicturesPastWhatIsKeptForWeighingAreStillJudged) {
  for (const std::string name : {"a", "b", "c"}) {
    write("hw/cases/" + name + ".pgon",
          "# pgon: width=3000 height=3000\n" + kDot.substr(kDot.find('\n')));
    write("class/s/" + name + ".plots", kDotPlots + (name == "c" ? "9 9 1 1 1\n" : ""));
  }
  EXPECT_EQ(output("pgon grade hw class/s --report csv"),
            "name,score,max_score,a,b,c\ns,2,3,1,1,0\n");
}

TEST_F(Grade, AFileThatWasThereBeforeIsNeverTheAnswer) {
  make_suite({"a", "b"}, {{"output", "*.plots"}});
  for (const std::string name : {"idle", "touching", "rewriting", "fresh"}) {
    write("class/" + name + "/old.plots", name == "fresh" ? "3 3 1 1 1\n" : kDotPlots);
  }
  write("class/idle/go", "true");
  write("class/touching/go", "touch old.plots");
  write("class/rewriting/go", "echo 1 1 1 0 0 > old.plots");
  write("class/fresh/go", "echo 1 1 1 0 0 > new.plots");
  write("class/double/go", "echo 1 1 1 0 0 | tee one.plots > two.plots");
  Json report = grade();
  for (const char* name : {"idle", "touching", "double"}) {
    EXPECT_EQ(report[name]["cases"]["b"]["status"], "no-output") << name;
  }
  EXPECT_EQ(report["rewriting"]["score"], 2);
  EXPECT_EQ(report["fresh"]["score"], 2);
}

TEST_F(Grade, PastTheTotalTimeTheRestTimeOutAndReportsAreWritten) {
  make_suite({"a", "b", "c"}, {{"total_timeout", 4}});
  write("class/s/go", "test $1 != b.pgon || sleep 20; echo 1 1 1 0 0");
  Json cases = grade()["s"]["cases"];
  EXPECT_EQ(cases["a"]["status"], "passed");
  EXPECT_EQ(cases["b"]["status"], "timeout");
  EXPECT_EQ(cases["c"]["status"], "timeout");
}

TEST_F(Grade, TheColumnsAddUpToTheTotal) {
  make_suite({"a", "b", "c"}, Json::parse(R"({"cases": {"*": {"points": 0.33333}}})"));
  write("class/s/go", "echo 1 1 1 0 0");
  EXPECT_THAT(output("pgon grade hw class/s --report csv"),
              HasSubstr("s,0.9999,0.9999,0.3333,0.3333,0.3333"));
}

TEST_F(Grade, TwoReportsMayNotShareAFileUnderAnyName) {
  make_suite({"a"});
  write("class/s/go", "echo 1 1 1 0 0");
  output("ln -s . here");
  for (const std::string other : {"o.txt", "./o.txt", "here/o.txt", "$PWD/o.txt"}) {
    EXPECT_THAT(refusal("pgon grade hw class/s --report csv=o.txt --report json=" + other),
                HasSubstr("two reports go to"));
  }
  EXPECT_THAT(output("pgon grade hw class/s --report csv=/dev/stdout --report json=o.txt | cat"),
              HasSubstr("s,1,1,1"));
}

TEST_F(Grade, ADeductionAppliesOnlyWhereListedMistakesExplainEverything) {
  write("hw/suite.json", R"({"deductions": {"flipped-y": 0.1}, "cases": {"t": {"points": 10}}})");
  write("hw/cases/t.pgon",
        "# pgon: width=16 height=12\n6 1 0 0\n2 3\n7 1\n13 5\n13 11\n7 7\n2 9\n");
  output(
      "mkdir -p class/flipped class/both class/other && "
      "pgon render hw/cases/t.pgon --origin bottom-left -o class/flipped/t.png && "
      "pgon render hw/cases/t.pgon --variant flipped-y,convex-only -o class/both/t.ppm && "
      "pgon render hw/cases/t.pgon --variant flipped-x -o class/other/t.png");
  Json report = grade();
  EXPECT_EQ(report["flipped"]["score"], 9);
  EXPECT_EQ(report["flipped"]["cases"]["t"]["status"], "wrong");
  EXPECT_EQ(report["both"]["score"], 0);
  EXPECT_EQ(report["other"]["score"], 0);
}

TEST_F(Grade, OneConventionHoldsAcrossASubmissionsCases) {
  make_suite({}, {{"options", {{"ties", "any"}}}});
  for (const std::string name : {"a", "b", "c"}) {
    write("hw/cases/" + name + ".pgon", "# pgon: width=4 height=4\n4 1 0 0\n1 1\n2 1\n2 2\n1 2\n");
  }
  write("class/steady/go", "echo 2 2 1 0 0");
  write("class/fickle/go", "if [ $1 = b.pgon ]; then echo 1 1 1 0 0; else echo 2 2 1 0 0; fi");
  Json report = grade();
  EXPECT_EQ(report["steady"]["score"], 3);
  EXPECT_EQ(report["fickle"]["score"], 2);
  EXPECT_EQ(report["fickle"]["cases"]["b"]["status"], "wrong");
}

TEST_F(Grade, OtherCasesTellApartCausesThatOnePictureCannot) {
  write("hw/cases/box.pgon", "# pgon: width=12 height=8\n4\n2 1\n7 1\n7 5\n2 5\n");
  write("hw/cases/slope.pgon", "# pgon: width=12 height=8\n3\n1.3 0.5\n9.6 2.4\n3.2 7.3\n");
  const auto causes_after = [&](const std::string& name) {
    output(
        fmt::format("mkdir -p class/s && pgon render hw/cases/{0}.pgon --variant span-too-long "
                    "-o class/s/{0}.png",
                    name));
    return grade()["s"]["cases"]["box"]["diff"]["diagnosis"].dump();
  };
  EXPECT_THAT(causes_after("box"), HasSubstr(R"("cause":"inclusive-right")"));
  const std::string weighed = causes_after("slope");
  EXPECT_THAT(weighed, HasSubstr(R"("cause":"span-too-long")"));
  EXPECT_THAT(weighed, Not(HasSubstr(R"("cause":"inclusive-right")")));
}

TEST_F(Grade, PicturesAreNamedAfterCasesAndLinksDoNotCount) {
  make_suite({"a", "b", "c"});
  write("class/s/a.plots", kDotPlots);
  output("pgon render hw/cases/b.pgon -o hw/b.png && ln -s ../../hw/b.png class/s/b.png");
  Json cases = grade("hw class/s --pictures")["s"]["cases"];
  EXPECT_EQ(cases["a"]["status"], "passed");
  EXPECT_EQ(cases["b"]["status"], "no-output");
  EXPECT_EQ(cases["c"]["status"], "no-output");
}

TEST_F(Grade, ACasesNameStaysOneWordForTheShell) {
  make_suite({"it's $(echo x) `b` \"c\"; d", "-n"});
  write("class/s/go", R"sh(test $# = 1 && cmp "$1" - && echo 1 1 1 0 0)sh");
  for (const std::string command : {"sh go {input}", "sh go \"{input}\"", "sh go '{input}'"}) {
    EXPECT_EQ(grade("hw class/s --run " + shell_word(command))["s"]["score"], 2) << command;
  }
}

TEST_F(Grade, MistakesOnTheCommandLineAreRefusedBeforeAnythingRuns) {
  make_suite({"dot"});
  write("class/a/hw/go", "true");
  write("class/b/hw/go", "true");
  write("late.zip", "");
  EXPECT_THAT(refusal("pgon grade hw late.zip"), HasSubstr("late.zip: this is not a folder"));
  EXPECT_THAT(refusal("pgon grade hw3 class/a"), HasSubstr("no such suite"));
  EXPECT_THAT(refusal("pgon grade hw class/a --report cvs"), HasSubstr("'csv'"));
  EXPECT_THAT(refusal("pgon grade hw class/a --report csv=no/such.csv"), HasSubstr("no/such.csv"));
  EXPECT_THAT(refusal("pgon grade hw class/a --report csv --report html"),
              HasSubstr("two reports"));
  EXPECT_THAT(refusal("pgon grade hw class/* --report gradescope"), HasSubstr("one submission"));
  EXPECT_TRUE(grade("hw class/*/hw").contains("class/b/hw"));
  EXPECT_THAT(run("pgon grade hw class").err, HasSubstr("for a class, write class/*"));
}

TEST_F(Grade, OnlyATerminalGetsAProgressBar) {
  make_suite({"a", "b"});
  write("class/s/go", "true");
  EXPECT_EQ(run("pgon grade hw class/s").err, "");
  EXPECT_THAT(output("script -qec 'pgon grade hw class/s' /dev/null"), HasSubstr("] 1/2 cases"));
}

struct Language {
  std::string name, program, build, run;
};

class OwnFormat : public Course, public testing::WithParamInterface<Language> {};

TEST_P(OwnFormat, GradesAProgramThatNamesItsOwnPicture) {
  const Language& language = GetParam();
  if (run("PATH=/usr/local/bin:/usr/bin command -v " + language.program).exit_code != 0) {
    GTEST_SKIP() << language.program << " is not installed";
  }
  write("hw/suite.json", Json({{"build", language.build},
                               {"run", language.run},
                               {"output", "*.p[np][gm]"},
                               {"timeout", 60}})
                             .dump());
  write("hw/cases/agreed.box", "box 1 2 6 4\n");
  write("hw/cases/disputed.box", "box 1 2 6 5\n");
  write("box.pgon", "# pgon: width=8 height=6\n4 1 0 0\n1 2\n6 2\n6 4\n1 4\n");
  output(
      "mkdir hw/expected && pgon render box.pgon | tee hw/expected/agreed.png > "
      "hw/expected/disputed.png");
  Json result =
      grade("hw " + source_word("tests/grading/languages/" + language.name))[language.name];
  EXPECT_EQ(result["cases"]["agreed"]["status"], "passed") << result;
  EXPECT_FALSE(result["cases"]["agreed"].contains("stderr")) << result;
  EXPECT_EQ(result["cases"]["disputed"]["diff"]["pixels"]["extra"], 5);
}

INSTANTIATE_TEST_SUITE_P(
    , OwnFormat,
    testing::Values(Language{"cpp", "g++", "g++ -o box box.cc", "./box {input}"},
                    Language{"python", "python3", "", "python3 box.py {input}"},
                    Language{"java", "javac", "javac Box.java", "java Box {input}"},
                    Language{"javascript", "node", "", "node box.mjs"}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace pgon::test
