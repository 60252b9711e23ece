// Keeps the patterns that src/rhi/driver_faults.h lists out of the shaders that the build makes.
#include <gmock/gmock.h>

#include <cstring>
#include <filesystem>
#include <map>
#include <set>
#include <span>

#include "faulty.frag.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

// The GLSL is made from the SPIR-V, function for function, and only the SPIR-V tells the types.
std::set<std::string> lint(std::span<const std::uint32_t> spirv, std::string_view glsl) {
  enum : std::uint32_t {
    kOpEntryPoint = 15,
    kOpTypeFloat = 22,
    kOpTypeVector = 23,
    kOpTypeMatrix = 24,
    kOpTypeArray = 28,
    kOpTypeStruct = 30,
    kOpTypePointer = 32,
    kOpFunction = 54,
    kOpFunctionParameter = 55,
    kOpVariable = 59,
    kOpLoad = 61,
    kOpDecorate = 71,
    kOpDPdx = 207,
    kOpFwidthCoarse = 215,
    kBuiltIn = 11,
    kFrontFacing = 17,
    kPrivate = 6,
    kFunction = 7,
  };
  struct Type {
    bool floats = false;
    bool float_struct = false;
    std::uint32_t components = 1;
  };
  std::map<std::uint32_t, Type> types;
  std::uint32_t entry = 0;
  std::uint32_t function = 0;
  std::uint32_t front_facing = 0;
  std::set<std::string> found;
  for (std::size_t at = 5; at < spirv.size(); at += spirv[at] >> 16U) {
    const auto words = spirv.subspan(at, spirv[at] >> 16U);
    const std::uint32_t op = words[0] & 0xffffU;
    if (op == kOpEntryPoint) entry = words[2];
    if (op == kOpFunction) function = words[2];
    if (op == kOpDecorate && words[2] == kBuiltIn && words[3] == kFrontFacing) {
      front_facing = words[1];
    }
    if (op == kOpTypeFloat) types[words[1]].floats = true;
    if (op == kOpTypeVector) types[words[1]] = {types[words[2]].floats, false, words[3]};
    if (op == kOpTypeMatrix || op == kOpTypeArray) types[words[1]] = types[words[2]];
    if (op == kOpTypePointer) types[words[1]] = types[words[3]];
    for (std::size_t member = 2; op == kOpTypeStruct && member < words.size(); ++member) {
      if (types[words[member]].floats) types[words[1]] = {true, true};
    }

    const bool holds_value = op == kOpLoad || op == kOpFunction || op == kOpFunctionParameter ||
                             (op == kOpVariable && (words[3] == kPrivate || words[3] == kFunction));
    if (holds_value && types[words[1]].float_struct) found.insert("a struct of floats");
    if (op == kOpLoad && words[3] == front_facing && function != entry) {
      found.insert("gl_FrontFacing outside main");
    }
    if (op >= kOpDPdx && op <= kOpFwidthCoarse && types[words[1]].components == 3) {
      found.insert("a derivative of a vec3");
    }
  }
  if (glsl.find("while(false)") != glsl.npos || glsl.find("while (false)") != glsl.npos) {
    found.insert("do while false");
  }
  return found;
}

TEST(ShaderLintTest, FindsEachPattern) {
  EXPECT_THAT(lint(faulty_frag::kSpirv, faulty_frag::kGlsl),
              testing::UnorderedElementsAre("a struct of floats", "gl_FrontFacing outside main",
                                            "a derivative of a vec3", "do while false"));
}

TEST(ShaderLintTest, TheRenderersShadersHaveNone) {
  int shaders = 0;
  for (const auto& file : std::filesystem::directory_iterator(source_path("src/render/shaders"))) {
    if (file.path().extension() == ".glsl") continue;
    const std::string stem =
        build_path("src/render/reprise_render_shaders/") + file.path().filename().string();
    const std::string bytes = read_file(stem + ".spv");
    ASSERT_NE(bytes, "") << stem;
    std::vector<std::uint32_t> spirv(bytes.size() / 4);
    std::memcpy(spirv.data(), bytes.data(), spirv.size() * 4);
    EXPECT_THAT(lint(spirv, read_file(stem + ".h")), testing::IsEmpty()) << file.path();
    ++shaders;
  }
  EXPECT_GE(shaders, 4);
}

}  // namespace
}  // namespace reprise::test
