#!/usr/bin/env bash
# make_apk.sh GAME LIBRARIES AAR APK packs a game with the AAR's Java layer, and signs it with the
# user's debug key. LIBRARIES has a folder for each ABI. Paths are absolute, and build.sh sets
# ANDROID_JAR, BUILD_TOOLS and JSPECIFY_JAR.
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
game=$1 libraries=$2 aar=$3 apk=$4
main=$game/android/src/main
id=$(application_id "$game")
make_work_folder
cd "$work"

link_resources() {
  local inputs=(reprise.zip)
  "$BUILD_TOOLS/aapt2" compile --dir res -o reprise.zip
  if [[ -d $main/res ]]; then
    "$BUILD_TOOLS/aapt2" compile --dir "$main/res" -o game.zip
    inputs+=(--auto-add-overlay -R game.zip)
  fi
  [[ ! -d $game/assets ]] || inputs+=(-A "$game/assets")
  with_package "$id" "$main/AndroidManifest.xml" >AndroidManifest.xml
  # Uncompressed files are read in place. aapt2 leaves Ogg, WAV, MP3 and images so by itself.
  "$BUILD_TOOLS/aapt2" link -I "$ANDROID_JAR" --manifest AndroidManifest.xml \
    --min-sdk-version "$min_api" --target-sdk-version "$target_api" --version-code 1 \
    --custom-package dev.reprise --java generated -0 .glb -0 .bin -0 .flac -0 .opus \
    -o unaligned.apk "${inputs[@]}"
}

add_code() {
  compile_java -d classes generated/dev/reprise/R.java
  "$BUILD_TOOLS/d8" --release --min-api "$min_api" --lib "$ANDROID_JAR" --classpath "$JSPECIFY_JAR" \
    --output . classes.jar classes/dev/reprise/*.class
  cp -R "$libraries" lib
  zip -qX unaligned.apk classes.dex
  # Uncompressed, so that Android maps them from the APK.
  zip -qrXD -0 unaligned.apk lib
}

# The key is the one that Gradle uses, so that either build can be installed over the other.
align_and_sign() {
  local keystore=${ANDROID_USER_HOME:-$HOME/.android}/debug.keystore alignment=(16384)
  local signing=(--v1-signing-enabled false --v4-signing-enabled false)
  if [[ ! -f $keystore ]]; then
    mkdir -p "${keystore%/*}"
    keytool -genkeypair -keystore "$keystore" -storepass android -keypass android \
      -alias androiddebugkey -keyalg RSA -keysize 2048 -validity 10950 \
      -dname 'CN=Android Debug,O=Android,C=US'
  fi
  # Before build-tools 35, zipalign cannot give the libraries alone more than 4 KB.
  [[ $("$BUILD_TOOLS/zipalign" 2>&1) != *' -P'* ]] || alignment=(-P 16 4)
  "$BUILD_TOOLS/zipalign" "${alignment[@]}" unaligned.apk game.apk
  # From version 35, apksigner aligns the files anew unless it is told not to.
  [[ $("$BUILD_TOOLS/apksigner" sign --help) != *--alignment-preserved* ]] ||
    signing+=(--alignment-preserved true)
  "$BUILD_TOOLS/apksigner" sign --ks "$keystore" --ks-pass pass:android "${signing[@]}" game.apk
  "$BUILD_TOOLS/zipalign" -c "${alignment[@]}" game.apk || fail "signing undid the alignment" 1
  "$BUILD_TOOLS/apksigner" verify game.apk
}

jar xf "$aar" classes.jar res
link_resources
add_code
align_and_sign
mv game.apk "$apk"
