#include "api/formats/deflate.h"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>

#include "engine/core/error.h"

namespace pgon {

Deflater::Deflater() : stream_(std::make_unique_for_overwrite<isal_zstream>()) {}

Deflater::~Deflater() = default;

DeflatePiece Deflater::compress(std::span<const std::uint8_t> input, bool last) {
  // Level 1 makes Huffman codes for its input, which takes longer than a small picture's pixels.
  constexpr std::size_t kSmall = 16 << 10;
  isal_zstream& stream = *stream_;
  isal_deflate_init(&stream);
  if (input.size() > kSmall) {
    tables_.resize(ISAL_DEF_LVL1_DEFAULT);
    stream.level = 1;
    stream.level_buf = tables_.data();
    stream.level_buf_size = std::uint32_t(tables_.size());
  }
  output_.resize(2 * input.size() + 1024);  // no code is longer than 15 bits
  // Without a history ISA-L hashes a stray pointer, and equal inputs now and then give different
  // bytes. So the first byte goes ahead in a stored block, as the history of the rest.
  const std::array<std::uint8_t, 6> stored{0, 1, 0, 0xfe, 0xff, input[0]};
  std::ranges::copy(stored, output_.begin());
  auto* const first = const_cast<std::uint8_t*>(input.data());
  isal_deflate_set_dict(&stream, first, 1);
  stream.next_in = first + 1;
  stream.avail_in = std::uint32_t(input.size() - 1);
  stream.next_out = output_.data() + stored.size();
  stream.avail_out = std::uint32_t(output_.size() - stored.size());
  stream.end_of_stream = last ? 1 : 0;
  stream.flush = last ? NO_FLUSH : FULL_FLUSH;
  if (const int status = isal_deflate(&stream); status != COMP_OK || stream.avail_out == 0) {
    fail(Fault::internal, "compression failed with status {}", status);
  }
  return {
      {output_.data(), stream.next_out}, input.size(), isal_adler32(1, input.data(), input.size())};
}

}  // namespace pgon
