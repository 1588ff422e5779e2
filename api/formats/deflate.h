#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/core/buffer.h"

struct isal_zstream;  // NOLINT(readability-identifier-naming): ISA-L's

namespace pgon {

// A part of a deflate stream that ends on a byte and refers to nothing before it, so parts can be
// made on different threads and joined.
struct DeflatePiece {
  Buffer<std::uint8_t> bytes;
  std::size_t input_size;
  std::uint32_t input_adler;
};

// One serves one thread.
class Deflater {
 public:
  Deflater();
  ~Deflater();

  // `input` has at least two bytes.
  DeflatePiece compress(std::span<const std::uint8_t> input, bool last);

 private:
  std::unique_ptr<isal_zstream> stream_;
  Buffer<std::uint8_t> tables_;
  Buffer<std::uint8_t> output_;
};

}  // namespace pgon
