#include <fmt/core.h>

#include <algorithm>

#include "api/formats/band_encoder.h"
#include "api/formats/row_bytes.h"

namespace pgon {
namespace {

// Binary PPM, which has no alpha.
class PpmWriter final : public BandEncoder {
 public:
  using BandEncoder::BandEncoder;

 private:
  std::size_t row_size() const { return std::size_t(width()) * 3; }

  void start(int /*bands*/, int slots) override {
    file_ = fmt::format("P6\n{} {}\n255\n", width(), height());
    header_size_ = file_.size();
    job().reserve(std::int64_t(row_size() * height()));
    file_.resize(header_size_ + row_size() * height());
    packed_.resize(slots);
  }

  void encode(const Row& row, int slot) override {
    Buffer<std::uint8_t>& packed = packed_[slot];
    packed.resize(row_size() + kRowSlack);
    pack_row(row.pixels, nullptr, 3, packed.data());
    for (int y = row.y; y < row.y + style().scale; ++y) {
      std::copy_n(reinterpret_cast<const char*>(packed.data()), row_size(),
                  file_.data() + header_size_ + y * row_size());
    }
  }

  std::string assemble() override { return std::move(file_); }

  std::string file_;
  std::size_t header_size_ = 0;
  std::vector<Buffer<std::uint8_t>> packed_;
};

}  // namespace

std::unique_ptr<PictureWriter> make_ppm_writer(const PictureStyle& style, Job& job) {
  return std::make_unique<PpmWriter>(style, job);
}

}  // namespace pgon
