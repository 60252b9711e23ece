#include "filament_peer.h"

// Filament's headers use these without including them.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <vector>

#include <backend/PixelBufferDescriptor.h>
#include <filament/Camera.h>
#include <filament/Engine.h>
#include <filament/IndirectLight.h>
#include <filament/LightManager.h>
#include <filament/Renderer.h>
#include <filament/Scene.h>
#include <filament/Texture.h>
#include <filament/View.h>
#include <filament/Viewport.h>
#include <gltfio/Animator.h>
#include <gltfio/AssetLoader.h>
#include <gltfio/ResourceLoader.h>
#include <utils/EntityManager.h>

#include "support/paths.h"

namespace reprise::bench {

using filament::math::float3;

struct FilamentPeer::Parts {
  Size size;
  filament::Engine* engine = filament::Engine::create(filament::Engine::Backend::OPENGL);
  filament::SwapChain* swap_chain = engine->createSwapChain(size.width, size.height);
  filament::Renderer* renderer = engine->createRenderer();
  filament::Scene* scene = engine->createScene();
  filament::View* view = engine->createView();
  utils::Entity camera = utils::EntityManager::get().create();
  utils::Entity sun = utils::EntityManager::get().create();
  filament::IndirectLight* ambient = nullptr;
  filament::Texture* reflections = nullptr;
  gltfio::MaterialProvider* materials = gltfio::createUbershaderLoader(engine);
  gltfio::AssetLoader* loader = gltfio::AssetLoader::create({engine, materials});
  gltfio::FilamentAsset* asset = nullptr;

  void frame_and_light() {
    constexpr float kFieldOfView = 0.7F;
    const filament::Aabb box = asset->getBoundingBox();
    const float radius = length(box.extent());
    const float aspect = static_cast<float>(size.width) / size.height;
    const float distance =
        radius / std::sin(std::atan(std::tan(kFieldOfView / 2) * std::min(aspect, 1.0F)));
    filament::Camera* lens = engine->createCamera(camera);
    lens->setProjection(kFieldOfView * 180 / std::numbers::pi, aspect, distance / 20,
                        distance + 100 * radius);
    lens->lookAt(box.center() + float3(0, 0, distance), box.center());
    view->setCamera(lens);

    filament::LightManager::Builder(filament::LightManager::Type::DIRECTIONAL)
        .intensity(80'000)
        .direction(normalize(float3(0.4F, -0.6F, -0.7F)))
        .build(*engine, sun);
    scene->addEntity(sun);
    const float3 irradiance(0.4F);
    ambient = filament::IndirectLight::Builder().irradiance(1, &irradiance).build(*engine);
    scene->setIndirectLight(ambient);
  }
};

Result<std::unique_ptr<FilamentPeer>> FilamentPeer::create(const std::string& path, Size size) {
  // Filament would end the process.
  if (std::getenv("DISPLAY") == nullptr) return Error{ErrorCode::Device, "Filament needs DISPLAY"};
  const std::string file = test::read_file(path);
  std::unique_ptr<FilamentPeer> peer(new FilamentPeer(std::make_unique<Parts>(Parts{size})));
  Parts& parts = *peer->parts_;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data());
  parts.asset = path.ends_with(".glb") ? parts.loader->createAssetFromBinary(bytes, file.size())
                                       : parts.loader->createAssetFromJson(bytes, file.size());
  if (parts.asset == nullptr || !gltfio::ResourceLoader({parts.engine, path.c_str(), true, false})
                                     .loadResources(parts.asset)) {
    return Error{ErrorCode::BadData, path + ": Filament cannot load it"};
  }
  parts.scene->addEntities(parts.asset->getEntities(), parts.asset->getEntityCount());
  parts.frame_and_light();
  parts.view->setScene(parts.scene);
  parts.view->setViewport(filament::Viewport(0, 0, size.width, size.height));
  parts.view->setPostProcessingEnabled(false);
  parts.view->setShadowingEnabled(false);
  parts.renderer->setClearOptions({.clearColor = {0, 0, 0, 0}, .clear = true});
  return peer;
}

FilamentPeer::FilamentPeer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

FilamentPeer::~FilamentPeer() {
  Parts& parts = *parts_;
  if (parts.asset != nullptr) parts.loader->destroyAsset(parts.asset);
  parts.materials->destroyMaterials();
  delete parts.materials;
  gltfio::AssetLoader::destroy(&parts.loader);
  parts.engine->destroy(parts.ambient);
  parts.engine->destroy(parts.reflections);
  parts.engine->destroy(parts.view);
  parts.engine->destroy(parts.scene);
  parts.engine->destroy(parts.renderer);
  parts.engine->destroy(parts.swap_chain);
  for (const utils::Entity entity : {parts.camera, parts.sun}) {
    parts.engine->destroy(entity);
    utils::EntityManager::get().destroy(entity);
  }
  filament::Engine::destroy(&parts.engine);
}

void FilamentPeer::add_shadow_and_environment(int shadow_side) {
  using filament::Texture;
  Parts& parts = *parts_;
  filament::LightManager& lights = parts.engine->getLightManager();
  filament::LightManager::ShadowOptions options;
  options.mapSize = shadow_side;
  lights.setShadowOptions(lights.getInstance(parts.sun), options);
  lights.setShadowCaster(lights.getInstance(parts.sun), true);
  parts.view->setShadowingEnabled(true);

  // Of the size and format that its own tool writes. What the texels hold does not change the time.
  constexpr std::uint32_t kSide = 256;
  constexpr int kLevels = 5;
  parts.reflections = Texture::Builder()
                          .width(kSide)
                          .height(kSide)
                          .levels(kLevels)
                          .sampler(Texture::Sampler::SAMPLER_CUBEMAP)
                          .format(Texture::InternalFormat::R11F_G11F_B10F)
                          .build(*parts.engine);
  const std::vector<float3> grey(6 * kSide * kSide, float3(0.4F));
  for (int level = 0; level < kLevels; ++level) {
    const std::size_t face_bytes = sizeof(float3) * (kSide >> level) * (kSide >> level);
    parts.reflections->setImage(
        *parts.engine, level,
        {grey.data(), 6 * face_bytes, Texture::Format::RGB, Texture::Type::FLOAT},
        Texture::FaceOffsets(face_bytes));
  }
  parts.engine->flushAndWait();
  const float3 irradiance(0.4F);
  filament::IndirectLight* plain = parts.ambient;
  parts.ambient = filament::IndirectLight::Builder()
                      .irradiance(1, &irradiance)
                      .reflections(parts.reflections)
                      .build(*parts.engine);
  parts.scene->setIndirectLight(parts.ambient);
  parts.engine->destroy(plain);
}

void FilamentPeer::draw(float seconds, Image* read_back) {
  Parts& parts = *parts_;
  gltfio::Animator* animator = parts.asset->getAnimator();
  if (animator->getAnimationCount() > 0) animator->applyAnimation(0, seconds);
  animator->updateBoneMatrices();
  // Its answer only advises skipping a frame when the GPU is behind.
  parts.renderer->beginFrame(parts.swap_chain);
  parts.renderer->render(parts.view);
  if (read_back != nullptr) {
    read_back->size = parts.size;
    read_back->rgba.resize(parts.size.width * parts.size.height * 4);
    parts.renderer->readPixels(
        0, 0, parts.size.width, parts.size.height,
        {read_back->rgba.data(), read_back->rgba.size(), filament::backend::PixelDataFormat::RGBA,
         filament::backend::PixelDataType::UBYTE});
  }
  parts.renderer->endFrame();
  parts.engine->flushAndWait();
}

}  // namespace reprise::bench
