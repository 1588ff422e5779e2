#include "api/operations/picture.h"

#include "engine/render/palette.h"
#include "engine/render/render.h"

namespace pgon {

std::string draw_picture(const DisplayList& list, PictureStyle style, Job& job) {
  style.alpha = list.background.a < 1;
  std::optional<Palette> palette;
  if (style.format == PictureFormat::png && !style.alpha) palette = find_palette(list);
  if (palette) style.palette = palette->colors;
  const std::unique_ptr<PictureWriter> writer = make_picture_writer(style, job);
  if (palette) {
    render_labels(list, palette->labels(), *writer, job);
  } else {
    render(list, *writer, job);
  }
  return writer->finish();
}

}  // namespace pgon
