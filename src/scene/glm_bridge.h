#pragma once

#include <bit>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include "reprise/math.h"

namespace reprise {

inline glm::vec3 to_glm(Vec3 v) { return {v.x, v.y, v.z}; }
inline glm::quat to_glm(Quat q) { return {q.w, q.x, q.y, q.z}; }
inline glm::mat4 to_glm(const Mat4& m) { return std::bit_cast<glm::mat4>(m); }
inline Vec3 from_glm(const glm::vec3& v) { return {v.x, v.y, v.z}; }
inline Quat from_glm(const glm::quat& q) { return {q.x, q.y, q.z, q.w}; }
inline Mat4 from_glm(const glm::mat4& m) { return std::bit_cast<Mat4>(m); }

}  // namespace reprise
