#pragma once

#include <string>
#include <vector>

#include "api/grading/suite.h"

// What each grading platform takes, as files. Archiving them is left to the caller.

namespace pgon {

struct PackOptions {
  bool sandbox = true;
  std::string image;                 // the container, where the platform asks for one
  std::vector<std::string> uploads;  // the files that students hand in; any if empty
};

// A folder with the suite, the `program` bundle and the script grade.sh, whatever the platform.
struct Autograder {
  const Suite& suite;
  Files suite_files;  // suite.json, cases/ and expected/
  Files program;
  PackOptions options;
};

// The contents of the zip.
Files gradescope_files(const Autograder& autograder);
// The question's folder.
Files prairielearn_files(const Autograder& autograder);
// The contents of autograde.tar, and the file that goes beside it.
Files autolab_files(const Autograder& autograder);
File autolab_makefile();

}  // namespace pgon
