#!/usr/bin/env bash
# check_portable.sh BUILD [FILE...]: fails unless src/, but for base/os, is free of POSIX. It may
# include no POSIX header, and must pass mingw-w64's syntax check with BUILD's definitions.
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

# mingw-w64 has some of these itself, so its compiler would not object.
posix='aio|alloca|dirent|dlfcn|endian|fcntl|fnmatch|ftw|glob|grp|iconv|langinfo|libgen|malloc|netdb'
posix+='|poll|pthread|pwd|regex|sched|semaphore|signal|spawn|strings|syslog|termios|unistd|utime'
posix+='|(android|arpa|linux|net|netinet|sys)/.*'
if git grep --untracked -nE "^\s*#\s*include\s*[<\"]($posix)\.h[>\"]" -- include src ':!src/base/os'; then
  echo "Only src/base/os may include a POSIX header." >&2
  exit 1
fi

# The libraries' own headers are Debian's. Parsing the standard library once halves the time.
compiler=(x86_64-w64-mingw32-g++-posix -std=c++20 -idirafter /usr/include
  -idirafter "/usr/include/$(g++ -print-multiarch)")
standard=$build/mingw/standard.h
mkdir -p "$build/mingw"
printf '#include <%s>\n' algorithm array atomic chrono condition_variable functional map memory \
  mutex optional span string thread unordered_map variant vector >"$standard"
"${compiler[@]}" -x c++-header "$standard" -o "$standard.gch"

(($# > 1)) || set -- "$1" src
commands=$(ninja -C "$build" -t commands)
git ls-files "${@:2}" | grep '\.cpp$' | grep -v '^src/base/os/' | while read -r file; do
  # A source that this configuration leaves out gets no definitions. Quoted ones only mark exports.
  flags=$(grep -m1 -e " -c .*/$file\$" <<<"$commands" | grep -oE ' (-D|-I|-isystem )\S+' |
    grep -v '"' | tr -d '\n') || true
  echo "$flags -I$PWD/include -I$PWD/src $PWD/$file"
done | (cd "$build" && xargs -L1 -P "$(nproc)" "${compiler[@]}" -fsyntax-only -include "$standard")
