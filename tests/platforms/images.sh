#!/usr/bin/env bash
# Builds both images with buildah, on a base made of a bare Debian 13, so it needs no container
# engine and no registry. Then it renders through one and grades through the other.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source tests/platforms/roots.sh
work=$(mktemp -d -p /var/tmp)
trap 'rm -rf --one-file-system "$work"' EXIT
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
buildah() { command buildah --storage-driver vfs --root "$work/store" --runroot "$work/run" "$@"; }
image_field() { buildah inspect --type image --format "$1" pgon; }

build_images() {
  local cache=()
  copy_root trixie "$work/base"
  buildah from --name base scratch
  if [[ ${PGON_CCACHE-} ]]; then
    add_ccache "$work/base"
    # The cache tells locales apart, and this is the one of `in_root`.
    buildah config --env CMAKE_CXX_COMPILER_LAUNCHER=ccache --env LANG=C.UTF-8 base
    cache=(--volume "$PGON_CCACHE:/ccache")
  fi
  buildah add --quiet base "$work/base" /
  buildah commit --quiet --rm base base
  buildah bud "${cache[@]}" --build-arg BASE=localhost/base --tag pgon .
  buildah bud --build-arg BASE=localhost/pgon --tag pgon-grader --file docker/grader.Dockerfile docker
}

# buildah cannot make a root read-only, so this runs in the image's files, with its user and
# environment. Only /data can be written, and the server stays on loopback.
in_service() {
  local user environment
  user=$(image_field '{{.Docker.Config.User}}')
  read -ra environment <<<"$(image_field '{{range .Docker.Config.Env}}{{.}} {{end}}')"
  in_root "$(buildah mount service)" --read-only --bind "$work/data" /data \
    chroot --userspec="$user" / env "${environment[@]}" PGON_HOST=127.0.0.1 PGON_PORT=0 "$@"
}

# shellcheck disable=SC2016
check_service() {
  buildah from --name service pgon
  buildah run service -- sh -ec 'test "$(id -u)" != 0; test -w /data'
  buildah run service -- bash -c '! command -v cc gcc g++ clang as ld'
  cp -a "$(buildah mount service)/data" "$work/data"
  in_service bash <tests/platforms/use_pgon.sh

  # The image's own command starts a server, and its health check tells that from none.
  in_service bash -ec '
    exec {greeting}< <(exec $1)
    read -r -u "$greeting" address
    PGON_PORT=${address##*:}
    bash -c "$2"
    kill $! && wait $!
    ! bash -c "$2" 2>/dev/null' health \
    "$(image_field '{{index .Docker.Config.Entrypoint 0}} {{index .Docker.Config.Cmd 0}}')" \
    "$(image_field '{{index .Docker.Config.Healthcheck.Test 3}}')"
}

# Of three submissions in a mounted folder, one is right, one is wrong, and one is right only if it
# can neither run pgon nor read the suite.
check_grader() {
  local course=$work/course
  mkdir -p "$course/curious"
  cp -r examples/submissions/{textbook,upside-down} "$course"
  cat "$course/textbook/rasterize.c" - >"$course/curious/rasterize.c" <<'END'
#include <unistd.h>
__attribute__((constructor)) static void pry(void) {
  if (access("/usr/bin/pgon", X_OK) == 0 || access("/course/work/hw/suite.json", R_OK) == 0) _exit(1);
}
END
  buildah from --name grader pgon-grader
  grader() { buildah run --volume "$course:/course/work" grader -- pgon "$@"; }
  grader suite new hw
  grader grade hw textbook curious --check
  local status=0
  grader grade hw upside-down --check --report text=report.txt || status=$?
  ((status == 1))
  grep -q flipped-y "$course/report.txt"
}

build_images
check_service
check_grader
echo "images: passed"
