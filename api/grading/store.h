#pragma once

#include <string>
#include <vector>

#include "api/grading/suite.h"
#include "api/grading/token.h"
#include "api/operations/operation.h"

namespace pgon {

// Throws unless a suite in a store may have a file of this path.
void check_storable(const std::string& file);

// The suites in a data folder, as plain files that may also be put there by hand. A student gets
// nothing of a hidden case, its name included. Any number of threads and processes may use it.
class Store {
 public:
  explicit Store(const std::string& data_folder) : root_(data_folder + "/suites") {}

  // JSON documents.
  std::string list() const;
  std::string describe(const std::string& suite, Access access) const;

  // `file` is suite.json, cases/NAME or expected/NAME.
  std::string read(const std::string& suite, const std::string& file, Access access) const;
  // Validates the file, and returns once it is on disk: true if it is new.
  bool write(const std::string& suite, const std::string& file, const std::string& bytes, Job& job);
  void remove(const std::string& suite, const std::string& file);
  void remove(const std::string& suite);

  // The cases that `access` may see. Throws unless each of `needed` is among them.
  Suite open(const std::string& suite, Access access, const std::vector<std::string>& needed) const;
  // For `case=SUITE/NAME`. The store must outlive it.
  CaseSource cases(Access access) const;

 private:
  std::string path_of(const std::string& suite) const;
  std::string existing(const std::string& suite) const;
  SuiteIndex index(const std::string& suite, Access access) const;

  std::string root_;
};

}  // namespace pgon
