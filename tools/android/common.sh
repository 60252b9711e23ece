# shellcheck shell=bash
# What the scripts in this folder share.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034  # Each script reads some of these.
{
  min_api=24
  target_api=36
  java_layer=$root/hosts/android/java
  version=$(sed -n 's/^project(Reprise VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
  jspecify_version=$(sed -n 's/.*org.jspecify:jspecify:\([0-9.]*\).*/\1/p' \
    "$java_layer/build.gradle.kts")
}

# fail MESSAGE [STATUS]
fail() {
  printf 'android: %s\n' "${1//[[:cntrl:]]/?}" >&2
  exit "${2:-2}"
}

# Sets $work to a folder that goes when the script ends.
make_work_folder() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
}

# application_id GAME prints the id in the game's gradle.properties.
application_id() {
  local file=$1/android/gradle.properties id word='[A-Za-z][A-Za-z0-9_]*'
  [[ -f $file ]] || fail "$file: no such file"
  id=$(LC_ALL=C tr -d ' \t\r\357\273\277' <"$file" | LC_ALL=C sed -n 's/^applicationId[=:]//p' |
    tail -n 1)
  [[ $id =~ ^$word(\.$word)+$ ]] ||
    fail "$file: applicationId is '$id', and must be like com.example.game"
  echo "$id"
}

# with_package ID MANIFEST prints the manifest as Gradle would hand it to aapt2.
with_package() {
  sed -e "s/<manifest/& package=\"$1\"/" \
    -e 's/<application/& android:extractNativeLibs="false"/' "$2"
}

compile_java() {
  javac -encoding UTF-8 -proc:none -g --release 11 -Xlint:-classfile "$@"
}
