/* Links pairs of vertex and fragment shaders, and prints the driver's debug messages, in which
   Mesa gives each shader's cycles and spills. phone-compilers builds and runs it. */
#include <EGL/egl.h>
#include <GLES3/gl32.h>
#include <stdio.h>
#include <string.h>

static void print_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                          const GLchar* message, const void* user) {
  (void)source, (void)type, (void)id, (void)severity, (void)user;
  printf("  %.*s\n", (int)length, message);
}

static int attach(GLuint program, GLenum stage, const char* path) {
  static char text[1 << 20];
  FILE* file = fopen(path, "rb");
  if (file == NULL) return 0;
  const GLint length = (GLint)fread(text, 1, sizeof text, file);
  fclose(file);
  const GLchar* source = text;
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, &length);
  glCompileShader(shader);
  glAttachShader(program, shader);
  return 1;
}

int main(int count, char** paths) {
  EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  eglInitialize(display, NULL, NULL);
  const EGLint wanted[] = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_CONTEXT_OPENGL_DEBUG, 1, EGL_NONE};
  EGLContext context = eglCreateContext(display, NULL, EGL_NO_CONTEXT, wanted);
  if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) || context == NULL) {
    fprintf(stderr, "link_shader: no OpenGL ES 3 context\n");
    return 2;
  }
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
  glDebugMessageCallback(print_message, NULL);
  int status = 0;
  for (int i = 1; i + 1 < count; i += 2) {
    const char* name = strrchr(paths[i], '/') + 1;
    printf("%s, variant %.*s\n", glGetString(GL_RENDERER), (int)strcspn(name, "."), name);
    const GLuint program = glCreateProgram();
    GLint linked = GL_FALSE;
    if (attach(program, GL_VERTEX_SHADER, paths[i]) &&
        attach(program, GL_FRAGMENT_SHADER, paths[i + 1])) {
      glLinkProgram(program);
      glGetProgramiv(program, GL_LINK_STATUS, &linked);
    }
    if (!linked) {
      char log[2048] = "";
      glGetProgramInfoLog(program, sizeof log, NULL, log);
      printf("  FAILED: %s\n", log);
      status = 1;
    }
  }
  return status;
}
