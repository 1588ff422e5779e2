#include "api/formats/reply_text.h"

#include <algorithm>

#include "engine/core/in_order.h"

namespace pgon {

constinit const ReplyText::Digits ReplyText::kSmallNumbers = [] {
  Digits table{};
  for (int number = 0; number < int(table.size()); ++number) {
    char* digit = table[number].data();
    for (int unit = 1000; unit > 0; unit /= 10) {
      if (number >= unit || unit == 1) *digit++ = char('0' + number / unit % 10);
    }
  }
  return table;
}();

std::string write_in_parts(int parts, Job& job, const std::function<void(int, ReplyText&)>& write) {
  std::string whole;
  make_in_order(
      job, parts,
      [&](int part) {
        const Job::Timer timer(job, Stage::encode);
        ReplyText out;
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
