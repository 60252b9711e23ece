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
  Size size() const override { return {100, 100}; }
  bool is_shown() const override { return true; }
  std::span<const LoadedModel> models() const override { return loaded; }
  bool is_coming(ViewId model) override { return model == coming; }
  const Result<std::shared_ptr<const Model>>* file(RequestId) const override { return nullptr; }
  void amend(ViewId, FunctionRef<void(ViewDescription&)> change) override { change(description); }
  void report(ViewId, const Error& error) override { errors.push_back(error.message); }
  void tell(const ViewEvent&) override {}
  void note(ViewId, const PlayStatus&) override {}

  void show(RequestId request) {
    const Vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    scene_.clear();
    model_ = scene_.spawn(*make_model({.positions = corners, .material_name = "Paint"}));
    description.model = {.loaded = {request}};
  }
  void reconcile() {
    loaded.front() = {kMainView, std::make_shared<ViewDescription>(description),
                      scene_.model(model_), description.model.loaded.request};
    viewer.reconcile(*this);
  }
  float roughness() { return scene_.material(model_, "Paint")->roughness; }

  Viewer viewer;
  std::vector<LoadedModel> loaded{1};
  ViewId coming = 0;
  ViewDescription description;
  std::vector<std::string> errors;

 private:
  Scene scene_;
  Node model_;
};

TEST_F(ReconcileTest, TheCameraAndTheLightComeBackWithEachModel) {
  description.environment.exposure = 2;
  description.camera = {.distance = 5};
  description.light.direction = {0, -1, 0};
  reconcile();
  EXPECT_EQ(scene().environment().exposure, 2);
  for (const RequestId request : {1, 2}) {
    show(request);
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

TEST_F(ReconcileTest, ANewBodyIsHiddenUntilItsGarmentsHaveLoadedButAShownOneStays) {
  const auto worn = std::make_shared<ViewDescription>();
  worn->placement.kind = Placement::Kind::Worn;
  loaded.push_back({.id = 2, .description = worn, .loading = true});
  show(1);
  reconcile();
  EXPECT_TRUE(scene().bounds().empty());
  for (const bool loading : {false, true}) {
    loaded.back().loading = loading;
    reconcile();
    EXPECT_FALSE(scene().bounds().empty());
  }
}

TEST_F(ReconcileTest, AnAnimationWaitsForAModelThatTheViewHasYetToHearOf) {
  show(1);
  Playback& playback = description.model.current().layers[""];
  playback = {.clip = Playback::Clip::Named, .name = "Idle", .serial = 1, .source = coming = 2};
  reconcile();
  EXPECT_TRUE(errors.empty());
  EXPECT_EQ(playback.name, "Idle");
  EXPECT_TRUE(scene().bounds().empty());

  coming = 0;
  reconcile();
  EXPECT_EQ(errors, std::vector<std::string>{"the model with the animation has been removed"});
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
  settings.layers[""] = {Playback::Clip::Named, "Dance", {}, 1};
  settings.morphs["Smile"] = 1;
  settings.materials = {{"Paint", {.roughness = 1}}, {"Skin", {}}};
  reconcile();
  reconcile();
  EXPECT_EQ(errors.size(), 3U);
  EXPECT_EQ(roughness(), 1);
  EXPECT_EQ(settings.layers[""].clip, Playback::Clip::First);
  EXPECT_TRUE(settings.morphs.empty());
  EXPECT_EQ(settings.materials.size(), 1U);
}

}  // namespace
}  // namespace reprise::test
