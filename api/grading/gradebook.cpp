#include "api/grading/gradebook.h"

#include <set>

#include "api/grading/finished_pictures.h"
#include "api/grading/submission.h"

namespace pgon {
namespace {

std::vector<std::string> names_of(const std::vector<std::string>& folders) {
  std::vector<std::string> names;
  names.reserve(folders.size());
  for (const std::string& folder : folders) names.push_back(folder_name(folder));
  return std::set(names.begin(), names.end()).size() == names.size() ? names : folders;
}

}  // namespace

Gradebook grade_class(const AnswerKey& key, const std::vector<std::string>& folders, Runner* runner,
                      PictureBudget pictures, ThreadPool& pool, const Progress& progress) {
  const std::vector<std::string> names = names_of(folders);
  Gradebook gradebook{&key.suite(), std::vector<SubmissionResult>(folders.size())};
  pictures.bytes /= std::max<std::size_t>(folders.size(), 1);
  pool.run(int(folders.size()), [&](int index, int /*slot*/) {
    Job job(kGradingLimits, &pool);
    AnswerSheet sheet(key, names[index], pictures, job);
    std::size_t left = key.suite().cases.size();
    if (runner == nullptr) {
      collect_pictures(folders[index], sheet);
    } else {
      run_submission(folders[index], *runner, sheet, [&] {
        --left;
        progress(1);
      });
    }
    gradebook.submissions[index] = std::move(sheet).finish();
    progress(left);
  });
  return gradebook;
}

}  // namespace pgon
