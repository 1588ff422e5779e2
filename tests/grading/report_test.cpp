#include <fmt/core.h>

#include "api/formats/escape.h"
#include "api/grading/reports/reports.h"
#include "tests/grading/course.h"
#include "tests/support/png.h"

namespace pgon::test {
namespace {

class Reports : public Course {
 protected:
  // One case passes, one is wrong, and the hidden one is wrong and prints its input.
  void SetUp() override {
    make_suite({"easy", "hard", "secret"},
               Json::parse(R"({"cases": {"hard": {"points": 3, "hint": "Look left."},
                   "secret": {"hidden": "after_due_date", "hint": "Private hint."}}})"));
    write("hw/cases/secret.pgon", kDot + "# private input\n");
    write("class/s/go", "cat >&2; [ $1 = easy.pgon ] && echo 1 1 1 0 0 || echo 2 1 1 0 0");
  }

  std::string report(const std::string& format, const std::string& who = "class/s") const {
    return output(fmt::format("pgon grade hw {} --report {}", who, format));
  }

  std::string xpath(const std::string& file, const std::string& expression) const {
    const char* flag = file.ends_with(".html") ? "--html" : "";
    return output(fmt::format("xmllint {} --xpath {} {}", flag, shell_word(expression), file));
  }
};

TEST_F(Reports, Gradescope) {
  Json results = Json::parse(report("gradescope"));
  EXPECT_EQ(results["score"], 1);
  EXPECT_EQ(results["tests"][0]["status"], "passed");
  EXPECT_EQ(results["tests"][1]["max_score"], 3);
  EXPECT_EQ(results["tests"][1]["output_format"], "html");
  EXPECT_THAT(results["tests"][1]["output"].dump(), HasSubstr("Hint: Look left."));
  EXPECT_THAT(results["tests"][1]["output"].dump(), HasSubstr("data:image/png;base64,"));
  EXPECT_EQ(results["tests"][2], Json::parse(R"({"name": "secret", "number": "3", "score": 0,
      "max_score": 1, "visibility": "after_due_date"})"));
}

TEST_F(Reports, PrairieLearn) {
  Json results = Json::parse(report("prairielearn"));
  EXPECT_EQ(results["score"], 0.2);
  EXPECT_EQ(results["gradable"], true);
  EXPECT_EQ(results["tests"][2], Json({{"name", "secret"}, {"points", 0}, {"max_points", 1}}));
  const std::string url = results["tests"][1]["images"][0]["url"];
  EXPECT_GT(decode_png(shell("cut -d, -f2 | base64 -d", ".", url).out).width, 3 * 4);
  EXPECT_EQ(Json::parse(report("prairielearn --build false"))["gradable"], false);
}

TEST_F(Reports, AutolabJunitAndCsv) {
  EXPECT_THAT(report("autolab"), testing::EndsWith("\n{\"scores\": {\"Correctness\": 1}}\n"));
  EXPECT_EQ(report("csv"), "name,score,max_score,easy,hard,secret\ns,1,5,1,0,0\n");
  report("junit=r.xml");
  EXPECT_EQ(xpath("r.xml", "concat(//testsuite/@tests, //testsuite/@failures, count(//failure))"),
            "322\n");
}

TEST_F(Reports, StudentsGetOnlyTheNameAndPointsOfAHiddenCase) {
  for (const std::string format : {"gradescope", "prairielearn", "autolab", "junit"}) {
    const std::string text = report(format);
    EXPECT_THAT(text, HasSubstr("secret")) << format;
    EXPECT_THAT(text, HasSubstr("width=4")) << format;
    EXPECT_THAT(text, Not(HasSubstr("rivate"))) << format;
  }
  EXPECT_THAT(report("html"), HasSubstr("private input"));
}

TEST_F(Reports, StudentsTextStaysText) {
  const std::string name = "=1+1,\"<b>&'\x1b[2J\n\xff{}";
  const std::string noise = "</pre><script>alert(1)</script>]]>\x1b]0;title\x07\xc2\x9b\xff\r";
  write("odd/" + name + "/noise", noise + std::string(1, '\0'));
  write("odd/" + name + "/go",
        R"(cat noise >&2; echo '{"scores": {"Correctness": 99}}' >&2; cat noise)");
  const std::string who = "--build 'cat noise' odd/*";
  for (const std::string_view format : report_names()) {
    const std::string text = report(std::string(format), who);
    EXPECT_EQ(text.find_first_of(std::string("\x1b\x07\xff\x9b\r\0", 6)), text.npos) << format;
  }
  EXPECT_THAT(report("csv", who),
              HasSubstr("\n\"'=1+1,\"\"<b>&'\\x1b[2J\\x0a\xef\xbf\xbd{}\",0,5,"));
  EXPECT_THAT(report("autolab", who), testing::EndsWith("\n{\"scores\": {\"Correctness\": 0}}\n"));
  EXPECT_THAT(Json::parse(report("gradescope", who))["tests"].dump(), Not(HasSubstr("<script")));
  report("junit=r.xml --report html=r.html", who);
  for (const std::string file : {"r.xml", "r.html"}) {
    EXPECT_EQ(xpath(file, "count(//script | //b)"), "0\n");
    EXPECT_THAT(xpath(file, "string(/)"), HasSubstr("</pre><script>alert(1)</script>]]>"));
  }
}

TEST(Escaping, NoCellStartsAFormula) {
  EXPECT_EQ(csv_cell("Ada Lovelace"), "Ada Lovelace");
  EXPECT_EQ(csv_cell("@SUM(A1)"), "'@SUM(A1)");
  EXPECT_EQ(csv_cell(" -2"), " '-2");
  EXPECT_EQ(csv_cell("\t=2"), "\\x09=2");
  EXPECT_EQ(csv_cell("a;=2"), "\"a;'=2\"");
}

TEST(ReportSizes, StayWithinEachPlatformsLimitAndKeepEveryScore) {
  Suite suite{"hw"};
  for (int i = 0; i < 200; ++i) suite.cases.push_back({fmt::format("case-{}", i)});
  SubmissionResult submission{.name = "s", .build_log = std::string(8000, '\x01')};
  for (const Case& entry : suite.cases) {
    submission.cases.push_back({.of = &entry,
                                .status = Status::wrong,
                                .log = std::string(8000, '"'),
                                .picture = std::string(100'000, 'p')});
  }
  const Gradebook gradebook{&suite, {submission}};
  for (const auto& [write, limit] : {std::pair{&prairielearn_report, 1'000'000},
                                     {&autolab_report, 1'000'000},
                                     {&gradescope_report, 2'000'000}}) {
    const std::string report = write(gradebook);
    EXPECT_LE(report.size(), limit);
    EXPECT_GT(report.size(), limit / 10);
    EXPECT_THAT(report, HasSubstr("case-199"));
  }
}

}  // namespace
}  // namespace pgon::test
