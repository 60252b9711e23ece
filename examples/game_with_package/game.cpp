// A game in C++ that leaves its view to the package in its assets, and talks to it.
#include <reprise/package.h>

#include <string>

using namespace reprise;

class Game : public PackageApp {
 public:
  Game() : PackageApp(options_for(this)) {}

  Result<> start() override {
    Result<> started = PackageApp::start();
    if (started) package()->message("play");
    return started;
  }

 private:
  static PackageOptions options_for(const Game* game) {
    PackageOptions options = {.id = "bonus-level"};
    options.on_message = [game](const std::string& text) {
      game->engine().log().info("the level says: " + text);
      return Result<>();
    };
    return options;
  }
};

REPRISE_APP(Game)
