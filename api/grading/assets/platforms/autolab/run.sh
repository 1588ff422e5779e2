#!/bin/sh
# The hand-in is whichever file Autolab put beside its own.
set -e
submission=pgon-autograder/submission
mkdir -p "$submission"
for file in ./*; do
  case $file in
    ./Makefile | ./autograde-Makefile | ./autograde.tar | ./pgon-autograder | ./settings.json) ;;
    *.tar | *.tgz | *.tar.*) tar -xf "$file" --no-same-owner -C "$submission" || true ;;
    *.zip) unzip -qo "$file" -d "$submission" </dev/null || true ;;
    *) cp -RP "$file" "$submission" ;;
  esac
done
chmod go-rwx . autograde.tar
exec sh pgon-autograder/grade.sh "$submission" --report autolab
