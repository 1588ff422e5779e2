#include "api/formats/json_syntax.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/formats/text.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

using Json = nlohmann::json;

// Keeps nothing but the first error.
class SyntaxChecker final : public Json::json_sax_t {
 public:
  explicit SyntaxChecker(std::string_view text) : text_(text) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return true; }
  bool key(string_t& /*value*/) override { return true; }
  bool end_object() override { return true; }
  bool start_array(std::size_t /*size*/) override { return true; }
  bool end_array() override { return true; }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    // The library's message is "[id] ... - cause; last read: '...'", quoting input of any length.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause = dash == std::string_view::npos ? "a number is too large" : cause.substr(dash + 3);
    cause = cause.substr(0, cause.find("; last read"));
    const std::string_view before = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const std::size_t shown = std::min<std::size_t>(line.size(), 20);
    const std::string_view near = text_.substr(before.size() - shown, shown + 12);
    throw Error(Fault::invalid,
                fmt::format("invalid JSON at column {}, near {}: {}", line.size() + 1,
                            quoted_text(trim(near.substr(0, near.find('\n', shown)))), cause),
                {.line = 1 + int(std::ranges::count(before, '\n'))});
  }

 private:
  std::string_view text_;
};

}  // namespace

void check_json_syntax(std::string_view text) {
  SyntaxChecker checker(text);
  Json::sax_parse(text, &checker);
}

}  // namespace pgon
