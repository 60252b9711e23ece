// A game's own OpenGL ES and Vulkan calls, inside the engine's frame.
#include <GLES3/gl3.h>
#include <gmock/gmock.h>

#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>

#include "../rhi/validation.h"
#include "hook.frag.h"
#include "hook.vert.h"
#include "render/pixels.h"
#include "render/studio.h"
#include "reprise/overlay.h"
#include "reprise/vulkan_renderer.h"

namespace reprise::test {
namespace {

constexpr Pixel kHooks = {0, 188, 0};  // hook.frag writes linear light.

struct Script {
  bool draws_before = false;
  bool draws_after = false;
  std::string calls;
};

glm::mat4 to_clip(const SceneCamera& camera) {
  return glm::make_mat4(camera.projection.values.data()) *
         glm::make_mat4(camera.view.values.data());
}

class UntidyGl final : public GlHooks {
 public:
  explicit UntidyGl(Script& script) : script_(script) {}

  Result<> device_created(const GlDevice& /*device*/) override {
    script_.calls += "created ";
    program_ = glCreateProgram();
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
      const char* text = (stage == GL_VERTEX_SHADER ? hook_vert::kGlsl : hook_frag::kGlsl).data();
      const GLuint shader = glCreateShader(stage);
      glShaderSource(shader, 1, &text, nullptr);
      glCompileShader(shader);
      glAttachShader(program_, shader);
      glDeleteShader(shader);
    }
    glLinkProgram(program_);
    glGenVertexArrays(1, &array_);
    glGenBuffers(1, &buffer_);
    make_a_mess();
    return {};
  }
  void device_ending(bool /*lost*/) override { script_.calls += "ending "; }
  void before_scene(const GlFrame& /*frame*/, const SceneCamera& camera) override {
    script_.calls += "before ";
    run(script_.draws_before, camera);
  }
  void after_scene(const GlFrame& /*frame*/, const SceneCamera& camera) override {
    script_.calls += "after ";
    run(script_.draws_after, camera);
  }

 private:
  void run(bool draws, const SceneCamera& camera) const {
    glUseProgram(program_);
    glUniformMatrix4fv(glGetUniformLocation(program_, "place.to_clip"), 1, GL_FALSE,
                       glm::value_ptr(to_clip(camera)));
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    if (draws) glDrawArrays(GL_TRIANGLES, 0, 3);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    make_a_mess();
  }

  void make_a_mess() const {
    for (const GLenum on : {GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_SAMPLE_COVERAGE})
      glEnable(on);
    glScissor(0, 0, 1, 1);
    glSampleCoverage(0, GL_FALSE);
    glViewport(0, 0, 1, 1);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthFunc(GL_NEVER);
    glDepthRangef(1, 0);
    glBlendFunc(GL_ZERO, GL_ZERO);
    glBlendEquation(GL_MIN);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisableVertexAttribArray(0);
    glBindVertexArray(array_);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glEnable(GL_TEXTURE_3D);  // An error.
  }

  Script& script_;
  GLuint program_ = 0;
  GLuint array_ = 0;
  GLuint buffer_ = 0;
};

#define VK(name) \
  reinterpret_cast<PFN_vk##name>(gpu_.get_instance_proc_addr(gpu_.instance, "vk" #name))

class UntidyVulkan final : public VulkanHooks {
 public:
  explicit UntidyVulkan(Script& script) : script_(script) {}

