#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

// How text that others wrote stays text.

namespace pgon {

std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// Valid UTF-8 in which anything that could steer a terminal or break XML is spelt out, as `\x1b`.
// Line breaks and tabs stay.
std::string printable(std::string_view text);
// The same, with those spelt out too.
std::string printable_line(std::string_view text);

// For HTML and XML, in content and in attributes.
std::string markup_text(std::string_view text);
// A cell that no spreadsheet takes for a formula.
std::string csv_cell(std::string_view text);
// One word for the shell, quoted only if it has to be.
std::string shell_word(std::string_view text);

// Each line after `margin`, ending in a line break.
std::string indented(std::string_view text, std::string_view margin);
// At most about `bytes`, keeping the start and the end.
std::string shortened(std::string_view text, std::size_t bytes);

std::string png_data_url(std::string_view png);

// A whole number without its ".0".
nlohmann::ordered_json json_number(double value);
// One line of ASCII and a line break.
std::string json_document(const nlohmann::ordered_json& document);

}  // namespace pgon
