#!/bin/sh
set -e
cd /grade
mkdir -p student results
chmod go-rwx ./*
exec sh tests/grade.sh student --report prairielearn=results/results.json
