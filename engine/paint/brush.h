#pragma once

#include <memory>

#include "engine/paint/painter.h"
#include "engine/scan/scanner.h"

namespace pgon {

// A painter, and the scanner that feeds it. One serves one thread.
struct Brush {
  Brush(const DisplayList& list, std::unique_ptr<Painter> own, const Job& job)
      : painter(std::move(own)), scanner(list, painter->channels(), *painter, job) {}

  std::unique_ptr<Painter> painter;
  Scanner scanner;
};

}  // namespace pgon
