#!/usr/bin/env bash
# installs.sh SUITE: on a bare Debian, a clone of the last commit builds and passes its tests. Then
# pgon works without the clone, whether installed from it, from its .deb or from its tarball.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source tests/platforms/roots.sh
suite=$1
work=$(mktemp -d -p /var/tmp)
trap 'rm -rf --one-file-system "$work"' EXIT

# use_after ROOT SCRIPT: runs a script that may take from /packages, and then uses pgon.
use_after() {
  in_root "$1" --bind "$work/packages" /packages sh -ec "$2"
  in_root "$1" bash <tests/platforms/use_pgon.sh
  rm -rf --one-file-system "$1"
}

copy_root "$suite" "$work/clone"
git clone --quiet "file://$PWD" "$work/clone/src"
build=(in_root "$work/clone")
if [[ ${PGON_CCACHE-} ]]; then
  add_ccache "$work/clone"
  build+=(--bind "$PGON_CCACHE" /ccache env CMAKE_CXX_COMPILER_LAUNCHER=ccache)
fi
# In this order, each command has only the packages that it installs itself or that `build` does.
"${build[@]}" sh -ec 'cd /src; ./run build; ./run package'
# A failing test still leaves the installs worth trying.
status=0
"${build[@]}" /src/run test || status=$?
mv "$work/clone/src/build/packages" "$work/packages"
use_after "$work/clone" 'cmake --install /src/build >/dev/null; rm -r /src'

copy_root "$suite" "$work/deb"
use_after "$work/deb" \
  'apt-get update -qq; apt-get install -y -qq --no-install-recommends /packages/*.deb >/dev/null'

# The tarball is for other systems, so it goes to the other release.
copy_root "$([[ $suite == trixie ]] && echo bookworm || echo trixie)" "$work/tarball"
use_after "$work/tarball" 'tar -xf /packages/*.tar.gz -C /opt; ln -s /opt/pgon-*/pgon /usr/local/bin'
((status == 0)) || { echo "installs: tests failed on $suite" >&2; exit 1; }
echo "installs: $suite passed"
