#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/formats/picture_reader.h"
#include "api/operations/operation.h"
#include "api/operations/scene_input.h"
#include "engine/judge/audit.h"
#include "engine/judge/judge.h"

// From users' files and options to the judge: what `diff`, `audit` and grading share.

namespace pgon {

// The scene settings and the options that say what counts as right.
const std::vector<OptionSpec>& judging_options();

// Reads `a,b:form`. A cause without a form stands for all of its forms.
std::vector<Mistake> parse_mistakes(std::string_view names);
// The same, but a cause without a form stands for its first.
Variant parse_variant(std::string_view names);

// read_picture, with the input's name in any Error.
Image read_picture_input(const Input& input, Job& job);

// An input read as the scene or the picture to judge against. Any number of threads may use it.
class ReferenceInput {
 public:
  // `options` has the names of judging_options(). `input` must outlive this.
  ReferenceInput(const Input& input, const Options& options, Job& job);

  const Reference& reference() const { return *reference_; }
  // Null for a picture.
  const SceneInput* scene() const { return scene_.get(); }

  // A picture or a plot list. An unreadable one is an Error.
  Answer read_answer(const Input& actual, Job& job) const;

  // The same for a picture that has been read, top row first.
  Answer answer_from(Image picture, Job& job) const;

  // A PNG of the expected picture, the answer and their difference.
  std::string side_by_side(const Answer& answer, const Verdict& verdict, Job& job) const;

  // The corner of a picture that holds pixel (0, 0).
  Origin origin() const { return origin_; }

 private:
  std::unique_ptr<SceneInput> scene_;
  std::unique_ptr<Reference> reference_;
  Origin origin_ = Origin::top_left;
  Sample sample_ = Sample::corner;
  bool dots_;
};

// Audits a plot list or a `spans` reply; or the engine, if `actual` is null.
AuditReport audit_answer(const SceneInput& scene, const Input* actual, Job& job);

// JSON is the server's default, and text the command's.
OptionSpec verdict_format_option(std::vector<std::string_view> formats);
inline const OptionSpec kCheckOption{"check", OptionType::boolean, "false",
                                     "Over HTTP, answer a fail with status 409"};
Reply verdict_reply(std::string_view format, std::string body, bool pass);

}  // namespace pgon
