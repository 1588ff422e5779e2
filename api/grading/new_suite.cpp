#include "api/grading/new_suite.h"

#include <fmt/core.h>

#include <array>
#include <sstream>

#include "api/formats/json_text.h"
#include "api/formats/lines.h"
#include "api/grading/assets.h"
#include "api/grading/disguise.h"
#include "api/grading/suite.h"

namespace pgon {
namespace {

constexpr std::array<std::string_view, 4> kTopicNames = {"flat", "color", "depth", "other"};

constexpr std::string_view kConfig = R"({{
  "version": 1,
  "build": "make",
  "run": "./rasterize < {{input}} > {{output}}",
  "timeout": 3,
  "cases": {{
{}    "secret-*": {{"hidden": true}}
  }}
}}
)";

// Resolves the `#ifdef COLOR` and `#ifdef DEPTH` blocks of the starter, which do not nest.
std::string for_topics(const std::string& text, const std::set<Topic>& topics) {
  std::istringstream lines(text);
  std::string result;
  bool in_block = false;
  bool wanted = true;
  for (std::string line; std::getline(lines, line);) {
    if (line == "#ifdef COLOR" || line == "#ifdef DEPTH") {
      in_block = true;
      wanted = topics.contains(line.ends_with("COLOR") ? Topic::color : Topic::depth);
    } else if (in_block && line == "#endif") {
      in_block = false;
    } else if (!in_block || wanted) {
      result += line + '\n';
    }
  }
  return result;
}

void add_starter(const std::set<Topic>& topics, Files& suite) {
  Files starter = assets_in("starter");
  for (File& file : starter) file.bytes = for_topics(file.bytes, topics);
  add_under(suite, "starter", starter);
  std::erase_if(starter, [](const File& file) {
    return file.name != "Makefile" && file.name != "driver.c" && file.name != "rasterize.h";
  });
  add_under(suite, kFilesFolder, std::move(starter));
}

// A case's second line is a comment that says what it tests.
std::string config_entry(const File& file) {
  LineReader lines(file.bytes);
  lines.next();
  lines.next();
  std::string entry = fmt::format(R"(    "{}": {{"hint": )", case_name(file.name));
  append_json_string(entry, trim(lines.comment()));
  return entry + "},\n";
}

// Half of the cases, in disguise.
Files hidden_cases(Files cases, Random& random) {
  Files hidden;
  while (hidden.size() < cases.size()) {
    const auto chosen = cases.begin() + std::ptrdiff_t(random() % cases.size());
    hidden.push_back({"secret-" + chosen->name, disguise(chosen->bytes, random)});
    cases.erase(chosen);
  }
  return hidden;
}

}  // namespace

std::string_view topic_name(Topic topic) {
  return kTopicNames[std::size_t(topic)];
}

std::set<Topic> parse_topics(std::string_view names) {
  std::set<Topic> topics;
  std::istringstream list(std::string(names) + ',');
  for (std::string name; std::getline(list, name, ',');) {
    topics.insert(Topic(choose("topic", trim(name), std::span(kTopicNames).first(3))));
  }
  return topics;
}

Files new_suite(const std::set<Topic>& topics, std::uint64_t seed) {
  Random random(seed);
  Files suite;
  std::string entries;
  for (const Topic topic : topics) {
    const Files cases = assets_in(fmt::format("cases/{}", topic_name(topic)));
    for (const File& file : cases) entries += config_entry(file);
    add_under(suite, kCasesFolder, cases);
    add_under(suite, kCasesFolder, hidden_cases(cases, random));
  }
  suite.push_back({std::string(kConfigName), fmt::format(kConfig, entries)});
  add_starter(topics, suite);
  return suite;
}

}  // namespace pgon
