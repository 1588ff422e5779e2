#include "api/grading/store.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "api/formats/escape.h"
#include "api/formats/files.h"
#include "api/formats/json_text.h"
#include "api/formats/picture_reader.h"
#include "api/formats/text.h"
#include "api/operations/judging.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::size_t kLongestName = 128;

bool is_name(std::string_view name) {
  const auto unfit = [](unsigned char c) { return c < ' ' || c == 0x7f || c == '/' || c == '\\'; };
  return is_case_file(name) && name.size() <= kLongestName && std::ranges::none_of(name, unfit);
}

// Every part of every path goes through here, which keeps it inside the store.
std::string checked_name(std::string name) {
  if (!is_name(name)) {
    reject(
        "{} cannot be a name: it must be 1 to {} bytes without a slash, a control character, a "
        "first '.' or a last '~'",
        quoted_text(name), kLongestName);
  }
  return name;
}

// A file inside a suite.
struct Address {
  std::string folder;  // empty for suite.json
  std::string name;

  explicit Address(const std::string& file) : name(file) {
    if (file == kConfigName) return;
    folder = file.substr(0, file.find('/'));
    if ((folder != kCasesFolder && folder != kExpectedFolder) || folder == file) {
      fail(Fault::not_found, "a suite has suite.json, cases/NAME and expected/NAME, not {}",
           quoted_text(file));
    }
    name = checked_name(file.substr(folder.size() + 1));
  }
};

// The answer does not depend on whether the case exists, so it gives no names away.
void check_visible(const SuiteConfig& config, const std::string& name, Access access) {
  if (access == Access::student && config.rules_for(name).is_hidden()) {
    need_token("a hidden case");
  }
}

const CasePaths& find_case(const SuiteIndex& index, const std::string& name, Access access) {
  check_visible(index.config, name, access);
  const auto found = std::ranges::find(index.cases, name, &CasePaths::name);
  if (found != index.cases.end()) return *found;
  reject_unknown("case", name, index.names(), Fault::not_found);
}

// The file in a subfolder that is of the same case as `name`, or nothing.
std::string namesake(const fs::path& folder, const std::string& name) {
  for (const std::string& other : list_folder(folder)) {
    if (is_case_file(other) && case_name(other) == case_name(name)) return other;
  }
  return {};
}

void check_only_one(const fs::path& suite, const Address& address) {
  const std::string other = namesake(suite / address.folder, address.name);
  if (other.empty() || other == address.name) return;
  reject("{} in {}/ is of the same case; delete it first", quoted_text(other), address.folder);
}

// A case may be in a course's own format, if it has or will get an expected picture.
bool must_be_readable(const fs::path& suite, const Address& address) {
  if (address.folder == kExpectedFolder || address.name.ends_with(".pgon")) return true;
  return address.name.ends_with(".json") && namesake(suite / kExpectedFolder, address.name).empty();
}

void validate(const fs::path& suite, const Address& address, const std::string& bytes, Job& job) {
  if (address.folder.empty()) {
    parse_suite_config(bytes, address.name);
  } else if (must_be_readable(suite, address)) {
    Input input{"reference", address.name, bytes};
    utf16_to_utf8(input.bytes);
    const CaseRules rules = read_suite_config(suite).rules_for(case_name(address.name));
    const ReferenceInput readable(input, Options(judging_options(), rules.options), job);
  }
}

// Readers hold it from the rules to the file, so they never see one without the other, whichever
// process writes. A store that does not exist yet has nothing to guard.
Descriptor lock_folder(const std::string& path, int kind) {
  Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(folder.get(), kind);
  return folder;
}

// Under the exclusive lock, any draft is a dead writer's.
void remove_drafts(const fs::path& folder) {
  for (const std::string& name : list_folder(folder)) {
    if (name.starts_with(kDraftPrefix)) fs::remove(folder / name);
  }
}

void make_durable_folder(const fs::path& path) {
  if (fs::is_directory(path)) return;
  make_durable_folder(path.parent_path());
  fs::create_directory(path);
  sync_folder(path.parent_path());
}

}  // namespace

void check_storable(const std::string& file) {
  const Address checked(file);
}

std::string Store::list() const {
  Json suites = Json::array();
  for (const std::string& name : list_folder(root_)) {
    if (is_name(name) && fs::is_directory(path_of(name))) suites.push_back({{"name", name}});
  }
  return json_document({{"suites", suites}});
}

