#!/usr/bin/env bash
# Builds the AAR and a game's APK into build-android/.
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
here=$root/tools/android
all_decoders=draco,flac,ktx2,lua,lua-text,meshopt,mp3,opus,wav,webp

usage() {
  cat <<'END'
./dev android [OPTION...] builds the AAR and a game's APK into build-android/
reprise-android [OPTION...] does the same with an installed Reprise, in the game's folder
  --abi LIST       any of arm64-v8a,armeabi-v7a,x86_64 (all three)
  --game DIR       a game that `reprise new` wrote (the sample; installed, the current folder)
  --decoders LIST  any of draco,flac,ktx2,lua,lua-text,meshopt,mp3,opus,wav,webp, or none (all)
  --without LIST   any of view-sound,vulkan, which are then left out
  --stl NAME       c++_static, or c++_shared to use the C++ API through prefab (c++_static)
END
}

# An install has no sample, and may be read-only.
is_checkout() { [[ -d $root/examples/sample_game ]]; }

# expect_among FLAG LIST CHOICES [HINT], the lists with commas between.
expect_among() {
  local choice="(${3//,/|})"
  [[ $2 =~ ^$choice(,$choice)*$ ]] || fail "$1 is '$2': use any of $3${4:-}"
}

read_flags() {
  abis=arm64-v8a,armeabi-v7a,x86_64 game=$root/examples/sample_game
  is_checkout || game=.
  decoders=$all_decoders without='' stl=c++_static
  while (($# > 0)); do
    case $1 in
      -h | --help) usage && exit ;;
      --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
      --abi | --game | --decoders | --without | --stl) (($# > 1)) || fail "$1 needs a value" ;;
      *) fail "unknown option '$1': see --help" ;;
    esac
    case $1 in
      --abi) expect_among "$1" "$2" arm64-v8a,armeabi-v7a,x86_64 && abis=$2 ;;
      --decoders)
        [[ $2 == none ]] || expect_among "$1" "$2" "$all_decoders" ', or none'
        decoders=$2
        ;;
      --without) expect_among "$1" "$2" view-sound,vulkan && without=$2 ;;
      --game) game=$2 ;;
      --stl) stl=$2 ;;
    esac
    shift 2
  done
  [[ $stl == c++_static || $stl == c++_shared ]] ||
    fail "--stl is '$stl': use c++_static or c++_shared"
  [[ $without != *view-sound* || ($stl == c++_static && ,$decoders, != *,lua,*) ]] ||
    fail "--without view-sound needs c++_static, and --decoders without lua"
}

check_game() {
  local file
  for file in CMakeLists.txt android/src/main/AndroidManifest.xml; do
    [[ -f $game/$file ]] || fail "$game/$file: no such file"
  done
  for file in "$game"/android/src/main/{java,kotlin}; do
    [[ ! -e $file ]] || fail "$file: build a game that has Java or Kotlin code with Gradle"
  done
  game=$(cd "$game" && pwd)
  id=$(application_id "$game")
  out=$game/build-android
  ! is_checkout || out=$root/build-android
}

# Prints the last of the paths that exist, in the order of version numbers.
newest() {
  local path
  for path in "$@"; do [[ ! -e $path ]] || echo "$path"; done | sort -V | tail -n 1
}

