#include "rhi/gles/default_state.h"

#include <GLES3/gl3.h>

#include <initializer_list>

#include "rhi/resources.h"

namespace reprise::rhi::gles {

void set_default_state() {
  for (const GLenum capability :
       {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_POLYGON_OFFSET_FILL,
        GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
    glDisable(capability);
  }
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ZERO);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glCullFace(GL_BACK);
  glDepthFunc(GL_LESS);
  glDepthMask(GL_TRUE);
  glDepthRangef(0, 1);
  glFrontFace(GL_CCW);
  glLineWidth(1);
  glPolygonOffset(0, 0);
  glUseProgram(0);

  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS}) {
    glPixelStorei(name, 0);
  }
  glBindVertexArray(0);
  for (const GLenum target :
       {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_UNIFORM_BUFFER}) {
    glBindBuffer(target, 0);
  }
  for (GLuint location = 0; location < kMaxAttributes; ++location) {
    glDisableVertexAttribArray(location);
    glVertexAttribDivisor(location, 0);
    glVertexAttrib4f(location, 0, 0, 0, 1);
  }
  for (GLuint unit = 0; unit < kMaxTextures; ++unit) glBindSampler(unit, 0);
  glActiveTexture(GL_TEXTURE0);
}

}  // namespace reprise::rhi::gles
