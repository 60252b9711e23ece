
// GameActivity's native half comes from its AAR.
android { buildFeatures.prefab = true }

dependencies {
  implementation("androidx.games:games-activity:4.0.0")
  implementation("androidx.appcompat:appcompat:1.7.0")
  // AndroidX names several versions of Kotlin's library, whose classes would clash.
  implementation(platform("org.jetbrains.kotlin:kotlin-bom:1.8.22"))
}
