#!/usr/bin/env bash
# fuzz.sh BUILD SECONDS TARGET: fuzzes one target, then prints its runs, coverage and times.
# The corpus is kept in the build folder. Add each finding, once fixed, to seeds/TARGET.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
build=$1 seconds=$2 target=$3
work=$build/fuzz/$target
mkdir -p "$work/corpus"
TIMEFORMAT="$target: %0R s of wall time, %0U + %0S s of CPU"
time PGON_FUZZ_TARGET=$target "$build/pgon_fuzz" -max_total_time="$seconds" -max_len=2048 \
  -timeout=60 -malloc_limit_mb=256 -artifact_prefix="$work/" \
  "$work/corpus" "$here/seeds/$target" "$here/../../examples" 2>"$work/log" ||
  { grep -v '^#[0-9]*\s*\(NEW\|REDUCE\|pulse\)' "$work/log" | tail -n 50; exit 1; }
grep DONE "$work/log"
