#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "api/formats/descriptor.h"
#include "engine/core/limits.h"

// Whole files. What fails throws an Error that names the file.

namespace pgon {

// Spare capacity in an input's bytes that lets JSON be parsed in place rather than from a copy.
inline constexpr std::size_t kInputPadding = 64;

// Throws "cannot VERB: " and the text of errno.
[[noreturn]] void fail_system(std::string_view verb, const std::string& name);

// Reads to the end, leaving room to parse JSON in place. `limits.body` bounds the size.
std::string read_all(const Descriptor& file, const std::string& name, const Limits& limits = {});
std::string read_file(const std::string& path, const Limits& limits = {});

void write_all(int fd, std::string_view bytes, const std::string& name);

enum class Durable : bool { no, yes };

// Starts the name of a file that `replace_file` is writing, or was when its process died.
inline constexpr std::string_view kDraftPrefix = ".pgon-";

// Puts a regular file at `path` in one step, so that it is never half written. A durable one is on
// disk before this returns.
void replace_file(const std::string& path, mode_t mode, std::string_view bytes, Durable durable);

// Returns once the names in the folder are on disk.
void sync_folder(const std::string& path);

}  // namespace pgon
