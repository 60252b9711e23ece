#!/usr/bin/env bash
# android_build_test.sh CASE JARS: what can be checked of tools/android without an NDK.
set -euo pipefail
trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
set -E
root=$(cd "$(dirname "$0")/../.." && pwd)
tools=$root/tools/android
jars=${2:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset ANDROID_NDK_HOME ANDROID_HOME VCPKG_ROOT
cp -R "$root/examples/starter_game" "my game"

# has TEXT COMMAND...: the command succeeds, and prints the text.
has() {
  "${@:2}" >output
  grep -qF -- "$1" output || { echo "no '$1' in:" && cat output && return 1; }
}

# refuses STATUS TEXT COMMAND...: with one line, which holds the text.
refuses() {
  local status=0
  "${@:3}" 2>errors || status=$?
  cat errors
  [[ $status == "$1" && $(wc -l <errors) == 1 ]]
  grep -qF -- "$2" errors
}

# make_library FILE PAGE_SIZE
make_library() {
  mkdir -p "$(dirname "$1")"
  echo 'int answer(void) { return 42; }' | cc -x c -shared "-Wl,-z,max-page-size=$2" -o "$1" -
}

refusals() {
  local build=$tools/build.sh properties="my game/android/gradle.properties"
  refuses 2 'NDK r26 or later (set ANDROID_NDK_HOME)' "$root/dev" android
  refuses 2 "--abi is 'x86'" "$build" --abi x86
  refuses 2 "--decoders is 'webp,'" "$build" --decoders=webp,
  refuses 2 "--decoders is 'none,webp'" "$build" --decoders none,webp
  refuses 2 'install NDK' "$build" --decoders none
  refuses 2 "--without is 'webp'" "$build" --without webp
  refuses 2 '--decoders without lua' "$build" --without view-sound
  refuses 2 'install NDK' "$build" --decoders none --without view-sound,vulkan
  refuses 2 '--game needs a value' "$build" --game
  refuses 2 "unknown option 'a?b'" "$build" $'a\nb'
  refuses 2 'nowhere/CMakeLists.txt: no such file' "$build" --game nowhere

  # An SDK is found from the NDK inside it, and only what is missing is named.
  mkdir -p sdk/{ndk/26/build/cmake,platforms/android-{9,35,36},build-tools/35.0.0}
  touch sdk/{ndk/26/build/cmake/android.toolchain.cmake,platforms/android-{9,35,36}/android.jar}
  touch sdk/build-tools/35.0.0/d8
  echo 'Pkg.Revision = 25.2.9519653' >sdk/ndk/26/source.properties
  ANDROID_NDK_HOME=sdk/ndk/26 refuses 2 'ANDROID_NDK_HOME); a clone of vcpkg' "$build"
  echo 'Pkg.Revision = 26.1.10909125' >sdk/ndk/26/source.properties
  ANDROID_NDK_HOME=sdk/ndk/26 refuses 2 'install a clone of vcpkg' "$build"
  ANDROID_NDK_HOME=sdk/ndk/26 refuses 2 'install NDK r27' "$build" --stl c++_shared
  ANDROID_NDK_HOME=sdk/ndk/26 refuses 2 'install a clone' "$build" --stl c++_shared --abi armeabi-v7a
  rm -r sdk/platforms/android-36
  ANDROID_NDK_HOME=sdk/ndk/26 refuses 2 'install the SDK with platform 36' "$build"

  # Gradle's route names what is missing too, and before vcpkg runs.
  mkdir -p vcpkg/scripts/buildsystems && touch vcpkg/scripts/buildsystems/vcpkg.cmake
  if cmake -S "$tools" -B gradle -DVCPKG_ROOT="$work/vcpkg" -DANDROID_ABI=x86_64 \
    -DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF 2>errors; then false; fi
  tr -s ' \n' ' ' <errors | grep -F 'glslangValidator (or set REPRISE_GLSLANG); spirv-cross'

  echo 'applicationId=my-game' >"$properties"
  refuses 2 "applicationId is 'my-game'" "$build" --game "my game"
  cp "$root/examples/starter_game/android/gradle.properties" "$properties"
  mkdir "my game/android/src/main/java"
  refuses 2 'with Gradle' "$build" --game "my game"
}

library_checks() {
  local check_size=(cmake -DSTRIP=strip -DLIBRARY=checked.so -DBUDGET=1600000
    -P "$tools/check_size.cmake")
  make_library small_pages.so 4096
  refuses 1 'pages of 4096 bytes' "$tools/check_pages.sh" small_pages.so
  make_library good.so 16384
  "$tools/check_pages.sh" good.so

  cp good.so checked.so
  "${check_size[@]}"
  head -c 1600000 /dev/zero >ballast
  objcopy --add-section .ballast=ballast --set-section-flags .ballast=alloc,load good.so checked.so
  if "${check_size[@]}" 2>errors; then false; fi
  grep -F "The stripped library is over" errors
}

# This adb's phone is a folder here, and takes only the suites.
phone_report() {
  mkdir -p bin build/reprise/tests/bin
  cat >bin/adb <<'END'
#!/usr/bin/env bash
set -- "${@//\/data\/local\/tmp/$PHONE}"
case $1 in
  push) [[ -d $2 ]] || cp "$2" "$3" ;;
  shell) if [[ $2 == getprop ]]; then echo "value of $3"; else sh -c "${*:2}"; fi ;;
