// Put the Fox.glb of Khronos's glTF sample assets in src/main/assets, and libreprise_jni.so in
// src/main/jniLibs/ABI. The project :reprise is hosts/android/java.
plugins { id("com.android.application") }

android {
  namespace = "dev.reprise.example"
  compileSdk = 35
  defaultConfig {
    minSdk = 24
    targetSdk = 35
  }
  androidResources { noCompress += "glb" }
}

dependencies { implementation(project(":reprise")) }
