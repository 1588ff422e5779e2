#!/bin/sh
set -e
set -- @PACKAGES@
if [ $# -gt 0 ] && ! dpkg -s "$@" >/dev/null 2>&1; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
fi
