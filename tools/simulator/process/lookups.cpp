#include "simulator/process/lookups.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cctype>
#include <mutex>
#include <set>

#include "simulator/extension.h"

namespace reprise::sim {
namespace {

// The API level that brought the names with this beginning. The first match counts.
constexpr std::pair<std::string_view, int> introductions[] = {
    {"AAudioStream_release", 30},
    {"AAudioStreamBuilder_setUsage", 28},
    {"AAudioStreamBuilder_setContentType", 28},
    {"AAudioStreamBuilder_setInputPreset", 28},
    {"AAudioStreamBuilder_setSessionId", 28},
    {"AAudio", 26},
    {"AChoreographer_registerRefreshRateCallback", 30},
    {"AChoreographer_unregisterRefreshRateCallback", 30},
    {"AChoreographer_postFrameCallback64", 29},
    {"AChoreographer_postFrameCallbackDelayed64", 29},
    {"AChoreographer", 24},
    {"AMotionEvent_getActionButton", 33},
    {"ANativeWindow_setFrameRateWithChangeStrategy", 31},
    {"ANativeWindow_setFrameRate", 30},
    {"APerformanceHint", 33},
    {"ASensorEventQueue_registerSensor", 26},
    {"ASensorManager_getInstanceForPackage", 26},
    {"AThermal", 30},
    {"ATrace_beginAsyncSection", 29},
    {"ATrace_endAsyncSection", 29},
    {"ATrace_setCounter", 29},
    {"ATrace", 23},
};

void* game_library = nullptr;
std::atomic<const char*> last_lacked = nullptr;

bool is_too_new(std::string_view name) {
  for (const auto& [beginning, level] : introductions) {
    if (name.starts_with(beginning)) return level > api_level();
  }
  return false;
}

void note_lack(const char* name) {
  static std::mutex mutex;
  static auto* const names = new std::set<std::string>;
  const std::lock_guard lock(mutex);
  const auto [kept, is_new] = names->emplace(name);
  last_lacked = kept->c_str();
  if (is_new) log_line("reprise-sim", "dlsym found no " + *kept + ", which the simulator lacks");
}

void* games_dlsym(void* library, const char* name) {
  // A look-up that fails, so that dlerror has something to say.
  if (is_too_new(name)) return dlsym(library, (name + std::string(" at this API level")).c_str());
  void* symbol = dlsym(library, name);
  // The default scope is the caller's, which for the game holds its own libraries too.
  if (symbol == nullptr && library == RTLD_DEFAULT) symbol = dlsym(game_library, name);
  if (symbol == nullptr && is_ndk_name(name)) note_lack(name);
  return symbol;
}

}  // namespace

bool is_ndk_name(std::string_view name) {
  const bool a_and_capital =
      name.size() > 1 && name[0] == 'A' && std::isupper(static_cast<unsigned char>(name[1])) != 0;
  return a_and_capital || name.starts_with("Game") || name.starts_with("__android_") ||
         name.starts_with("android_") || name.starts_with("__system_property_");
}

// Only the game's slots are changed. Defining dlsym for the whole process would break the
// sanitizers and every other user of RTLD_NEXT.
void watch_lookups(void* library, void* entry, const ElfFile& file) {
  game_library = library;
  Dl_info loaded{};
  dladdr(entry, &loaded);
  const std::uintptr_t page_size = sysconf(_SC_PAGESIZE);
  for (const std::uintptr_t offset : file.dlsym_slots) {
    const std::uintptr_t slot = reinterpret_cast<std::uintptr_t>(loaded.dli_fbase) + offset;
    // NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as numbers.
    mprotect(reinterpret_cast<void*>(slot & -page_size), page_size, PROT_READ | PROT_WRITE);
    *reinterpret_cast<decltype(&games_dlsym)*>(slot) = games_dlsym;
    // NOLINTEND(performance-no-int-to-ptr)
  }
}

const char* last_lacked_symbol() { return last_lacked; }

}  // namespace reprise::sim