esac
END
  # shellcheck disable=SC2016  # The phone's shell expands it.
  printf '#!/bin/sh\ntest -d "$REPRISE_SOURCE_DIR"\n' >build/reprise/tests/bin/good_test
  printf '#!/bin/sh\necho it went wrong >&2\nexit 1\n' >build/reprise/tests/bin/bad_test
  echo ANDROID_ABI:STRING=arm64-v8a >build/CMakeCache.txt
  chmod +x bin/adb
  export PATH=$PWD/bin:$PATH PHONE=$PWD/phone

  has 'Failed: none' "$tools/test_on_phone.sh" build good
  if "$tools/test_on_phone.sh" build; then false; fi
  for text in 'value of ro.product.model' arm64-v8a 'it went wrong' 'Failed: bad'; do
    grep -F "$text" build/phone-report.txt
  done
  [[ -z $(ls phone) ]]
  refuses 2 'no such suite' "$tools/test_on_phone.sh" build absent
}

# Debian has no dexer, and its aapt2 reads only its own copy of the framework's resources.
make_build_tools() {
  mkdir bin
  ln -s "$(command -v zipalign)" "$(command -v apksigner)" bin/
  cat >bin/aapt2 <<'END'
#!/bin/bash
exec aapt2 "${@/#"$ANDROID_JAR"//usr/share/android-framework-res/framework-res.apk}"
END
  cat >bin/d8 <<'END'
#!/bin/bash
printf '%s\n' "$@" >classes.dex
END
  chmod +x bin/aapt2 bin/d8
  local jspecify=("$jars"/libraries/jspecify-*.jar)
  export BUILD_TOOLS=$work/bin ANDROID_JAR=$jars/android/android-35.jar JSPECIFY_JAR=${jspecify[0]}
  export NDK_MAJOR=26 ANDROID_USER_HOME=$work/keys JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1
}

packages() {
  local abi aar module=aar/prefab/modules/jni
  make_build_tools
  for abi in arm64-v8a x86_64; do
    make_library "viewer/$abi/libreprise_jni.so" 16384
    make_library "game/$abi/libgame.so" 16384
  done

  "$tools/make_aar.sh" "$work/viewer" "$root/LICENSE" "$work/maven"
  aar=$(echo "$work"/maven/dev/reprise/reprise/*/reprise-*.aar)
  has '<packaging>aar' cat "${aar%.aar}.pom"
  unzip -q "$aar" -d aar
  for abi in arm64-v8a x86_64; do
    cmp {viewer,aar/jni}/$abi/libreprise_jni.so
    cmp {viewer/,$module/libs/android.}$abi/libreprise_jni.so
    has "\"abi\": \"$abi\", \"api\": 24, \"ndk\": 26, \"stl\": \"none\"" \
      cat $module/libs/android.$abi/abi.json
  done
  echo '#include <reprise/reprise.h>' | cc -x c -fsyntax-only -I $module/include -
  has 'int styleable RepriseView_repriseAsset' cat aar/R.txt
  has 'native <methods>' cat aar/proguard.txt
  # The app's build makes R, and the classes must read their ids from that.
  has 'dev/reprise/RepriseView.class' unzip -Z1 aar/classes.jar
  if grep -E '/R[.$]' output; then false; fi
  has "R\$styleable.RepriseView_repriseAsset" javap -p -c -cp aar/classes.jar dev.reprise.RepriseView

  # As an editor on Windows saves it.
  printf '\xef\xbb\xbfapplicationId = com.example.my_game\r\n' >"my game/android/gradle.properties"
  head -c 9999 /dev/zero >"my game/assets/a model.glb"
  "$tools/make_apk.sh" "$work/my game" "$work/game" "$aar" "$work/game.apk"
  has '(APK Signature Scheme v2): true' apksigner verify -v game.apk
  zipalign -c 16384 game.apk
  has "package: name='com.example.my_game'" aapt2 dump badging game.apk
  grep -F "sdkVersion:'24'" output
  grep -F "targetSdkVersion:'36'" output
  grep "^application:.*icon='res/mipmap" output
  grep -F "launchable-activity: name='dev.reprise.RepriseActivity'" output
  grep -F "native-code: 'arm64-v8a' 'x86_64'" output
  has assets/reprise.toml unzip -v game.apk
  grep 'Stored.*assets/a model.glb' output
  grep 'Stored.*lib/arm64-v8a/libgame.so' output
  has "R\$styleable.class" unzip -p game.apk classes.dex
}

"$1"
