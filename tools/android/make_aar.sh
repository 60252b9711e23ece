#!/usr/bin/env bash
# make_aar.sh LIBRARIES NOTICES REPOSITORY writes the AAR, its POM and its sources into a Maven
# repository. LIBRARIES has a folder for each ABI. Paths are absolute, and build.sh sets ANDROID_JAR,
# BUILD_TOOLS, JSPECIFY_JAR and NDK_MAJOR.
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
libraries=$1 notices=$2 stem=$3/dev/reprise/reprise/$version/reprise-$version
main=$java_layer/src/main
make_work_folder
aar=$work/aar

add_java() {
  local file sources=()
  cat >"$aar/AndroidManifest.xml" <<END
<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.reprise">
  <uses-sdk android:minSdkVersion="$min_api" />
</manifest>
END
  cp -R "$main/res" "$aar/"
  cp "$java_layer/consumer-rules.pro" "$aar/proguard.txt"

  # The app's build gives resources their ids, so R must be neither inlined nor shipped.
  "$BUILD_TOOLS/aapt2" compile --dir "$aar/res" -o "$work/res.zip"
  "$BUILD_TOOLS/aapt2" link -I "$ANDROID_JAR" --manifest "$aar/AndroidManifest.xml" --non-final-ids \
    --java "$work/generated" --output-text-symbols "$aar/R.txt" -o "$work/unused.apk" "$work/res.zip"
  while read -r file; do sources+=("$file"); done < <(find "$main/java" "$work/generated" -name '*.java')
  compile_java -cp "$ANDROID_JAR:$JSPECIFY_JAR" -d "$work/classes" "${sources[@]}"
  rm "$work"/classes/dev/reprise/R{,\$*}.class
  (cd "$work/classes" && zip -qrX "$aar/classes.jar" .)
}

add_prefab() {
  local module=$aar/prefab/modules/jni folder abi stl=none
  mkdir -p "$module/include/reprise"
  # With a C++ library of its own inside, only the C API may cross the viewer's edge.
  if compgen -G "$libraries/*/libc++_shared.so" >/dev/null; then
    stl=c++_shared
    cp "$root"/include/reprise/*.h "$module/include/reprise/"
  else
    cp "$root"/include/reprise/{reprise,export}.h "$module/include/reprise/"
  fi
  echo "{\"schema_version\": 2, \"name\": \"Reprise\", \"version\": \"$version\", \"dependencies\": []}" \
    >"$aar/prefab/prefab.json"
  echo '{"library_name": "libreprise_jni", "export_libraries": []}' >"$module/module.json"
  for folder in "$libraries"/*; do
    abi=${folder##*/}
    mkdir -p "$module/libs/android.$abi"
    cp "$folder/libreprise_jni.so" "$module/libs/android.$abi/"
    echo "{\"abi\": \"$abi\", \"api\": $min_api, \"ndk\": $NDK_MAJOR, \"stl\": \"$stl\", \"static\": false}" \
      >"$module/libs/android.$abi/abi.json"
  done
}

print_pom() {
  cat <<END
<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.reprise</groupId>
  <artifactId>reprise</artifactId>
  <version>$version</version>
  <packaging>aar</packaging>
  <name>Reprise</name>
  <description>A 3D view for Android apps, and the Java layer of Reprise games</description>
  <licenses>
    <license><name>MIT</name></license>
  </licenses>
  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>$jspecify_version</version>
    </dependency>
  </dependencies>
</project>
END
}

mkdir -p "$aar/META-INF/dev/reprise" "${stem%/*}"
cp -R "$libraries" "$aar/jni"
cp "$notices" "$aar/META-INF/dev/reprise/NOTICES.txt"
add_java
add_prefab
(cd "$aar" && zip -qrX "$work/reprise.aar" .)
(cd "$main/java" && zip -qrX "$work/sources.jar" .)
mv "$work/reprise.aar" "$stem.aar"
mv "$work/sources.jar" "$stem-sources.jar"
print_pom >"$stem.pom"
