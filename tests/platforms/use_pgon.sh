#!/usr/bin/env bash
# A first use of the pgon on PATH: it serves, renders and writes a suite. This needs nothing but
# bash and coreutils, so it runs in a bare system or an image.
set -euo pipefail
work=$(mktemp -d -p "${PGON_DATA:-/tmp}")
cd "$work"

printf '3 1 0 0\n1 1\n1 5\n5 1\n' >triangle.pgon
pgon spans triangle.pgon | grep -qF '[[1,1,5],[2,1,4],[3,1,3],[4,1,2]]'
pgon render triangle.pgon -o command.png
head -c 4 command.png | grep -qa PNG

exec {greeting}< <(exec pgon serve --host 127.0.0.1 --port 0 --data data --log-level warning)
server=$!
trap 'kill $server' EXIT
read -r -u "$greeting" address

# ask METHOD PATH [FILE]: prints the body of a 200 reply.
ask() {
  local line body=${3:-/dev/null}
  printf '%s %s HTTP/1.0\r\nContent-Length: %d\r\n\r\n' "$1" "$2" "$(wc -c <"$body")" >&0
  cat "$body" >&0
  read -r line && [[ $line == 'HTTP/1.1 200'* ]] || return
  while read -r line && [[ $line != $'\r' ]]; do :; done
  cat
} <>"/dev/tcp/127.0.0.1/${address##*:}"

ask POST /v1/render triangle.pgon | cmp - command.png
ask GET / | grep -ci '<html' >/dev/null
ask GET /openapi.json | grep -c '"/v1/diff"' >/dev/null

pgon suite new hw >/dev/null
pgon suite check hw >/dev/null
test -s hw/starter/rasterize.c
echo "$(pgon --version) at $(command -v pgon) serves, renders and writes a suite"
