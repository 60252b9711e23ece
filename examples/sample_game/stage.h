#pragma once

#include <reprise/scene.h>

#include <array>
#include <vector>

#include "pictures.h"
#include "run.h"
#include "shapes.h"

namespace gem_run {

// Shows a run. A fixed ring of rows is moved along, so that a frame makes no node.
class Stage {
 public:
  Stage(reprise::Scene& scene, const Shapes& shapes, const Pictures& pictures);

  void fit(reprise::Size size);
  void show(const Run& run, Cell hit, float seconds);

 private:
  struct Row {
    reprise::Node root;
    std::array<reprise::Node, kLanes> gems;
    std::array<reprise::Node, kLanes> blocks;
    std::array<reprise::Node, 4> pines;
  };

  void show_row(const Run& run, int number);
  void add_sparks(const Run& run, reprise::Vec3 ship);

  reprise::Scene& scene_;
  reprise::Node camera_;
  reprise::Node ship_;
  reprise::Node emitter_;
  std::array<Row, 17> rows_;
  reprise::ParticleStyle style_;
  std::vector<reprise::Particle> particles_;
  float clock_ = 0;
  float since_gem_ = 1;
  float since_crash_ = 1;
};

}  // namespace gem_run
