pluginManagement {
  repositories {
    google()
    mavenCentral()
  }
}

dependencyResolutionManagement {
  repositories {
    // `./dev android` writes this.
    exclusiveContent {
      forRepository { maven(rootDir.resolve("../../build-android/maven")) }
      filter { includeGroup("dev.reprise") }
    }
    google()
    mavenCentral()
  }
}

rootProject.name = "showroom"
