#!/usr/bin/env bash
# autograders.sh PGON: runs each packed autograder as its platform would, in a bare Debian 13 that
# has a compiler and none of pgon's own libraries.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/platforms/roots.sh
source "$here/roots.sh"
pgon=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
cd "$work"
system=$work/system
failures=0

"$pgon" suite new hw >/dev/null
sed -i 's/"timeout": 3/"timeout": 0.5/' hw/suite.json
"$pgon" suite pack hw --for gradescope -o gradescope.zip
"$pgon" suite pack hw --for prairielearn -o prairielearn
"$pgon" suite pack hw --for autolab -o autolab
"$pgon" suite pack hw --for autolab --no-sandbox -o autolab-unconfined

textbook=$here/../../examples/submissions/textbook/rasterize.c
cp "$textbook" right.c
echo 'not C' >broken.c
sed 's/^void myEnd(void) {/&\n  alarm(2);\n  for (;;) continue;/; 1i #include <unistd.h>' "$textbook" >endless.c
# It is right only if it can open neither the suite nor pgon.
cat "$textbook" - >curious.c <<'END'
#include <stdio.h>
__attribute__((constructor)) static void pry(void) {
  const char *packs[] = {"/autograder/source", "/grade/tests", "/home/autograde/job/pgon-autograder"};
  for (int i = 0; i < 6; ++i) {
    char path[200];
    sprintf(path, "%s/%s", packs[i / 2], i % 2 ? "suite/cases/star.pgon" : "pgon/lib/pgon");
    if (fopen(path, "r")) exit(1);
  }
}
END

copy_root trixie "$system"
unzip -q gradescope.zip setup.sh -d "$system/root"
in_root "$system" sh /root/setup.sh >setup.log 2>&1 || { tail setup.log; exit 1; }
in_root "$system" useradd -m autograde
cc -o "$system/usr/local/bin/without_landlock" "$here/../grading/programs/without_landlock.c"
if find "$system" -name '*.so*' | grep -E 'httplib|isal|simdjson|libpng|libfmt'; then
  echo "the system is not bare" >&2
  exit 1
fi

# Each of these takes a source file and a wrapper, and prints the score out of 26. The copies lose
# their modes, as on the platforms.
gradescope() {
  mkdir -p "$system"/autograder/{submission,results}
  unzip -q gradescope.zip -d "$system/autograder/source"
  chmod -R a=rX,u+w "$system/autograder/source"
  find "$system/autograder/source" -type f -exec chmod 644 {} +
  install "$system"/autograder/{source/,}run_autograder
  cp "$1" "$system/autograder/submission/rasterize.c"
  in_root "$system" "$2" /autograder/run_autograder >/dev/null
  jq 'select(.tests | length == 26) | .score' "$system/autograder/results/results.json"
}

prairielearn() {
  local entrypoint
  entrypoint=$(jq -r .externalGradingOptions.entrypoint prairielearn/info.json)
  mkdir -p "$system/grade/student"
  cp -r --no-preserve=mode prairielearn/tests "$system/grade"
  chmod +x "$system$entrypoint"
  cp "$1" "$system/grade/student/rasterize.c"
  in_root "$system" "$2" "$entrypoint" >/dev/null
  jq --arg file "$1" 'select(.gradable == ($file != "broken.c")) | .score * 26' \
    "$system/grade/results/results.json"
}

autolab() {
  local job=/home/autograde/job pack=autolab
  [[ $2 == env ]] || pack=autolab-unconfined
  install -D -m 644 "$pack/autograde-Makefile" "$system$job/Makefile"
  cp "$pack/autograde.tar" "$system$job"
  cp "$1" "$system$job/rasterize.c"
  in_root "$system" chown -R autograde: "$job"
  in_root "$system" "$2" setpriv --reuid autograde --regid autograde --clear-groups \
    prlimit --nproc=100 sh -c "cd $job && make" 2>&1 | tail -n 1 | jq .scores.Correctness
}

check() {
  local score
  rm -rf "$system"/{autograder,grade,home/autograde/job}
  score=$("$1" "$2.c" "$3") || true
  if [[ $score == "$4" ]]; then
    echo "ok    $1, $2, $3: $score"
  else
    echo "FAIL  $1, $2, $3: '$score', not $4"
    failures=$((failures + 1))
  fi
}

for platform in gradescope prairielearn autolab; do
  for wrapper in env without_landlock; do
    check $platform right $wrapper 26
    check $platform broken $wrapper 0
  done
  check $platform endless env 0
  check $platform curious env 26
done
check gradescope curious without_landlock 26
check prairielearn curious without_landlock 26
# Nothing protects here, which shows that the curious submission does find what is readable.
check autolab curious without_landlock 0
((failures == 0))
