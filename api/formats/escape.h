#pragma once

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
std::string markup_line(std::string_view text);
// A cell that no spreadsheet takes for a formula.
std::string csv_cell(std::string_view text);
// One word for the shell, quoted only if it has to be.
std::string shell_word(std::string_view text);
// `command` with each `placeholder` replaced by `text`, which stays one literal word for the shell
// whether or not the placeholder is between quotes.
std::string substitute(std::string_view command, std::string_view placeholder,
                       std::string_view text);

// Each line after `margin`, ending in a line break.
std::string indented(std::string_view text, std::string_view margin);
// At most about `bytes`, keeping the start and the end.
std::string shortened(std::string_view text, std::size_t bytes);

std::string png_data_url(std::string_view png);

}  // namespace pgon
