#pragma once

#include <memory>

#include "reprise/app.h"
#include "reprise/reprise.h"

namespace reprise {

// For reprise_config::create_app to return. The engine then owns the game.
inline reprise_app* embed(std::unique_ptr<App> app) {
  return reinterpret_cast<reprise_app*>(app.release());
}

}  // namespace reprise

// Defined by REPRISE_EMBEDDED_APP. It fits reprise_config::create_app, and the Java SDK finds it
// in the library that RepriseEngine.Options names.
extern "C" REPRISE_API reprise_app* reprise_embedded_app(void* user);

#define REPRISE_EMBEDDED_APP(Type) \
  reprise_app* reprise_embedded_app(void*) { return reprise::embed(std::make_unique<Type>()); }
