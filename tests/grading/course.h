#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/in_folder.h"

namespace pgon::test {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

// One red pixel at (1, 1), with no edge near a sample, and the plot list that draws it.
inline const std::string kDot =
    "# pgon: width=4 height=4\n4 1 0 0\n0.5 0.5\n1.5 0.5\n1.5 1.5\n0.5 1.5\n";
inline const std::string kDotPlots = "1 1 1 0 0\n";

// A teacher's private folder, in which the suite is `hw` and submissions are in `class`.
class Course : public InFolder {
 protected:
  void write(const std::string& name, std::string_view bytes) const {
    write_file(folder_ / name, bytes);
  }
  std::string read(const std::string& name) const { return read_file(folder_ / name); }

  // The JSON report, as an object of submissions by name, in which `cases` is by name too.
  Json grade(const std::string& arguments = "hw class/*", const std::string& pgon = "pgon") const {
    const Json report = Json::parse(output(pgon + " grade --report json " + arguments));
    Json submissions = by_name(report["submissions"]);
    for (Json& submission : submissions) submission["cases"] = by_name(submission["cases"]);
    return submissions;
  }

  static Json by_name(const Json& list) {
    Json object = Json::object();
    for (const Json& item : list) object[item["name"].get<std::string>()] = item;
    return object;
  }

  // A suite of kDot cases, whose submissions are the shell script `go`.
  void make_suite(const std::vector<std::string>& cases, Json config = Json::object()) const {
    config.emplace("run", "sh go {input}");
    write("hw/suite.json", config.dump());
    for (const std::string& name : cases) write("hw/cases/" + name + ".pgon", kDot);
  }
};

inline std::string source_word(std::string_view relative) {
  return shell_word(source_path(relative));
}

}  // namespace pgon::test
