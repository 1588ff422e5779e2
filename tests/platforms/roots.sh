# shellcheck shell=bash
# Bare Debian systems for checks that must not lean on this machine's packages. Source this file.
# It needs root and debootstrap. Each release is downloaded once and kept in $PGON_ROOTS.

roots=${PGON_ROOTS:-${XDG_CACHE_HOME:-$HOME/.cache}/pgon/roots}

# bare_root SUITE: prints the folder of the untouched system, such as bookworm or trixie.
bare_root() (
  mkdir -p "$roots"
  exec 9>"$roots/$1.lock"
  flock 9
  if [[ ! -d $roots/$1 ]]; then
    rm -rf --one-file-system "$roots/$1.draft"
    unshare --mount debootstrap --variant=minbase "$1" "$roots/$1.draft" >"$roots/$1.log" 2>&1 ||
      { tail "$roots/$1.log" >&2; exit 1; }
    rm -f "$roots/$1.draft"/var/cache/apt/archives/*.deb
    mv "$roots/$1.draft" "$roots/$1"
  fi
  echo "$roots/$1"
)

# copy_root SUITE FOLDER: makes FOLDER a system of its own, to change and then delete. It finds
# hosts and trusts certificates as this machine does.
copy_root() {
  local source
  source=$(bare_root "$1") && cp -a "$source" "$2" && cp /etc/hosts /etc/resolv.conf "$2/etc/" &&
    cp /etc/ssl/certs/ca-certificates.crt "$2/etc/outer-certificates.crt"
}

# add_ccache FOLDER: lets builds in /src of that system use a cache that is mounted at /ccache.
add_ccache() {
  in_root "$1" sh -c 'apt-get update -qq && apt-get install -y -qq ccache' >/dev/null
  printf '%s\n' cache_dir=/ccache base_dir=/src hash_dir=false max_size=0 >"$1/etc/ccache.conf"
}

# in_root FOLDER [--read-only] [--bind OUTSIDE INSIDE]... COMMAND...: runs a command there as root,
# with a clean environment. Its mounts and any processes that it leaves behind end with it.
in_root() {
  # shellcheck disable=SC2016
  unshare --mount --pid --fork --kill-child bash -ec '
    root=$1; shift
    mkdir -p "$root/proc" "$root/dev"
    if [[ $1 == --read-only ]]; then mount --bind -o ro "$root" "$root"; shift; fi
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    while [[ $1 == --bind ]]; do mkdir -p "$root$3"; mount --bind "$2" "$root$3"; shift 3; done
    exec env -i HOME=/root LANG=C.UTF-8 PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
      DEBIAN_FRONTEND=noninteractive NODE_EXTRA_CA_CERTS=/etc/outer-certificates.crt \
      chroot "$root" "$@"' in_root "$@"
}
