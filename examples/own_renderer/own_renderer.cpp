// A game that draws with OpenGL ES itself: a turning triangle, which a tap reverses.
#include <GLES3/gl3.h>
#include <reprise/app.h>
#include <reprise/game_renderer.h>

#include <algorithm>
#include <array>
#include <memory>

namespace {

constexpr const char* kVertexShader = R"(#version 300 es
uniform float angle;
uniform vec2 scale;
out vec3 color;
void main() {
  float corner = angle + float(gl_VertexID) * radians(120.0);
  color = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
  gl_Position = vec4(0.8 * scale * vec2(sin(corner), cos(corner)), 0.0, 1.0);
})";

constexpr const char* kFragmentShader = R"(#version 300 es
precision mediump float;
in vec3 color;
out vec4 pixel;
void main() { pixel = vec4(color, 1.0); })";

void attach(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

class Triangle final : public reprise::GlRenderer {
 public:
  reprise::GlOptions options() const override { return {.target = {.depth_bits = 0}}; }

  reprise::Result<> device_created(const reprise::GlDevice& /*device*/) override {
    program_ = glCreateProgram();
    attach(program_, GL_VERTEX_SHADER, kVertexShader);
    attach(program_, GL_FRAGMENT_SHADER, kFragmentShader);
    glLinkProgram(program_);
    GLint linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked) return {};
    std::array<char, 256> log{};
    glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    return reprise::Error{reprise::ErrorCode::Device, log.data()};
  }

  void device_ending(bool /*lost*/) override { glDeleteProgram(program_); }

  void draw(const reprise::GlFrame& frame) override {
    const auto width = static_cast<float>(frame.size.width);
    const auto height = static_cast<float>(frame.size.height);
    const float side = std::min(width, height);
    glClearColor(0.1F, 0.1F, 0.2F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(program_);
    glUniform1f(glGetUniformLocation(program_, "angle"), angle);
    glUniform2f(glGetUniformLocation(program_, "scale"), side / width, side / height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }

  float angle = 0;

 private:
  GLuint program_ = 0;
};

class Game final : public reprise::App {
 public:
  // On one thread, tick and draw share their data with no lock.
  void configure(reprise::Settings& settings) override {
    settings.threads = reprise::ThreadLayout::Single;
  }
  std::shared_ptr<reprise::GameRenderer> make_renderer() override { return triangle_; }

  void tick(float seconds) override { triangle_->angle += speed_ * seconds; }

  void input(reprise::View& /*view*/, const reprise::Input& input) override {
    const auto* touch = std::get_if<reprise::Touch>(&input);
    if (touch && touch->phase == reprise::TouchPhase::Up) speed_ = -speed_;
  }

 private:
  std::shared_ptr<Triangle> triangle_ = std::make_shared<Triangle>();
  float speed_ = 1;  // Radians a second.
};

}  // namespace

REPRISE_APP(Game)
