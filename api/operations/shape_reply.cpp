#include "api/operations/shape_reply.h"

#include "api/formats/json_text.h"
#include "api/formats/text.h"

namespace pgon {

void open_shape(ReplyText& out, std::uint32_t index, std::span<const std::string_view> names,
                std::int64_t pixels) {
  std::string name;
  if (!names.empty() && !names[index].empty())
    append_json_string(name = R"(,"name":)", names[index]);
  out.expect(name.size() + 4 * ReplyText::kNumber)
      << (index > 0 ? "," : "") << R"({"index":)" << index << name << R"(,"pixels":)" << pixels
      << ",";
}

}  // namespace pgon
