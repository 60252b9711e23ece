#pragma once

#include "viewer/running_package.h"

namespace reprise {

// What lets a viewer run packages. Without REPRISE_WITH_LUA it is empty, and links no Lua.
PackageFactory lua_packages();

}  // namespace reprise
