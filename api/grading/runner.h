#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/formats/folder.h"

// The seam between grading and whatever runs untrusted programs. Nothing in api starts one.

namespace pgon {

struct RunLimits {
  double seconds = 10;
  std::int64_t memory = 1024 << 20;  // resident bytes, over all processes
  int processes = 64;                // threads count too
  std::int64_t output = 256 << 20;   // bytes written to files, stdout and stderr
  bool network = false;
};

enum class Ending { exited, signalled, timed_out, over_memory, over_processes, over_output };

// A file of the working folder that a run made or wrote to.
struct WrittenFile {
  std::string name;
  bool existed;  // before the run
};

struct RunResult {
  Ending ending = Ending::exited;
  int code = 0;     // the exit status or the signal
  std::string log;  // stderr, and a build's stdout, with the middle of a long one cut out
  std::vector<WrittenFile> written;

  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

// A private copy of one submission. Where the submission is at fault, such as for its size, a call
// throws Fault::invalid; any other exception is a fault of the machine.
class Workspace {
 public:
  virtual ~Workspace() = default;

  // Puts a file into the working folder, over whatever has its name. Only before `build` and `run`.
  virtual void add(const File& file) = 0;
  virtual RunResult build(const std::string& command, const RunLimits& limits) = 0;
  // Starts from the folder as the build left it, without the files named in `absent`. `input` is
  // put there and is also stdin.
  virtual RunResult run(const std::string& command, const File& input,
                        const std::vector<std::string>& absent, const RunLimits& limits) = 0;

  // What the last run printed on stdout.
  virtual std::string printed() const = 0;
  // One of the last run's written files, unless it is a link or is not a regular file.
  virtual std::optional<std::string> read(const std::string& name) const = 0;
};

class Runner {
 public:
  virtual ~Runner() = default;
  // Copies the folder `submission`, which may hold `max_bytes`. Threads may call this at once.
  virtual std::unique_ptr<Workspace> open(const std::string& submission,
                                          std::int64_t max_bytes) = 0;
};

}  // namespace pgon
