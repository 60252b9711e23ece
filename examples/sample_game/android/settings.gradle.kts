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

val repriseDir = providers.gradleProperty("repriseDir").orNull
  ?: error("Set repriseDir to your checkout of Reprise, in ~/.gradle/gradle.properties or with -P.")

rootProject.name = "gem-run"
include(":reprise")
project(":reprise").projectDir = rootDir.resolve(repriseDir).resolve("hosts/android/java")
