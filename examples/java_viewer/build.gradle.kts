// Run `./dev android` first, and put the Fox.glb of Khronos's glTF sample assets in src/main/assets.
plugins { id("com.android.application") version "8.10.1" }

android {
  namespace = "dev.reprise.example"
  compileSdk = 36
  defaultConfig {
    minSdk = 24
    targetSdk = 36
  }
  androidResources { noCompress += "glb" }
  buildTypes["release"].apply {
    isMinifyEnabled = true
    proguardFile(getDefaultProguardFile("proguard-android-optimize.txt"))
  }
}

dependencies { implementation("dev.reprise:reprise:0.2.0") }
