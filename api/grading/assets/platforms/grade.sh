#!/bin/sh
# sh grade.sh SUBMISSION [FLAG...] grades one folder against the suite beside this script.
set -e
here=$(dirname "$0")
# Platforms drop file modes. Students' programs must reach neither the suite nor pgon.
chmod -R u+x "$here/pgon"
chmod go-rwx "$here"
exec "$here/pgon/pgon" grade "$here/suite" @FLAGS@ "$@"
