#pragma once

#include <SLES/OpenSLES.h>
#include <SLES/OpenSLES_Android.h>

#include <utility>
#include <vector>

#include "simulator/audio/hardware.h"
#include "simulator/extension.h"

namespace reprise::sim {

struct SlObject;

// What a game's interface pointer points at.
struct SlInterface {
  const void* functions = nullptr;
  SlObject* object = nullptr;
};

// An engine, an output mix or a player. Thread: any that holds the hardware's lock.
struct SlObject {
  virtual ~SlObject() = default;

  // Sets up the object's own interface and counts it with those that it needs.
  SLObjectItf create(const char* object_name, std::vector<SlObject*> needed);
  virtual SLresult realize() { return SL_RESULT_SUCCESS; }
  // False if it must not be destroyed from here.
  virtual bool destroy(AudioLock& /*lock*/) { return true; }

  const char* name = "";
  bool realized = false;
  bool destroyed = false;
  std::vector<SlObject*> parents;
  int children = 0;
  SlInterface self;
  std::vector<std::pair<SLInterfaceID, SlInterface*>> interfaces;
};

// Reports a violation and returns null if the interface's object has been destroyed.
SlObject* live_object(const void* interface);

// Runs `act(object)` under the hardware's lock.
template <class Object, class Act>
SLresult on_object(const void* interface, const Act& act) {
  const AudioLock lock = Hardware::instance().lock();
  SlObject* object = live_object(interface);
  return object != nullptr ? act(static_cast<Object&>(*object)) : SL_RESULT_PRECONDITIONS_VIOLATED;
}

// Fills any slot of an interface.
inline constexpr auto kUnsupported = [](auto...) -> SLresult {
  log_line("OpenSLES", "the game called a function that the simulator does not have");
  return SL_RESULT_FEATURE_UNSUPPORTED;
};

SLresult create_player(SlObject& engine, SLObjectItf* created, const SLDataSource& source,
                       const SLDataSink& sink, std::span<const SLInterfaceID> wanted,
                       const SLboolean* required);

}  // namespace reprise::sim
