#pragma once

#include <functional>

namespace reprise::android {

// Any thread, once an activity has been created. Never waits. The tasks run in order, from the UI
// thread's looper, and so never inside one of an activity's callbacks.
void post_to_ui_thread(std::function<void()> task);

}  // namespace reprise::android
