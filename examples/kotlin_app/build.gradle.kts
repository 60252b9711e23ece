// Run `./dev android` first. The models and the sound are made by the build.
plugins {
  id("com.android.application") version "8.10.1"
  id("org.jetbrains.kotlin.android") version "2.2.0"
}

val content = layout.buildDirectory.dir("content").get().asFile
val compileContent =
  tasks.register<JavaCompile>("compileContent") {
    source("content")
    classpath = files()
    options.release = 17
    destinationDirectory = layout.buildDirectory.dir("content-classes")
  }
val makeContent by
  tasks.registering(JavaExec::class) {
    classpath = files(compileContent.flatMap { it.destinationDirectory })
    mainClass = "dev.reprise.content.Content"
    args(content.path)
    outputs.dir(content)
  }

tasks.preBuild { dependsOn(makeContent) }

android {
  namespace = "dev.reprise.showroom"
  compileSdk = 36
  defaultConfig {
    minSdk = 24
    targetSdk = 36
  }
  compileOptions {
    sourceCompatibility = JavaVersion.VERSION_11
    targetCompatibility = JavaVersion.VERSION_11
  }
  sourceSets["main"].assets.srcDirs(content, "../lua")
  androidResources { noCompress += "glb" }
}

kotlin { compilerOptions.jvmTarget = org.jetbrains.kotlin.gradle.dsl.JvmTarget.JVM_11 }

dependencies {
  implementation("androidx.recyclerview:recyclerview:1.3.2")
  implementation("dev.reprise:reprise:0.2.0")
}
