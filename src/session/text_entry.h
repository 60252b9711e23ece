#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "host/input_services.h"

namespace reprise {

// The open field, which outlives the host's editor: that is closed at each pause, and opened again
// with the text that the game saw last. Thread: the Game role.
class TextEntry final : public Keyboard {
 public:
  explicit TextEntry(InputServices& host) : host_(host) {}

  Result<> open(TextField field) override;
  void close() override;
  bool is_open() const override { return wanted_.has_value(); }
  bool is_supported() const override { return host_.edits_text(); }

  void set_running(bool running);
  // Holds the text to the field's rules and delivers it, unless its field has been closed.
  void receive(const Text& text, const std::function<void(const Text&)>& deliver);
  // Before a pause, which the composition does not outlive.
  void end_composition(const std::function<void(const Text&)>& deliver);

 private:
  void tell_host();

  InputServices& host_;
  std::optional<TextRequest> wanted_;
  TextRange composing_;
  std::uint32_t told_ = 0;  // The id of the host's field.
  bool running_ = false;
};

}  // namespace reprise
