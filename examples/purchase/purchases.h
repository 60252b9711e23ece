#pragma once

#include <reprise/engine.h>
#include <reprise/saves.h>

#include <string>
#include <string_view>

// Call it from App::message with the "PRODUCT TOKEN" of a "purchased" message, which may come more
// than once. What the player has bought is the slot "purchases", a line for each.
inline reprise::Result<> grant_purchase(reprise::Engine& engine, std::string_view purchase) {
  const auto saved = engine.saves().read("purchases");
  if (!saved && saved.error().code != reprise::ErrorCode::NotFound) return saved.error();
  const std::string lines = saved ? saved->data : "";
  const std::string line = std::string(purchase) + '\n';
  if (('\n' + lines).find('\n' + line) == std::string::npos) {
    const auto written = engine.saves().write("purchases", {.data = lines + line});
    if (!written) return written;
  }
  return engine.send_message("granted " + std::string(purchase));
}
