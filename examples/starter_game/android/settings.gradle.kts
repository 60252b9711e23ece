pluginManagement {
  repositories {
    google()
    mavenCentral()
  }
}

dependencyResolutionManagement {
  repositories {
    google()
    mavenCentral()
  }
}

// An installed `reprise new` notes where its sources are on this computer.
val repriseDir = providers.gradleProperty("repriseDir").orNull
  ?: rootDir.resolve("reprise-dir.txt").takeIf { it.exists() }?.readText()?.trim()
  ?: error("Set repriseDir, in ~/.gradle/gradle.properties or with -P, to your checkout of " +
    "Reprise, or to share/reprise/source in an installed one.")

rootProject.name = "game"
include(":reprise")
project(":reprise").projectDir = rootDir.resolve(repriseDir).resolve("hosts/android/java")
