#include "api/operations/shape_reply.h"

#include <algorithm>

#include "api/formats/text.h"
#include "engine/core/in_order.h"

namespace pgon {

void open_shape(JsonText& out, std::uint32_t index, std::span<const std::string_view> names,
                std::int64_t pixels) {
  std::string name;
  if (!names.empty() && !names[index].empty())
    append_json_string(name = R"(,"name":)", names[index]);
  out.expect(name.size() + 4 * JsonText::kNumber)
      << (index > 0 ? "," : "") << R"({"index":)" << index << name << R"(,"pixels":)" << pixels
      << ",";
}

std::string write_in_parts(int parts, Job& job, const std::function<void(int, JsonText&)>& write) {
  std::string whole;
  make_in_order(
      job, parts,
      [&](int part) {
        const Job::Timer timer(job, Stage::encode);
        JsonText out;
        write(part, out);
        return std::move(out).take();
      },
      [&](int part, std::string&& text) {
        const Job::Timer timer(job, Stage::encode);
        const auto size = std::int64_t(whole.size() + text.size());
        job.limits().check_reply(size);
        job.reserve(2 * std::ssize(text));
        if (parts == 1) return whole.swap(text);
        // Room that stays unwritten takes no memory.
        const std::int64_t likely = std::min(2 * size * parts / (part + 1), job.limits().reply);
        if (size > std::int64_t(whole.capacity())) whole.reserve(likely);
        whole += text;
      });
  return whole;
}

}  // namespace pgon
