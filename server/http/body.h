#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/operations/operation.h"
#include "server/http/message.h"

namespace pgon {

// The request's body, decompressed, with kInputPadding to spare. `host` accounts for it as it
// arrives, so a client cannot hold memory by only promising to send.
std::string read_body(const HttpRequest& request, const Limits& limits, JobHost& host);

bool is_multipart(std::string_view content_type);

// The parts of a multipart/form-data body (RFC 7578), each with its field's name as its role.
std::vector<Input> split_multipart(std::string_view body, std::string_view content_type);

}  // namespace pgon
