// New suites, the starter, `suite check`, `suite pack` and suite.json.

#include <fmt/core.h>

#include <deque>

#include "api/grading/gradebook.h"
#include "api/grading/new_suite.h"
#include "api/grading/suite_check.h"
#include "tests/grading/course.h"
#include "tests/students/students.h"

namespace pgon::test {
namespace {

using testing::Contains;
using Suites = Course;

const std::set<Topic> kAllTopics = {Topic::flat, Topic::color, Topic::depth};

Suite generated(const std::set<Topic>& topics, std::uint64_t seed) {
  const TempDir folder;
  write_folder(folder.path(), new_suite(topics, seed));
  return read_suite(folder.path());
}

TEST(NewSuite, PassesEveryCorrectRasterizerAndNoBlankPictureForManySeeds) {
  Job job(kGradingLimits);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Suite suite = generated(kAllTopics, seed);
    const AnswerKey key(suite, job);
    for (std::size_t i = 0; i < suite.cases.size(); ++i) {
      SCOPED_TRACE(fmt::format("seed {}, {}", seed, suite.cases[i].name));
      const Reference& reference = key.reference(i).reference();
      EXPECT_LE(std::max(reference.width(), reference.height()), 28);
      const Answer blank{Image(reference.width(), reference.height(), reference.background())};
      EXPECT_EQ(judge(reference, blank, job, Diagnose::no).score, 0);
      for (const Student& student : correct_students()) {
        const Answer answer{student.draw(key.reference(i).scene()->scene())};
        EXPECT_TRUE(judge(reference, answer, job, Diagnose::no).pass) << student.name;
      }
    }
  }
}

// No seed changes the visible cases, so this holds for every seed.
TEST(NewSuite, VisibleCasesAloneFailEveryFormOfEveryMistakeOfTheTopic) {
  Job job(kGradingLimits);
  for (const Topic topic : kAllTopics) {
    Suite suite = generated({topic}, 1);
    std::erase_if(suite.cases, [](const Case& entry) { return entry.hidden(); });
    for (const Mistake& mistake : try_mistakes(AnswerKey(suite, job), job).missed) {
      EXPECT_NE(mistake.cause->topic, topic) << mistake.name();
    }
  }
}

// How often each cause is named when the program draws the visible cases.
std::map<std::string_view, int> causes_named(const AnswerKey& key, Style style, const Bugs& bugs) {
  Job job(kGradingLimits);
  std::deque<Answer> answers;
  std::vector<Attempt> attempts;
  for (std::size_t i = 0; i < key.suite().cases.size(); ++i) {
    if (key.suite().cases[i].hidden()) continue;
    answers.push_back({draw_with_bugs(key.reference(i).scene()->scene(), style, bugs)});
    attempts.push_back({&key.reference(i).reference(), &answers.back()});
  }
  std::map<std::string_view, int> counts;
  for (const Verdict& verdict : judge_together(attempts, job)) {
    for (const NamedCause& named : verdict.diagnosis) ++counts[named.mistake.cause->name];
  }
  return counts;
}

// These programs share no code with the catalogue's rasterizer, and always draw the right size.
TEST(NewSuite, FailsAProgramWithAnyOneBugAndNamesThatBugMostOften) {
  Job job(kGradingLimits);
  const Suite suite = generated(kAllTopics, 1);
  const AnswerKey key(suite, job);
  unsigned way = 0;
  for (const Cause& cause : catalogue()) {
    if (!kAllTopics.contains(cause.topic) || cause.name == "wrong-size") continue;
    for (const Style style : {Style::stepping, Style::intersecting}) {
      auto counts = causes_named(key, style, {{std::string(cause.name), way++}});
      const int own = counts[cause.name];
      EXPECT_GT(own, 0) << cause.name << testing::PrintToString(counts);
      EXPECT_THAT(counts, testing::Each(testing::Pair(testing::_, testing::Le(own)))) << cause.name;
    }
  }
}

TEST_F(Suites, TheSeedDecidesTheHiddenCasesAlone) {
  output("pgon suite new a --seed 7 && pgon suite new b --seed 7 && pgon suite new c");
  EXPECT_EQ(run("diff -r a b").exit_code, 0);
  EXPECT_THAT(run("diff -rq a c").out, HasSubstr("secret-"));
  EXPECT_EQ(run("diff -r -x 'secret-*' a c").exit_code, 0);
  EXPECT_THAT(refusal("pgon suite new a"), HasSubstr("there already"));
  EXPECT_THAT(refusal("pgon suite new d --topics flat,colour"), HasSubstr("'color'"));
}

TEST_F(Suites, TheStarterScoresNothingAndTheTextbookFillEverything) {
  output(
      "pgon suite new hw --topics flat,color,depth && cp -r hw/starter own && cd own && "
      "make CFLAGS='-std=c99 -pedantic -Wall -Werror' && ./rasterize < example.pgon > out.ppm");
  Json report = grade("hw own " + source_word("examples/submissions/textbook"));
  EXPECT_EQ(report["own"]["score"], 0);
  for (const Json& result : report["own"]["cases"]) EXPECT_EQ(result["status"], "wrong");
  EXPECT_EQ(report["textbook"]["score"], report["textbook"]["cases"].size());
  EXPECT_EQ(report["textbook"]["max_score"], report["textbook"]["cases"].size());
}

TEST_F(Suites, TheStarterOfAFlatSuiteHasNoDepthAndSurvivesPrinting) {
  output("pgon suite new hw");
  EXPECT_EQ(run("grep -rE 'myVertex3f|DEPTH|COLOR' hw").exit_code, 1);
  output(
      R"sh(cd hw/starter && sed -i 's/myEnd(void) {}/myEnd(void) { puts("hello"); }/' rasterize.c &&
              sed -i '1i #include <stdio.h>' rasterize.c && make -s)sh");
  const ShellResult result = run("hw/starter/rasterize < hw/starter/example.pgon");
  EXPECT_EQ(result.out, "P6\n8 8\n255\n" + std::string(8 * 8 * 3, '\0'));
  EXPECT_EQ(result.err, "hello\n");
}

TEST_F(Suites, TheWorkedExampleIsCurrentAndEachWrongSubmissionGetsItsCause) {
  output("cp -r " + source_word("examples/hw2") + " " + source_word("examples/submissions") +
         " . && pgon suite new fresh --seed 1 && diff -r -x starter fresh hw2");
  const std::string table = output("pgon grade hw2 submissions/* --report csv=grades.csv");
  EXPECT_THAT(table, HasSubstr("26/26  textbook\n"));
  EXPECT_THAT(table, HasSubstr("greedy-spans: inclusive-right ("));
  EXPECT_THAT(table, HasSubstr(" 0/26  upside-down: flipped-y (17 cases)\n"));
  EXPECT_THAT(table, HasSubstr("triangle-fan: fan-triangulated ("));
}

TEST_F(Suites, CheckListsWhatIsCaughtAndWhatSolutionsNeed) {
  make_suite({"dot"});
  write("class/exact/go", "echo 1 1 1 0 0");
  write("class/loose/go", "echo 1 1 1 0 0; echo 3 3 1 0 0; echo 0 3 1 0 0");
  write("class/silent/go", "true");
  Json reply = Json::parse(
      output("pgon suite check hw --format json --solution class/exact --solution class/loose"));
  EXPECT_THAT(reply["caught"], Contains("blank"));
  EXPECT_THAT(reply["caught"], Contains("span-too-long"));
  EXPECT_THAT(reply["missed"], Contains("fill-rule"));
  EXPECT_THAT(reply["missed"], Contains("transposed"));
  EXPECT_EQ(reply["caught"].size() + reply["missed"].size(), catalogue().size());
  EXPECT_EQ(reply["max_wrong"], Json({{"dot", 2}}));

  const ShellResult silent = run("pgon suite check hw --solution class/silent");
  EXPECT_EQ(silent.exit_code, 1);
  EXPECT_THAT(silent.out, HasSubstr("No answer from silent on dot"));

  make_suite({"dot"}, {{"options", {{"max_wrong", 1}}}});
  EXPECT_THAT(Json::parse(output("pgon suite check hw --format json"))["missed"],
              Contains("blank"));
}

TEST_F(Suites, CheckDrawsMistakesFromACaseThatIsJudgedAgainstAPicture) {
  make_suite({"dot"});
  output("mkdir hw/expected && pgon render hw/cases/dot.pgon -o hw/expected/dot.png");
  const auto check = [&] { return Json::parse(output("pgon suite check hw --format json")); };
  EXPECT_THAT(check()["caught"], Contains("span-too-long"));
  EXPECT_THAT(check()["missed"], Contains("fill-rule"));
  EXPECT_THAT(output("pgon suite check hw"), Not(HasSubstr("no scene")));

  // A scene that draws something else would seem to catch everything.
  write("hw/cases/dot.pgon", "# pgon: width=4 height=4\n3\n0 0\n4 0\n0 4\n");
  EXPECT_THAT(check()["missed"], Contains("fill-rule"));
  EXPECT_THAT(output("pgon suite check hw"), HasSubstr("Cases with no scene: 1."));
}

TEST_F(Suites, AFaultInASuiteIsNamedWithItsPlace) {
  make_suite({"star"});
  for (const auto& [config, message] : std::vector<std::pair<std::string, std::string>>{
           {"{\n\"run\": \"x\",\n}", "suite.json:3"},
           {R"({"timout": 1})", "'timeout'"},
           {R"({"run": "sh\u00a0go"})", "/run: this has a no-break space"},
           {R"({"version": 2, "novel": 1})", "newer pgon"},
           {R"({"cases": {"star": {"points": -1}}})", "/cases/star/points"},
           {R"({"cases": {"stra": {"hidden": true}}})", "'star'"},
           {R"({"cases": {"star": {"hidden": true}, "star": {}}})", "twice"},
           {R"({"options": {"ties": "left"}})", "/options/ties"},
           {R"({"deductions": {"fliped-y": 0.1}})", "flipped-y"},
           {R"({"deductions": {"flipped-y": 10}})", "at most 1"},
           {R"({"packages": ["gcc; reboot"]})", "not the name of a package"}}) {
    write("hw/suite.json", config);
    EXPECT_THAT(refusal("pgon suite check hw"), HasSubstr(message)) << config;
  }
  write("hw/suite.json", "\xef\xbb\xbf{\r\n}\r\n");
  write("hw/cases/.DS_Store", "?");
  output("pgon suite check hw");
  write("hw/cases/own.txt", "triangle 1 2 3\n");
  EXPECT_THAT(refusal("pgon suite check hw"), HasSubstr("needs a picture in expected/"));
  // A folder that cannot be listed is not an empty one.
  output("rm hw/cases/own.txt && ln -s expected hw/expected");
  EXPECT_THAT(refusal("pgon suite check hw"), HasSubstr("hw/expected: cannot read"));
}

// The folder version1 must never change: every release has to grade it like this.
TEST_F(Suites, AVersion1SuiteStillGrades) {
  const std::string rest =
      "own-format 2 2 1 1 1\nsecret-late 3 3 1 1 1\nsecret-bonus 0 3 1 1 1\n"
      "bar 0 1 0 1 0\nbar 1 1 0 1 0\nbar 2 1 0 1 0\ntiles polygon\ntiles 0 0\n";
  write("class/right/answers.txt",
        rest + "dot 1 0 1 0 0\nbar 3 1 0 1 0\ntiles polygon\ntiles 1 0\n");
  write("class/wrong/answers.txt", rest + "dot 3 3 0 0 1\ntiles polygon\n");
  output("cp -r " + source_word("tests/grading/version1") + " hw");
  EXPECT_EQ(output("pgon grade hw class/* --report csv"),
            "name,score,max_score,bar,dot,own-format,secret-bonus,secret-late,tiles\n"
            "right,9.5,8.5,2,4,1,1,0.5,1\n"
            "wrong,3,8.5,1.5,0,0,1,0.5,0\n");
}

// `./run autograders` runs each pack where its platform puts it, in a bare system.
TEST_F(Suites, PacksHaveWhatEachPlatformTakes) {
  output(
      "pgon suite new hw && pgon suite pack hw --for gradescope -o g.zip && "
      "pgon suite pack hw --for prairielearn -o p && "
      "pgon suite pack hw --for autolab --no-sandbox -o a");
  const std::string listing = '\n' + output("unzip -Z1 g.zip");
  for (const std::string name :
       {"setup.sh", "run_autograder", "suite/files/driver.c", "pgon/pgon"}) {
    EXPECT_THAT(listing, HasSubstr('\n' + name + '\n'));
  }
  Json info = Json::parse(read("p/info.json"));
  EXPECT_EQ(info["gradingMethod"], "External");
  EXPECT_EQ(info["externalGradingOptions"]["timeout"], 120 + 26 * 3 + 30);
  EXPECT_THAT(info["uuid"].get<std::string>(),
              testing::MatchesRegex("[0-9a-f-]{14}4[0-9a-f-]{21}"));
  EXPECT_THAT(read("p/question.html"), HasSubstr(R"(file-names="rasterize.c")"));

  EXPECT_EQ(output("ls a"), "autograde-Makefile\nautograde.tar\n");
  EXPECT_THAT(output("cd a && mv autograde-Makefile Makefile && tar -czf handin.tgz -C " +
                     source_word("examples/submissions/textbook") + " . && make -s"),
              testing::EndsWith("\n{\"scores\": {\"Correctness\": 26}}\n"));
}

}  // namespace
}  // namespace pgon::test
