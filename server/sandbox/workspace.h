#pragma once

#include <linux/filter.h>

#include <optional>
#include <string>
#include <vector>

#include "api/formats/descriptor.h"
#include "api/grading/runner.h"
#include "server/sandbox/job_user.h"
#include "server/sandbox/launch.h"
#include "server/sandbox/tree.h"

namespace pgon {

// How this machine confines every job. Left empty, it does not.
struct Isolation {
  bool separate_users = false;
  int landlock = 0;  // its version
  std::vector<std::string> readable;
  std::vector<sock_filter> offline_filter;
  std::vector<sock_filter> online_filter;
};

// One job. Its scratch folder holds `live`, which is all that the job can write, with work/, home/
// and tmp/ in it, and `saved`, a copy of that as the build left it.
class ScratchWorkspace final : public Workspace {
 public:
  // `isolation` must outlive this. What cannot be removed safely at the end stays in `parent`.
  ScratchWorkspace(const Isolation& isolation, const std::string& parent);
  ~ScratchWorkspace() override;

  void copy_in(const std::string& submission, std::int64_t max_bytes, const LeaveOut& leave_out);
  const std::string& folder() const { return work_; }
  Confinement confinement(bool network) const;

  void add(const File& file) override;
  RunResult build(const std::string& command, const RunLimits& limits) override;
  RunResult run(const std::string& command, const File& input,
                const std::vector<std::string>& absent, const RunLimits& limits) override;
  std::string printed() const override;
  std::optional<std::string> read(const std::string& name) const override;

 private:
  Owner owner() const { return user_ ? Owner(user_->id()) : std::nullopt; }
  // These three act as the job.
  Tree survey_live(std::int64_t budget = std::int64_t{1} << 60) const;
  Descriptor open_to_read(const std::string& path) const;
  void remove(const std::string& path) const;

  RunResult execute(const std::string& command, const std::string& input_path, bool one_stream,
                    const RunLimits& limits);
  void save();
  void reset();
  void set_baseline();

  const Isolation& isolation_;
  std::optional<JobUser> user_;
  std::string scratch_;
  std::string live_ = scratch_ + "/live";
  std::string work_ = live_ + "/work";
  std::string saved_ = scratch_ + "/saved";
  Descriptor ruleset_;
  Descriptor stdout_;
  std::optional<Tree> saved_tree_;
  Tree baseline_;  // `live` before a command
  Tree after_;     // and after it
};

}  // namespace pgon
