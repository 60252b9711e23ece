// A floor grid in the game's own OpenGL ES calls, which the engine's pyramid hides.

#include <GLES3/gl3.h>
#include <reprise/app.h>
#include <reprise/game_renderer.h>
#include <reprise/scene.h>

#include <cstdint>
#include <memory>

using namespace reprise;

namespace {

constexpr const char* kVertex = R"(#version 300 es
uniform mat4 view, projection;
void main() {
  vec2 point = vec2(gl_VertexID / 4 - 5, gl_VertexID % 2 * 10 - 5) * 0.5;
  if (gl_VertexID % 4 > 1) point = point.yx;
  gl_Position = projection * view * vec4(point.x, 0.0, point.y, 1.0);
})";
constexpr const char* kFragment = R"(#version 300 es
out mediump vec4 color;
void main() { color = vec4(0.0, 1.0, 0.2, 1.0); })";

class Grid : public GlHooks {
  Result<> device_created(const GlDevice& /*device*/) override {
    program_ = glCreateProgram();
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
      const GLuint shader = glCreateShader(stage);
      glShaderSource(shader, 1, stage == GL_VERTEX_SHADER ? &kVertex : &kFragment, nullptr);
      glCompileShader(shader);
      glAttachShader(program_, shader);
      glDeleteShader(shader);
    }
    glLinkProgram(program_);
    GLint linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE) return Error{ErrorCode::Device, "the grid's program does not link"};
    return {};
  }

  void device_ending(bool /*lost*/) override { glDeleteProgram(program_); }

  void after_scene(const GlFrame& /*frame*/, const SceneCamera& camera) override {
    glEnable(GL_DEPTH_TEST);
    glUseProgram(program_);
    set_matrix("view", camera.view);
    set_matrix("projection", camera.projection);
    glDrawArrays(GL_LINES, 0, 44);
  }

  void set_matrix(const char* name, const Mat4& matrix) const {
    glUniformMatrix4fv(glGetUniformLocation(program_, name), 1, GL_FALSE, matrix.values.data());
  }

  GLuint program_ = 0;
};

class GridHook : public App {
  std::shared_ptr<GameRenderer> make_renderer() override { return std::make_shared<Grid>(); }

  Result<> start() override {
    const Vec3 corners[] = {{0, 1.6F, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}};
    const std::uint32_t faces[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
    const auto model = make_model(
        {.positions = corners, .indices = faces, .material = {.base_color = srgb(0xFF6030)}});
    if (!model) return model.error();
    Scene& scene = engine().view().scene();
    scene.spawn(*model);
    scene.set_orbit({.yaw = 0.3F, .pitch = 0.4F, .zoom = 0.8F});
    return {};
  }
};

}  // namespace

REPRISE_APP(GridHook)
