#include "reprise/phone.h"

// The window, the permissions and the intents are the host app's, which has Android's own API.
reprise::Phone& reprise::phone(Engine& /*engine*/) {
  static auto* const none = new Phone;
  return *none;
}
