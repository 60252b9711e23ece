#!/usr/bin/env bash
# Runs the include check, which is the argument, on small trees.
set -euo pipefail
check=$1
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
mkdir -p "$root"/{src/low,src/high,hosts/gpu}
printf 'low\nhigh\n' >"$root/src/layers.txt"
touch "$root"/{src/low/a.h,src/high/c.h,hosts/gpu/d.h}
echo '#include "low/a.h"' | tee "$root/src/low/b.h" >"$root/src/high/c.cpp"
"$check" "$root"

# refused FILE HEADER CAUSE
refused() {
  echo "#include \"$2\"" >"$root/src/$1"
  if "$check" "$root" 2>"$root/said" || ! grep -q "$3" "$root/said"; then
    echo "$1 got away with $2" >&2
    exit 1
  fi
  rm "$root/src/$1"
}
refused low/a.cpp high/c.h 'may not include'
refused low/a.cpp gpu/d.h 'may not include'
refused low/a.cpp low/b.h loop
refused low/a_more.cpp low/b.h loop