  Result<> device_created(const VulkanDevice& device) override {
    script_.calls += "created ";
    gpu_ = device;
    const VkPushConstantRange range{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(glm::mat4)};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &range};
    VK(CreatePipelineLayout)(gpu_.device, &layout, nullptr, &layout_);
    const std::array stages = {stage(VK_SHADER_STAGE_VERTEX_BIT, hook_vert::kSpirv),
                               stage(VK_SHADER_STAGE_FRAGMENT_BIT, hook_frag::kSpirv)};
    const VkPipelineVertexInputStateCreateInfo vertices{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = VK_CULL_MODE_BACK_BIT,
        .frontFace = VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = gpu_.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendAttachmentState color{.colorWriteMask = 15};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &color};
    constexpr std::array kDynamic = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = kDynamic.size(),
        .pDynamicStates = kDynamic.data()};
    const VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            nullptr,
                                            0,
                                            stages.size(),
                                            stages.data(),
                                            &vertices,
                                            &assembly,
                                            nullptr,
                                            &viewport,
                                            &raster,
                                            &samples,
                                            &depth,
                                            &blend,
                                            &dynamic,
                                            layout_,
                                            gpu_.render_pass};
    VK(CreateGraphicsPipelines)(gpu_.device, gpu_.pipeline_cache, 1, &info, nullptr, &pipeline_);
    for (const auto& used : stages) VK(DestroyShaderModule)(gpu_.device, used.module, nullptr);
    return {};
  }
  void device_ending(bool /*lost*/) override {
    script_.calls += "ending ";
    VK(DestroyPipeline)(gpu_.device, pipeline_, nullptr);
    VK(DestroyPipelineLayout)(gpu_.device, layout_, nullptr);
  }
  void before_pass(const VulkanFrame& frame) override {
    // Validation refuses this inside a render pass.
    VK(CmdPipelineBarrier)(frame.commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                           VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 0, nullptr);
    prepared_ = frame.number;
  }
  void before_scene(const VulkanFrame& frame, const SceneCamera& camera) override {
    script_.calls += prepared_ == frame.number ? "before " : "unprepared ";
    run(script_.draws_before, frame, camera);
  }
  void after_scene(const VulkanFrame& frame, const SceneCamera& camera) override {
    script_.calls += "after ";
    run(script_.draws_after, frame, camera);
  }

 private:
  VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind,
                                        std::span<const std::uint32_t> code) const {
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = code.size_bytes(),
                                        .pCode = code.data()};
    VkShaderModule made = VK_NULL_HANDLE;
    VK(CreateShaderModule)(gpu_.device, &info, nullptr, &made);
    return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, made, "main"};
  }

  void run(bool draws, const VulkanFrame& frame, const SceneCamera& camera) const {
    const glm::mat4 matrix = to_clip(camera);
    VK(CmdBindPipeline)(frame.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    VK(CmdPushConstants)(frame.commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof matrix,
                         &matrix);
    if (draws) VK(CmdDraw)(frame.commands, 3, 1, 0, 0);
    const VkRect2D corner{{0, 0}, {1, 1}};
    VK(CmdSetScissor)(frame.commands, 0, 1, &corner);
  }

  Script& script_;
  VulkanDevice gpu_;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  std::uint64_t prepared_ = 0;
};

class Hooks : public testing::TestWithParam<GpuBackend> {
 protected:
  Hooks() {
    const Node camera = scene.add_node({}, {.position = {0, 0, 5}});
    scene.set_camera(camera, Camera{.ortho_height = 4});
    scene.use_camera(camera);
    scene.set_background({0, 0, 1});
  }

  std::shared_ptr<GameRenderer> make_hooks() {
    if (GetParam() == GpuBackend::Gles) return std::make_shared<UntidyGl>(script);
    return std::make_shared<UntidyVulkan>(script);
  }

  Validation validation;
  Script script;
  Scene scene;
};
ON_BOTH_BACK_ENDS(Hooks);

TEST_P(Hooks, ShareTheScenesCameraAndDepthAndHarmNothing) {
  const Image red{{1, 2}, {255, 0, 0, 255, 255, 0, 0, 255}};
  const auto square = make_square({.unlit = true}, &red);
  const Vec3 small = {0.25F, 0.25F, 1};
  scene.set_transform(scene.spawn(square), {.position = {-1, -1, 0.1F}, .scale = small});
  scene.set_transform(scene.spawn(square), {.position = {0, -1, -0.1F}, .scale = small});
  scene.set_transform(scene.spawn(square), {.position = {1.5F, 1.5F, -1}, .scale = small});
  scene.overlay().quad({6, 14, 4, 4}, {0, 0, 0, 0.5F});
  for (const int samples : {1, 4}) {
    Studio studio({.msaa = samples}, {}, make_hooks());
    for (const bool before : {true, false}) {
      SCOPED_TRACE(testing::Message() << samples << " samples, before: " << before);
      script = {.draws_before = before, .draws_after = !before};
      const Image& image = studio.draw(scene, {32, 32});
      EXPECT_EQ(script.calls, "before after ");
      EXPECT_TRUE(near(pixel_at(image, 8, 24), {255, 0, 0}));
      EXPECT_TRUE(near(pixel_at(image, 16, 24), kHooks));
      EXPECT_TRUE(near(pixel_at(image, 28, 4), {255, 0, 0}));
      EXPECT_TRUE(near(pixel_at(image, 20, 8), {0, 0, 255}));
      EXPECT_TRUE(near(pixel_at(image, 8, 16), {0, 94, 0}));
    }
  }
}

TEST_P(Hooks, DrawInAnEmptySceneAndComeBackWithANewDevice) {
  script.draws_after = true;
  {
    Studio studio({.msaa = 1}, {}, make_hooks());
    const Image first = studio.draw(scene, {32, 32});
    EXPECT_TRUE(near(pixel_at(first, 16, 24), kHooks));
    studio.drop_context();
    studio.use = Renderer::Use::Once;
    EXPECT_EQ(studio.draw(scene, {32, 32}), first);
  }
  EXPECT_EQ(script.calls, "created before after ending created before after ending ");
}

}  // namespace
}  // namespace reprise::test
