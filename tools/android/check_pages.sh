#!/usr/bin/env bash
# check_pages.sh LIBRARY fails if a phone with 16 KB pages could not load it.
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

headers=$(LC_ALL=C "${READELF:-readelf}" -hlW "$1")
# Such phones run no 32-bit code.
[[ $headers != *ELF32* ]] || exit 0
while read -r alignment; do
  ((alignment >= 16384)) || fail "${1##*/} is aligned for pages of $((alignment)) bytes, not 16 KB" 1
done < <(awk '$1 == "LOAD" { print $NF }' <<<"$headers")