std::string Store::describe(const std::string& suite, Access access) const {
  const Descriptor lock = lock_folder(root_, LOCK_SH);
  const SuiteIndex contents = index(suite, access);
  Json cases = Json::array();
  for (const CasePaths& entry : contents.cases) {
    cases.push_back({{"name", entry.name},
                     {"points", json_number(entry.rules.points)},
                     {"hidden", entry.hidden()},
                     {"input", entry.input},
                     {"expected", entry.expected.empty() ? Json() : Json(entry.expected)}});
  }
  Json reply = {{"name", suite}, {"cases", cases}};
  if (access == Access::teacher) reply["orphans"] = contents.orphans;
  return json_document(reply);
}

std::string Store::read(const std::string& suite, const std::string& file, Access access) const {
  const Address address(file);
  const Descriptor lock = lock_folder(root_, LOCK_SH);
  const std::string path = existing(suite) + '/' + file;
  if (access == Access::student) {
    if (address.folder.empty()) need_token(kConfigName);
    check_visible(index(suite, access).config, case_name(address.name), access);
  }
  if (!fs::is_regular_file(path)) fail(Fault::not_found, "there is no {}", quoted_text(file));
  return read_file(path, {.body = kLargestFile});
}

bool Store::write(const std::string& suite, const std::string& file, const std::string& bytes,
                  Job& job) {
  const Address address(file);
  const fs::path folder = fs::absolute(path_of(suite));
  validate(folder, address, bytes, job);
  make_durable_folder(folder.parent_path());
  const Descriptor lock = lock_folder(root_, LOCK_EX);
  if (!address.folder.empty()) check_only_one(folder, address);
  const fs::path path = folder / file;
  const bool is_new = !fs::exists(path);
  make_durable_folder(path.parent_path());
  remove_drafts(path.parent_path());
  replace_file(path, 0600, bytes, Durable::yes);
  return is_new;
}

void Store::remove(const std::string& suite, const std::string& file) {
  const Address address(file);
  const Descriptor lock = lock_folder(root_, LOCK_EX);
  const fs::path folder = fs::path(existing(suite)) / address.folder;
  if (!fs::remove(folder / address.name)) {
    fail(Fault::not_found, "there is no {}", quoted_text(file));
  }
  sync_folder(folder);
}

// It is moved aside first, so that no crash leaves hidden cases without the file that hides them.
void Store::remove(const std::string& suite) {
  const Descriptor lock = lock_folder(root_, LOCK_EX);
  const std::string path = existing(suite);
  const std::string aside = root_ + "/.removed";
  fs::remove_all(aside);
  fs::rename(path, aside);
  sync_folder(root_);
  fs::remove_all(aside);
}

Suite Store::open(const std::string& suite, Access access,
                  const std::vector<std::string>& needed) const {
  const Descriptor lock = lock_folder(root_, LOCK_SH);
  const SuiteIndex contents = index(suite, access);
  for (const std::string& name : needed) find_case(contents, name, access);
  Suite result{suite, contents.config};
  for (const CasePaths& entry : contents.cases) {
    result.cases.push_back(read_case(contents.path, entry, suite));
  }
  return result;
}

CaseSource Store::cases(Access access) const {
  return [this, access](std::string_view name) {
    const std::size_t slash = name.find('/');
    if (slash == std::string_view::npos) {
      reject("case must be SUITE/NAME, such as hw2/star, not {}", quoted_text(name));
    }
    const std::string suite(name.substr(0, slash));
    const Descriptor lock = lock_folder(root_, LOCK_SH);
    const SuiteIndex contents = index(suite, access);
    Case found = read_case(
        contents.path,
        find_case(contents, checked_name(std::string(name.substr(slash + 1))), access), suite);
    // Where the expected file is a picture, only the case itself can be the scene.
    Input scene = is_picture(found.reference.bytes)
                      ? Input{"", found.input.name, std::move(found.input.bytes)}
                      : found.reference;
    scene.role = "scene";
    return StoredCase{{std::move(scene), std::move(found.reference)}, found.rules.options};
  };
}

std::string Store::path_of(const std::string& suite) const {
  return root_ + '/' + checked_name(suite);
}

std::string Store::existing(const std::string& suite) const {
  std::string path = path_of(suite);
  if (!fs::is_directory(path)) fail(Fault::not_found, "there is no suite {}", quoted_text(suite));
  return path;
}

SuiteIndex Store::index(const std::string& suite, Access access) const {
  const std::string path = existing(suite);
  if (access == Access::teacher) return index_suite(path);
  try {
    SuiteIndex contents = index_suite(path);
    std::erase_if(contents.cases, [](const CasePaths& entry) { return entry.hidden(); });
    return contents;
  } catch (const std::exception&) {  // its message might quote suite.json or name a hidden case
    need_token("this suite is damaged, and seeing why");
  }
}

}  // namespace pgon
