#!/usr/bin/env bash
# Makes gallery.md and gallery/ from the scenes in examples/. `./run gallery` calls it.
# Usage, from the folder that has examples/ and with pgon on PATH: gallery.sh FOLDER
set -euo pipefail
out=$1
rm -rf "$out/gallery"
mkdir -p "$out/gallery"
exec >"$out/gallery.md"

section() { printf '\n## %s\n' "$1"; }

# show PICTURE CAPTION OPERATION SCENE [FLAG...]
show() {
  local picture=$1 caption=$2 operation=$3 scene=examples/$4
  shift 4
  pgon "$operation" "$scene" "$@" -o "$out/gallery/$picture"
  cat <<END

$caption ([$scene](../$scene))

![${picture%.*}](gallery/$picture)

\`\`\`sh
pgon $operation $scene ${*:+$* }-o $picture
\`\`\`
END
}

cat <<'END'
# Gallery

Each picture is made by the command under it. `./run gallery` makes this page again from
`examples/`; its captions are in `docs/gallery.sh`.
END

section "Polygons"
show assignment.png "The classic assignment: a big point on each covered sample." \
  render assignment.pgon --view dots
show hexagon.svg "The edge table and the active edges of a concave polygon." \
  trace hexagon.pgon --format svg
show fill-rules.png "One star under the even-odd rule and under the nonzero rule." \
  render fill-rules.json --scale 2
show edge-table.png "A vertex-edge table in no order: two loops and a loose edge." \
  render edge-table.json --view dots
show groups.png "Groups within groups, each with its own transform." render groups.json

section "Lines and curves"
show lines.png "Lines and a circle take the samples nearest to them." render lines.json --view dots
show ellipses.png "A true circle, one of 7 segments, and rotated ellipses." \
  render ellipses.json --scale 2
show antialias.png "The same with 8 × 8 samples in each pixel." \
  render ellipses.json --scale 2 --antialias 8
show splines.png "Bézier (red), B-spline (green) and Catmull-Rom (blue) curves, and a closed one." \
  render splines.json

section "Patterns and seed fills"
show patterns.png "Patterns tile the canvas, and a 0 leaves the pixel untouched." \
  render patterns.json --scale 4
show seed-fills.png "A fill with 4 neighbours stays inside a diagonal boundary; one with 8 leaks." \
  render seed-fills.json --view dots

section "Depth"
show layers.png "Translucent triangles, blended by depth in each pixel." render layers.pgon --scale 2
show layers-ids.png "Which of them is in front." render layers.pgon --scale 2 --view ids
show layers-depth.png "How near it is." render layers.pgon --scale 2 --view depth
show cycle.png "The depth sort splits planks that overlap in a cycle, and what pierces a wall." \
  render cycle.json

section "3D"
show knot.png "An OBJ file, framed and lit with no option but the size." \
  render knot.obj --width 480 --height 360
show knot-gouraud.png "The same with Gouraud shading and antialiasing." \
  render knot.obj --width 480 --height 360 --shading gouraud --antialias 3
show still-life.png "Revolved, extruded and subdivided shapes under three lights." \
  render still-life.json
show subdivision.png "An octahedron, and three levels of Loop subdivision." render subdivision.json
show patch.png "A Bézier patch, with its triangles outlined." render patch.json
show near-plane.png "The near plane cuts a corner off the colour cube." render near-plane.json
