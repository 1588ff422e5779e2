#include "api/operations/shape_reply.h"

#include <atomic>
#include <vector>

#include "api/formats/text.h"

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
  std::vector<std::string> texts(parts);
  std::atomic<std::int64_t> size = 0;
  job.parallel_for(parts, [&](int part, int /*slot*/) {
    const Job::Timer timer(job, Stage::encode);
    JsonText out;
    write(part, out);
    job.limits().check_reply(size += std::int64_t(out.size()));
    job.reserve(3 * std::int64_t(out.size()));
    texts[part] = std::move(out).take();
  });
  if (parts == 1) return std::move(texts[0]);
  const Job::Timer timer(job, Stage::encode);
  std::string whole;
  whole.reserve(size);
  for (const std::string& text : texts) whole += text;
  return whole;
}

}  // namespace pgon
