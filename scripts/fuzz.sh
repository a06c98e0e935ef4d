#!/bin/sh
# Runs each fuzz target whose name matches $2 for the time $1. Go can fuzz only one at once.
set -u
failed=
for file in $(git grep --untracked -l '^func Fuzz' -- '*_test.go'); do
	for target in $(sed -n 's/^func \(Fuzz[A-Za-z]*\).*/\1/p' "$file" | grep -e "${2:-.}"); do
		echo "$target"
		go test -tags sqlite_fts5 -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 200x "./$(dirname "$file")" || failed="$failed $target"
	done
done
[ -z "$failed" ] || { echo "failed:$failed"; exit 1; }
