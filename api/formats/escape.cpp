#include "api/formats/escape.h"

#include <fmt/core.h>
#include <openssl/evp.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/formats/json_text.h"

namespace pgon {
namespace {

using Json = nlohmann::ordered_json;

std::string valid_utf8(std::string_view text) {
  std::string quoted;
  append_json_string(quoted, text);
  return Json::parse(quoted).get<std::string>();
}

// The length of the unprintable character that `text` starts with, or 0: a control, a mark that
// reorders text, or one of the two that XML forbids.
std::size_t unprintable(std::string_view text) {
  const auto between = [&](std::string_view low, std::string_view high) {
    const std::string_view start = text.substr(0, low.size());
    return low <= start && start <= high;
  };
  if (std::uint8_t(text[0]) < ' ' || text[0] == '\x7f') return 1;
  if (std::uint8_t(text[0]) < 0x80) return 0;
  if (between("\xc2\x80", "\xc2\x9f")) return 2;
  // NOLINTBEGIN(misc-misleading-bidirectional)
  const bool three = between("\xe2\x80\xa8", "\xe2\x80\xae") ||
                     between("\xe2\x81\xa6", "\xe2\x81\xa9") ||
                     between("\xef\xbf\xbe", "\xef\xbf\xbf");
  // NOLINTEND(misc-misleading-bidirectional)
  return three ? 3 : 0;
}

std::string spell_out(std::string_view raw, bool keep_layout) {
  const std::string valid = valid_utf8(raw);
  std::string result;
  for (std::string_view text = valid; !text.empty();) {
    if (keep_layout && text.starts_with("\r\n")) text.remove_prefix(1);
    const bool layout = keep_layout && (text[0] == '\n' || text[0] == '\t');
    const std::size_t length = layout ? 0 : unprintable(text);
    if (length == 0) result += text[0];
    for (const char c : text.substr(0, length)) result += fmt::format("\\x{:02x}", std::uint8_t(c));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

}  // namespace

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string printable(std::string_view text) {
  return spell_out(text, true);
}

std::string printable_line(std::string_view text) {
  return spell_out(text, false);
}

std::string markup_text(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      case '\'': result += "&#39;"; break;
      default: result += c;
    }
  }
  return result;
}

std::string markup_line(std::string_view text) {
  return markup_text(printable_line(text));
}

std::string csv_cell(std::string_view text) {
  // A spreadsheet that splits at semicolons starts a cell after each, whatever the quotes.
  std::string cell;
  bool at_start = true;
  for (const char c : printable_line(text)) {
    if (at_start && std::string_view("=+-@").find(c) != std::string_view::npos) cell += '\'';
    at_start = c == ';' || (at_start && (c == ' ' || c == '"'));
    cell += c;
  }
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return '"' + replaced(cell, "\"", "\"\"") + '"';
}

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("._-+/").find(char(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  return '\'' + replaced(text, "'", R"('\'')") + '\'';
}

std::string substitute(std::string_view command, std::string_view placeholder,
                       std::string_view text) {
  const std::string word = shell_word(text);
  std::string result;
  std::string quote;  // the one that is open
  for (std::size_t i = 0; i < command.size(); ++i) {
    if (command.substr(i).starts_with(placeholder)) {
      result += word == text ? word : quote + word + quote;
      i += placeholder.size() - 1;
      continue;
    }
    const char c = command[i];
    result += c;
    if (c == '\\' && quote != "'" && i + 1 < command.size()) {
      result += command[++i];
    } else if ((c == '\'' || c == '"') && (quote.empty() || quote[0] == c)) {
      quote = quote.empty() ? std::string(1, c) : "";
    }
  }
  return result;
}

std::string indented(std::string_view text, std::string_view margin) {
  while (text.ends_with('\n')) text.remove_suffix(1);
  const std::string_view bare_margin = margin.substr(0, margin.find_last_not_of(' ') + 1);
  std::string result;
  for (std::size_t start = 0; start < text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    result.append(line.empty() ? bare_margin : margin).append(line) += '\n';
    start += line.size() + 1;
  }
  return result;
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  return fmt::format("{}\n[...]\n{}", text.substr(0, bytes / 2),
                     text.substr(text.size() - bytes / 2));
}

std::string png_data_url(std::string_view png) {
  std::string digits((png.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(digits.data()),
                  reinterpret_cast<const unsigned char*>(png.data()), int(png.size()));
  return "data:image/png;base64," + digits;
}

}  // namespace pgon
