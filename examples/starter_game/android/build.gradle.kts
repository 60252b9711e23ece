plugins { id("com.android.application") version "8.10.1" }

val repriseDir = project(":reprise").projectDir.resolve("../../..").normalize()

android {
  namespace = providers.gradleProperty("applicationId").get()
  compileSdk = 36
  ndkVersion = "26.1.10909125"
  defaultConfig {
    minSdk = 24
    targetSdk = 36
    versionCode = 1
    ndk { abiFilters += listOf("arm64-v8a", "armeabi-v7a", "x86_64") }
    externalNativeBuild.cmake {
      arguments += "-DREPRISE_GAME_DIR=${file("..").invariantSeparatorsPath}"
      targets += "game"
    }
  }
  externalNativeBuild.cmake.path = repriseDir.resolve("tools/android/CMakeLists.txt")
  sourceSets["main"].assets.srcDir("../assets")
  // Uncompressed files are read in place.
  androidResources.noCompress += listOf(".glb", ".bin", ".flac", ".opus")
  buildTypes["release"].apply {
    isMinifyEnabled = true
    proguardFile(getDefaultProguardFile("proguard-android-optimize.txt"))
  }
}

dependencies { implementation(project(":reprise")) }

// So that nothing is written among the sources of Reprise.
project(":reprise").layout.buildDirectory = layout.buildDirectory.dir("reprise")
