#pragma once

#include <string>
#include <vector>

#include "api/grading/answer_key.h"
#include "server/cli/command.h"

// What `grade` and `suite check` share.

namespace pgon {

// The flags that say how submissions are run.
FlagGroup running_flags();

// Reads the suite in a folder, and prints its warnings.
Suite open_suite(const std::string& path);

// The same, once every case has been read as a reference.
Suite open_valid_suite(const std::string& path);

// A suite under the running flags, ready to grade folders.
class Grader {
 public:
  Grader(const std::string& suite_path, const Options& flags);

  const AnswerKey& key() const { return key_; }
  Job& job() { return job_; }

  // No submission can read the suite, another submission or one of `reports`.
  Gradebook grade(const std::vector<std::string>& folders, const std::vector<std::string>& reports,
                  PictureBudget pictures);

 private:
  std::string path_;
  bool confined_;
  Suite suite_;
  ThreadPool pool_;
  Job job_;
  AnswerKey key_;
};

}  // namespace pgon
