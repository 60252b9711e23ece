plugins { id("com.android.library") }

android {
  namespace = "dev.reprise"
  compileSdk = 36
  defaultConfig {
    minSdk = 24
    consumerProguardFiles("consumer-rules.pro")
  }
  compileOptions {
    sourceCompatibility = JavaVersion.VERSION_11
    targetCompatibility = JavaVersion.VERSION_11
  }
}

dependencies { api("org.jspecify:jspecify:1.0.0") }
