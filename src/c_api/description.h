#pragma once

// How the viewer's calls reach a description.

#include <cstring>
#include <map>
#include <numbers>
#include <string>

#include "c_api/embedding.h"

namespace reprise::c_api {

inline constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;

inline Color color_of(std::uint32_t argb) {
  return srgb(argb & 0xFFFFFFU, static_cast<float>(argb >> 24U) / 255);
}
inline Vec3 vector_of(const float (&values)[3]) { return {values[0], values[1], values[2]}; }
inline bool finite(Vec3 vector) { return finite({vector.x, vector.y, vector.z}); }
inline float or_default(float value, float fallback) { return value == 0 ? fallback : value; }

inline Error unknown_flag(const char* name) {
  return {ErrorCode::Unsupported, std::string(name) + ": a flag is unknown to this library"};
}

inline Result<> check_name(const char* name) {
  if (name == nullptr) return invalid("name is null");
  if (std::strlen(name) <= 4096) return {};
  return Error{ErrorCode::TooLarge, "a name is at most 4096 bytes"};
}

// Names are only checked while the game runs, so until then they could pile up.
template <class Key, class Value>
Result<Value*> entry_for(std::map<Key, Value>& values, const std::type_identity_t<Key>& key,
                         std::size_t most = 4096) {
  if (values.size() < most || values.contains(key)) return &values[key];
  return Error{ErrorCode::Full, "a model holds at most " + std::to_string(most) + " such names"};
}

template <class Body>
reprise_result read(reprise_engine engine, ViewId id, const Body& body) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (!embedding.game->is_viewer()) return not_the_viewer();
    return embedding.runtime->views().inspect(id, body);
  });
}

// The body checks all that it was given before it changes anything.
template <class Body>
Result<> edit(Embedding& embedding, ViewId id, const Body& body) {
  if (!embedding.game->is_viewer()) return not_the_viewer();
  if (Result<> room = embedding.runtime->admit(); !room) return room;
  return embedding.runtime->views().edit_description(id, body);
}

// The same, but not for an added model.
template <class Body>
Result<> edit_view(Embedding& embedding, ViewId view, const Body& body) {
  const Result<> is_view = embedding.runtime->views().check(view);
  return is_view || !embedding.game->is_viewer() ? edit(embedding, view, body) : is_view;
}

template <class Body>
reprise_result change(reprise_engine engine, ViewId view, const Body& body) {
  return call(engine, [&](Embedding& embedding) { return edit_view(embedding, view, body); });
}

// Of the model that was asked for last.
template <class Body>
reprise_result change_model(reprise_engine engine, ViewId id, const Body& body) {
  return call(engine, [&](Embedding& embedding) {
    return edit(embedding, id, [&](ViewDescription& it) { return body(it.model.current()); });
  });
}

}  // namespace reprise::c_api
