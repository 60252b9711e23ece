#include "reprise/math.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <limits>
#include <random>

// A game that wrote its own, in each of the usual ways. Its results are wrong, to tell whose ran.
namespace game {
using namespace reprise;

float dot(Vec3, Vec3) { return 7; }
float length(const Vec2&) { return 7; }
Vec3 operator-(const Vec3&) { return {7}; }
Quat slerp(Quat, Quat, double) { return {7}; }
template <class T>
T lerp(T a, T b, float t) {
  return a + (b - a) * std::clamp(t, 0.0F, 1.0F);
}

TEST(MathTest, AGamesOwnFunctionsAreChosenFirst) {
  const Vec3 x{1, 0, 0};
  EXPECT_EQ(dot(x, x), 7);
  EXPECT_EQ(length(Vec2{}), 7);
  EXPECT_EQ((-x).x, 7);
  EXPECT_EQ(slerp(Quat{}, Quat{}, 0.5F).x, 7);
  EXPECT_EQ(lerp(Vec3{}, x, 2), x);
  EXPECT_EQ(length(x), 1);
}

}  // namespace game

namespace reprise {
namespace {

template <class Ours, class Theirs>
void expect_same(Ours ours, Theirs theirs) {
  static_assert(sizeof ours == sizeof theirs);
  EXPECT_NEAR(ours.x, theirs.x, 1e-4);
  EXPECT_NEAR(ours.y, theirs.y, 1e-4);
  if constexpr (requires { ours.z; }) {
    EXPECT_NEAR(ours.z, theirs.z, 1e-4);
  }
  if constexpr (requires { ours.w; }) {
    EXPECT_NEAR(ours.w, theirs.w, 1e-4);
  }
}

template <class Ours, class Theirs>
void expect_same_arithmetic(Ours a, Ours b, Theirs ga, Theirs gb, float t) {
  EXPECT_NEAR(dot(a, b), glm::dot(ga, gb), 1e-4);
  EXPECT_NEAR(length(a), glm::length(ga), 1e-4);
  expect_same(normalize(a), glm::normalize(ga));
  expect_same(lerp(a, b, t), glm::mix(ga, gb, t));
  expect_same(-a * b + t * a - b / 3, -ga * gb + t * ga - gb / 3.0F);
  expect_same(a += b, ga += gb);
  expect_same(a *= t, ga *= t);
  expect_same(a -= b, ga -= gb);
  expect_same(a /= 3, ga /= 3);
}

TEST(MathTest, AgreesWithGlm) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const auto any = [&] { return std::uniform_real_distribution<float>(-2, 2)(random); };
  for (int i = 0; i < 200; ++i) {
    const Vec3 a{any(), any(), any()};
    const Vec3 b{any(), any(), any()};
    const glm::vec3 ga(a.x, a.y, a.z);
    const glm::vec3 gb(b.x, b.y, b.z);
    const float t = any();
    expect_same_arithmetic(a, b, ga, gb, t);
    expect_same_arithmetic(Vec2{a.x, a.y}, Vec2{b.x, b.y}, glm::vec2(ga), glm::vec2(gb), t);
    expect_same(cross(a, b), glm::cross(ga, gb));

    const Quat p = normalize(Quat{a.x, a.y, a.z, t});
    const glm::quat gp = glm::normalize(glm::quat(t, ga));
    const Quat q = axis_angle(b, 3 * t);
    const glm::quat gq = glm::angleAxis(3 * t, glm::normalize(gb));
    expect_same(p, gp);
    expect_same(inverse(p), glm::inverse(gp));
    expect_same(slerp(p, q, t), glm::slerp(gp, gq, t));
  }
}

TEST(MathTest, EndsAreExactAndNothingGivesNaN) {
  EXPECT_EQ(lerp(Vec3{1e9F, 0, 0}, Vec3{0.1F, 0, 0}, 1), (Vec3{0.1F, 0, 0}));
  EXPECT_EQ(lerp(Color{0, 1, 0, 1}, Color{1, 0, 1, 0}, 0.25), (Color{0.25, 0.75, 0.25, 0.75}));
  EXPECT_EQ(normalize(Vec2{}), Vec2{});
  EXPECT_EQ(normalize(Vec3{std::numeric_limits<float>::infinity(), 0, 0}), Vec3{});
  EXPECT_EQ(normalize(Quat{0, 0, 0, 0}), Quat{});
  EXPECT_EQ(slerp(Quat{}, Quat{0, 0, 0, -1}, 0.5), Quat{});
  // From 350 degrees to 10, through 0.
  expect_same(
      slerp(axis_angle({0, 1, 0}, 6.1087F), axis_angle({0, 1, 0}, 0.1745F), 0.5) * Vec3{1, 0, 0},
      Vec3{1, 0, 0});
}

}  // namespace
}  // namespace reprise
