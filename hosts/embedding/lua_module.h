#pragma once

#include "reprise/export.h"
#include "viewer/running_package.h"

// On Linux, Lua and its bindings are libreprise_lua.so. libreprise.so loads it for the first
// package, so a host that shows only models neither maps it nor has to ship it.
extern "C" REPRISE_API void reprise_lua_module(reprise::PackageFactory* factory);

namespace reprise {

// Loads the module from the folder of the library that calls this. Empty without REPRISE_WITH_LUA.
PackageFactory packages_from_lua_module();

}  // namespace reprise
