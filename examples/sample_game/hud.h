#pragma once

#include <reprise/input_devices.h>
#include <reprise/view.h>

#include <string>

#include "pictures.h"
#include "run.h"
#include "words.h"

namespace gem_run {

enum class Screen { Title, Playing, Paused, Naming, Over };
enum class Button { None, Play, Pause, Resume, Restart, Name, Done };

struct Best {
  int score = 0;
  std::string name;
};

// The score and the menus. Right-to-left words mirror them, but not the track.
struct Hud {
  void draw(reprise::View& view, Screen screen, const Run& run, const Best& best) const;
  Button button_at(const reprise::View& view, Screen screen, float x, float y) const;
  reprise::TextField name_field(const reprise::View& view, const Best& best) const;

  Pictures pictures;
  const Words* words = nullptr;
  reprise::TextRange selection, composing;  // In the name, while it is typed.
};

}  // namespace gem_run
