#pragma once

#include <array>
#include <mutex>
#include <string>

namespace reprise::sim {

// An activity's text field, which changes as a BaseInputConnection changes its Editable.
// Thread: any.
class Editor {
 public:
  struct State {
    std::string text;
    // The start and end of the selection and of the composition, in UTF-16 units; -1 for none.
    std::array<int, 4> places{};
  };

  // The cursor is in UTF-16 units, and stops at the text's end.
  void set(std::string text, int cursor);
  // commitText or setComposingText.
  void insert(const std::string& text, bool composing);
  void finish_composing();
  // A real keyboard's key. False if it neither types nor edits.
  bool press(int key_code, int meta_state);
  State state();

 private:
  std::recursive_mutex mutex_;
  std::string text_;
  std::size_t cursor_ = 0;     // In bytes, as is the next.
  std::size_t composing_ = 0;  // Its length; it ends at the cursor.
};

}  // namespace reprise::sim
