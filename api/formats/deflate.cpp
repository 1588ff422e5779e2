#include "api/formats/deflate.h"

#include <isa-l/igzip_lib.h>

#include "engine/core/error.h"

namespace pgon {

Deflater::Deflater() : stream_(std::make_unique_for_overwrite<isal_zstream>()) {}

Deflater::~Deflater() = default;

DeflatePiece Deflater::compress(std::span<const std::uint8_t> input, bool last) {
  // Level 1 makes Huffman codes for its input, which takes longer than a small picture's pixels.
  constexpr std::size_t kSmall = 16 << 10;
  isal_zstream& stream = *stream_;
  isal_deflate_stateless_init(&stream);
  if (input.size() > kSmall) {
    tables_.resize(ISAL_DEF_LVL1_DEFAULT);
    stream.level = 1;
    stream.level_buf = tables_.data();
    stream.level_buf_size = std::uint32_t(tables_.size());
  }
  // Input that does not shrink is stored, at 5 bytes for each 64 KiB.
  output_.resize(input.size() + input.size() / 1024 + 1024);
  stream.next_in = const_cast<std::uint8_t*>(input.data());
  stream.avail_in = std::uint32_t(input.size());
  stream.next_out = output_.data();
  stream.avail_out = std::uint32_t(output_.size());
  stream.end_of_stream = last ? 1 : 0;
  stream.flush = last ? NO_FLUSH : FULL_FLUSH;
  if (const int status = isal_deflate_stateless(&stream); status != COMP_OK) {
    fail(Fault::internal, "compression failed with status {}", status);
  }
  return {
      {output_.data(), stream.next_out}, input.size(), isal_adler32(1, input.data(), input.size())};
}

}  // namespace pgon
