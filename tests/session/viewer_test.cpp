// The viewer, on a scene and a description of the test's own.
#include "viewer/viewer.h"

#include <gtest/gtest.h>

namespace reprise::test {
namespace {

class ReconcileTest : public testing::Test, public DescribedView {
 protected:
  ViewId id() const override { return kMainView; }
  Scene& scene() override { return scene_; }
  Node model() const override { return model_; }
  RequestId request() const override { return description.model.loaded.request; }
  const std::shared_ptr<const EnvironmentMap>& environment_map() const override { return map_; }
  void amend(const std::function<void(ViewDescription&)>& change) override { change(description); }
  void report(const Error& error) override { errors.push_back(error.message); }

  void show(RequestId loaded) {
    const Vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    scene_.clear();
    model_ = scene_.spawn(*make_model({.positions = corners, .material_name = "Paint"}));
    description.model = {.loaded = {loaded}};
  }
  void reconcile() { viewer.reconcile(*this, ViewDescription(description)); }
  float roughness() { return scene_.material(model_, "Paint")->roughness; }

  Viewer viewer;
  ViewDescription description;
  std::vector<std::string> errors;

 private:
  Scene scene_;
  Node model_;
  std::shared_ptr<const EnvironmentMap> map_;
};

TEST_F(ReconcileTest, TheCameraAndTheLightComeBackWithEachModel) {
  description.environment.exposure = 2;
  description.camera = {.distance = 5};
  description.light.direction = {0, -1, 0};
  reconcile();
  EXPECT_EQ(scene().environment().exposure, 2);
  for (const RequestId loaded : {1, 2}) {
    show(loaded);
    reconcile();
    reconcile();
    ASSERT_EQ(scene().cameras().size(), 1U);
    EXPECT_EQ(scene().transform(scene().cameras()[0]).position, (Vec3{0, 0, 5}));
    EXPECT_EQ(scene().lights().size(), 1U);
  }
  description.light = {};
  reconcile();
  EXPECT_TRUE(scene().lights().empty());
}

TEST_F(ReconcileTest, WhatIsSetForTheNextModelLeavesThisOneAlone) {
  show(1);
  description.model.current().materials["Paint"].roughness = 0.25F;
  description.model.wanted = {2};
  description.model.current().materials["Paint"].roughness = 1;
  description.model.current().morphs["Smile"] = 1;
  reconcile();
  EXPECT_EQ(roughness(), 0.25F);
  EXPECT_TRUE(errors.empty());
}

TEST_F(ReconcileTest, ANameThatTheModelLacksIsReportedOnceAndForgotten) {
  show(1);
  ModelDescription& settings = description.model.current();
  settings.playback = {Playback::Clip::Named, "Dance", {}, 1};
  settings.morphs["Smile"] = 1;
  settings.materials = {{"Paint", {.roughness = 1}}, {"Skin", {}}};
  reconcile();
  reconcile();
  EXPECT_EQ(errors.size(), 3U);
  EXPECT_EQ(roughness(), 1);
  EXPECT_EQ(settings.playback.clip, Playback::Clip::First);
  EXPECT_TRUE(settings.morphs.empty());
  EXPECT_EQ(settings.materials.size(), 1U);
}

}  // namespace
}  // namespace reprise::test
