#include "api/formats/picture_reader.h"

#include <algorithm>
#include <cctype>

#include "api/formats/pictures/readers.h"
#include "api/formats/text.h"

namespace pgon {
namespace {

using namespace std::string_view_literals;
using Reader = Image (*)(std::string_view, Job&);

bool is_pnm(std::string_view bytes) {
  bytes = without_bom(bytes);
  return bytes.size() >= 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6' &&
         (bytes.size() == 2 || bytes[2] == '#' || std::isspace(std::uint8_t(bytes[2])) != 0);
}

// The format has no signature, but no text has such a second and third byte.
bool is_tga(std::string_view bytes) {
  return bytes.size() >= 3 && (bytes[1] == 0 || bytes[1] == 1) &&
         "\1\2\3\11\12\13"sv.find(bytes[2]) != std::string_view::npos &&
         (bytes[1] == 1 || (bytes[2] & 7) != 1);
}

// A header's size has zero bytes, which tells the file from a line of text that begins with BM.
bool is_bmp(std::string_view bytes) {
  return bytes.starts_with("BM") && bytes.substr(0, 18).find('\0') != std::string_view::npos;
}

// The name of a format that is known and not read, or nothing.
std::string_view foreign_format(std::string_view bytes) {
  if (bytes.starts_with("\xff\xd8\xff")) return "JPEG";
  if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return "GIF";
  if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv)) return "TIFF";
  if (bytes.starts_with("RIFF") && bytes.find("WEBP") == 8) return "WebP";
  return bytes.starts_with("P7\n") ? "PAM" : "";
}

Reader reader_for(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return read_png;
  if (is_pnm(bytes)) return read_pnm;
  if (is_bmp(bytes)) return read_bmp;
  return is_tga(bytes) ? read_tga : nullptr;
}

}  // namespace

void check_size(std::int64_t width, std::int64_t height, const Job& job) {
  if (width <= 0 || height <= 0)
    reject("the picture is {} x {}, so it has no pixels", width, height);
  job.limits().check_picture(width, height);
}

Image make_image(int width, int height, const Job& job) {
  job.reserve(std::int64_t{width} * height * std::int64_t{sizeof(Pixel)});
  return {width, height};
}

void flip_rows(Image& image) {
  for (int y = 0; y < image.height / 2; ++y) {
    std::ranges::swap_ranges(image.row(y), image.row(image.height - 1 - y));
  }
}

bool is_picture(std::string_view bytes) {
  return reader_for(bytes) != nullptr || !foreign_format(bytes).empty();
}

Image read_picture(std::string_view bytes, Job& job) {
  const Job::Timer timer(job, Stage::parse);
  if (const Reader read = reader_for(bytes)) return read(bytes, job);
  reject("{} pictures cannot be read; save it as PNG, PPM, BMP or TGA", foreign_format(bytes));
}

}  // namespace pgon
