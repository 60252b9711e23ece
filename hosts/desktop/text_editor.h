#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "host/input_services.h"

namespace reprise::desktop {

// The open field, which a desktop leaves to the program to edit.
// Thread: the Game role opens and closes it, and the main thread types.
class TextEditor : public InputServices {
 public:
  using Sink = std::function<void(const Text&)>;

  bool edits_text() override { return true; }
  void edit_text(const std::optional<TextRequest>& request) override;
  std::optional<TextRequest> request();

  // These return false if no field is open, or the key is not one that it takes.
  bool type(std::string_view text, const Sink& sink);
  // Replaces the last composition. `cursor` counts its characters.
  bool compose(std::string_view text, int cursor, const Sink& sink);
  bool key(const Key& key, const Sink& sink);
  std::string selected();

 private:
  template <class Change>
  bool edit(const Sink& sink, const Change& change);
  TextRange selection() const;
  void replace(std::string_view text);
  void move_or_erase(const Key& key);

  std::mutex mutex_;
  std::optional<TextRequest> request_;  // Its text is the field's as it is now.
  std::size_t anchor_ = 0;              // The end of the selection that stays put.
  std::size_t cursor_ = 0;
  TextRange composing_;
};

}  // namespace reprise::desktop
