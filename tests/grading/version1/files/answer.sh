# shellcheck shell=sh
# Each line of a submission's answers.txt is the name of a case and a line of its plot list.
name=${1%.*}
sed -n "s/^$name //p" built.txt > "$name.plots"
