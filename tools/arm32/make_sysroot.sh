#!/usr/bin/env bash
# make_sysroot.sh FOLDER unpacks Debian's 32-bit ARM packages of Reprise's libraries into FOLDER.
# apt works on lists of its own, so it needs no root and the machine's packages stay as they are.
set -euo pipefail
sysroot=$(realpath -m "$1")
lists=$(dirname "${BASH_SOURCE[0]}")/../setup

wanted=$(grep -hE '^(lib|zlib|nlohmann).*-dev$' "$lists"/{build,tools}-packages.txt)
wanted+=$'\n'"libgtest-dev libgmock-dev libstdc++-$(g++ -dumpversion)-dev"
[[ $(cat "$sysroot/packages.txt" 2>/dev/null) != "$wanted" ]] || exit 0
if [[ -e $sysroot && ! -f $sysroot/packages.txt ]]; then
  echo "$sysroot: exists, and is not a sysroot" >&2
  exit 2
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists,archives}/partial
touch "$work/status"
cat >"$work/apt.conf" <<END
#clear APT::Update;
#clear APT::Architectures;
#clear Acquire::IndexTargets::deb::Contents-deb;
#clear Acquire::IndexTargets::deb::DEP-11;
Acquire::Languages "none";
APT { Architecture "armhf"; Architectures { "armhf"; }; Sandbox::User "$(id -un)"; };
Dir { State "$work"; State::status "$work/status"; Cache "$work"; Log "$work"; };
END
apt-get -c "$work/apt.conf" -qq update
# shellcheck disable=SC2086  # One word a package.
apt-get -c "$work/apt.conf" -qq install --download-only --no-install-recommends $wanted

rm -rf "$sysroot"
mkdir -p "$sysroot/usr/lib"
ln -s usr/lib "$sysroot/lib"
touch "$sysroot/packages.txt"
for package in "$work"/archives/*.deb; do
  dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$sysroot"
done
# An absolute link would lead to this machine's files.
find "$sysroot" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
  ln -sfnr "$sysroot$(readlink "$link")" "$link"
done
echo "$wanted" >"$sysroot/packages.txt"
