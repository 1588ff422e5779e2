#!/usr/bin/env bash
# Draws the first two tables of docs/benchmarks.md as a chart: docs/chart.sh > docs/images/speed.svg
set -euo pipefail
awk -F ' *[|] *' '
  /^#/ { panel = /^## Fill$/ ? 1 : /^## Scene text to PNG$/ ? 2 : 0 }
  panel && $2 !~ /mean/ {
    for (cell = 3; cell < NF; ++cell) if ($cell ~ /^[0-9.]+×/) {
      row = ++rows[panel]
      name[panel, row] = $2
      ratio[panel, row] = $cell + 0
      if ($cell + 0 > most[panel]) most[panel] = $cell + 0
    }
  }
  function text(x, y, words, more) { printf "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y, more, words }
  function draw(panel, left, title,    row, y, unit) {
    unit = 250 / most[panel]
    text(left, 28, title, "font-weight=\"bold\"")
    for (row = 1; row <= rows[panel]; ++row) {
      y = 18 + 26 * row
      text(left + 52, y + 14, name[panel, row], "text-anchor=\"end\"")
      printf "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"18\" fill=\"#2f6fde\"/>\n",
        left + 60, y, unit * ratio[panel, row]
      text(left + 66 + unit * ratio[panel, row], y + 14, ratio[panel, row] "×")
    }
    printf "<path d=\"M%d 40V%d\" stroke=\"#222\" stroke-dasharray=\"3 3\"/>\n", left + 60 + unit, y + 26
    text(left + 56 + unit, y + 42, "1× is the fastest peer")
  }
  END {
    print "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"800\" height=\"260\" font-family=\"sans-serif\" font-size=\"14\" fill=\"#222\">"
    print "<rect width=\"800\" height=\"260\" fill=\"#fff\"/>"
    draw(1, 16, "Fill: times as fast, on one thread")
    draw(2, 416, "Scene text to PNG: times as fast")
    print "</svg>"
  }' "$(dirname "$0")/benchmarks.md"