# Names everything that is missing at once.
find_tools() {
  local ndk=${ANDROID_NDK_HOME:-} sdk=${ANDROID_HOME:-} missing='' program platform
  NDK_MAJOR=$(sed -n 's/^Pkg.Revision *= *\([0-9]*\).*/\1/p' "$ndk/source.properties" 2>/dev/null) ||
    true
  [[ -f $ndk/build/cmake/android.toolchain.cmake && ${NDK_MAJOR:-0} -ge 26 ]] ||
    missing+="; NDK r26 or later (set ANDROID_NDK_HOME)"
  # Its libc++_shared.so is aligned for 4 KB pages, which would fail the build only at its end.
  [[ $NDK_MAJOR != 26 || $stl != c++_shared || $abis != *64* ]] ||
    missing+="; NDK r27 or later, for c++_shared in 64 bits"

  # The SDK manager puts an NDK in SDK/ndk/VERSION.
  [[ -n $sdk || -z $ndk ]] || sdk=$ndk/../..
  ANDROID_JAR=$(newest "$sdk"/platforms/android-[0-9]*/android.jar)
  BUILD_TOOLS=$(dirname "$(newest "$sdk"/build-tools/*/d8)")
  platform=${ANDROID_JAR##*/android-}
  [[ $BUILD_TOOLS != . && ${platform%%[!0-9]*} -ge $target_api ]] ||
    missing+="; the SDK with platform $target_api and build-tools (set ANDROID_HOME)"

  [[ -f ${VCPKG_ROOT:-}/scripts/buildsystems/vcpkg.cmake ]] ||
    missing+="; a clone of vcpkg (set VCPKG_ROOT)"
  # vcpkg needs the last six.
  for program in cmake ninja pkg-config glslangValidator spirv-cross javac jar keytool mvn zip \
    unzip tar curl git make c++; do
    command -v "$program" >/dev/null || missing+="; $program"
  done
  [[ ! $decoders =~ ktx2|lua ]] || [[ -x ~/.cargo/bin/cargo ]] || command -v cargo >/dev/null ||
    missing+="; cargo"
  [[ -z $missing ]] || fail "install ${missing#; }. See building-for-android.md in the manual"

  ANDROID_NDK_HOME=$(cd "$ndk" && pwd)
  VCPKG_ROOT=$(cd "$VCPKG_ROOT" && pwd)
  llvm=$(newest "$ANDROID_NDK_HOME"/toolchains/llvm/prebuilt/*/bin)
  JSPECIFY_JAR=$out/jars/jspecify-$jspecify_version.jar
  export ANDROID_JAR BUILD_TOOLS JSPECIFY_JAR NDK_MAJOR VCPKG_ROOT
}

# add_shared_decoders BUILD FOLDER copies in the LGPL libraries that those in the folder need.
add_shared_decoders() {
  local name needs
  needs=$("$llvm/llvm-readelf" --needed-libs "$2"/*.so)
  for name in libmpg123.so libsndfile.so; do
    [[ $needs != *"$name"* ]] || cp "$1"/vcpkg_installed/reprise-*/lib/"$name" "$2/"
  done
}

# Leaves the stripped libraries in $work/viewer/ABI and $work/game/ABI.
build_libraries() {
  local abi=$1 folder=$out/$1 part library
  # CMake would go on with the old compiler, and refuses the sources of another Reprise.
  if [[ -f $folder/CMakeCache.txt ]] &&
    [[ $(grep -cxF -e "ANDROID_NDK:PATH=$ANDROID_NDK_HOME" -e "CMAKE_HOME_DIRECTORY:INTERNAL=$here" \
      "$folder/CMakeCache.txt") != 2 ]]; then
    rm -rf "$folder"
  fi
  cmake -S "$here" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Release \
    "-DANDROID_NDK:PATH=$ANDROID_NDK_HOME" "-DANDROID_ABI=$abi" "-DANDROID_PLATFORM=$min_api" \
    "-DANDROID_STL=$stl" "-DREPRISE_GAME_DIR=$game" "-DREPRISE_DECODERS=$decoders" \
    "-DREPRISE_WITHOUT=$without"
  cmake --build "$folder" --target all reprise_jni

  mkdir -p "$out/symbols/$abi"
  for part in viewer game; do
    cmake --install "$folder" --component "$part" --prefix "$work/$part/$abi" >/dev/null
    add_shared_decoders "$folder" "$work/$part/$abi"
    for library in "$work/$part/$abi"/*.so; do
      READELF=$llvm/llvm-readelf "$here/check_pages.sh" "$library"
      cp "$library" "$out/symbols/$abi/"
      "$llvm/llvm-strip" "$library"
      report+="$(printf '%9d' "$(wc -c <"$library")")  $abi/${library##*/}"$'\n'
    done
  done
}

write_notices() {
  local file name folder=$out/${abis%%,*} copied=()
  [[ $decoders != *ktx2* ]] || copied=("$folder/reprise/licenses/basis-universal/copyright")
  [[ ,$decoders, != *,lua,* ]] || copied+=("$folder/reprise/licenses/lua/copyright")
  printf '== Reprise\n' && cat "$root/LICENSE"
  for file in "${copied[@]}" "$folder"/vcpkg_installed/reprise-*/share/*/copyright; do
    name=${file%/copyright}
    printf '\n\n== %s\n' "${name##*/}" && cat "$file"
  done
}

read_flags "$@"
check_game
find_tools
make_work_folder

[[ -f $JSPECIFY_JAR ]] || (cd "$work" && mvn --batch-mode --quiet dependency:copy \
  "-Dartifact=org.jspecify:jspecify:$jspecify_version" "-DoutputDirectory=$out/jars")
report=''
for abi in $(tr , '\n' <<<"$abis" | sort -u); do build_libraries "$abi"; done
write_notices >"$out/NOTICES.txt"
"$here/make_aar.sh" "$work/viewer" "$out/NOTICES.txt" "$out/maven"
aar=$out/maven/dev/reprise/reprise/$version/reprise-$version.aar
"$here/make_apk.sh" "$game" "$work/game" "$aar" "$out/$id.apk"

printf '\nStripped, in bytes:\n%s\nAAR: %s\nAPK: %s\n' "$report" "$aar" "$out/$id.apk"
