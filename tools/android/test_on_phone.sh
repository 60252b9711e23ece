#!/usr/bin/env bash
# test_on_phone.sh BUILD [SUITE...] runs the test suites of an Android build on the phone that adb
# sees, and writes BUILD/phone-report.txt.
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
phone=/data/local/tmp/reprise-tests

(($# > 0)) || fail "name a build folder: see docs/building-for-android.md"
build=$1 programs=$1/reprise/tests/bin report=$1/phone-report.txt
suites=("${@:2}")
if (($# == 1)); then
  for program in "$programs"/*_test; do suites+=("$(basename "$program" _test)"); done
fi
for suite in "${suites[@]}"; do
  [[ $suite =~ ^[a-z0-9_]+$ && -f $programs/${suite}_test ]] ||
    fail "$programs/${suite}_test: no such suite; build the target suites"
done
command -v adb >/dev/null || fail "install adb"
adb get-state >/dev/null || fail "connect one phone, with USB debugging on"

adb shell "rm -rf $phone && mkdir -p $phone/checkout $phone/shared $phone/tmp"
trap 'adb shell "rm -rf $phone"' EXIT
adb push "$root"/{docs,examples,include,tests} "$phone/checkout" >/dev/null
[[ ! -d $root/../shared ]] || adb push "$root"/../shared/*/ "$phone/shared" >/dev/null
for library in "$build"/reprise/lib/libreprise.so "$build"/vcpkg_installed/reprise-*/lib/*.so; do
  [[ ! -f $library ]] || adb push "$library" "$phone" >/dev/null
done

{
  echo "Reprise $version $(git -C "$root" describe --always --dirty 2>/dev/null || true)"
  grep -E '^(ANDROID_ABI|ANDROID_NDK|CMAKE_BUILD_TYPE):' "$build/CMakeCache.txt"
  for name in ro.product.model ro.board.platform ro.build.version.sdk ro.build.fingerprint; do
    echo "$name=$(adb shell getprop "$name")"
  done
} >"$report"
failed=()
for suite in "${suites[@]}"; do
  printf '\n== %s\n' "$suite" | tee -a "$report"
  adb push "$programs/${suite}_test" "$phone/suite" >/dev/null
  adb shell "chmod +x $phone/suite && REPRISE_SOURCE_DIR=$phone/checkout TMPDIR=$phone/tmp" \
    "LD_LIBRARY_PATH=$phone $phone/suite --gtest_brief=1" 2>&1 | tee -a "$report" ||
    failed+=("$suite")
done
printf '\nFailed: %s\n' "${failed[*]:-none}" | tee -a "$report"
echo "The report is $report"
((${#failed[@]} == 0))
