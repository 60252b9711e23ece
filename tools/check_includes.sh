#!/usr/bin/env bash
# Fails if an include in ROOT/src points up src/layers.txt or out of src/, or is part of a circle.
# A header and its source count as one. ROOT is by default this checkout.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}/src"

# Prints "FILE HEADER" for each include of one of the project's private headers.
includes() {
  grep -rE --include='*.h' --include='*.cpp' '^#include "[^"]*/' . |
    sed -E 's|^\./([^:]*):#include "([^"]*)".*|\1 \2|' | grep -v ' reprise/'
}

includes | awk '
  NR == FNR { place[$1] = NR; next }
  {
    split($1, from, "/")
    split($2, to, "/")
    if (!(from[1] in place) || to[1] == ".." || place[from[1]] < (to[1] in place ? place[to[1]] : 0) ||
        (!(to[1] in place) && system("test -e ../hosts/" $2 " -o -e ../tools/" $2) == 0)) {
      print "src/" $1 " may not include " $2
      failed = 1
    }
  }
  END { exit failed }' layers.txt - >&2

# A class's further source files, such as runtime_threads.cpp, count as runtime.h too.
includes | while read -r file header; do
  unit=${file%.*}
  [[ -e $unit.h || ! -e ${unit%_*}.h ]] || unit=${unit%_*}
  echo "$unit ${header%.h}"
done | tsort >/dev/null
