#include "c_api/embedded.h"

#include <algorithm>
#include <future>

#include "support/eventually.h"

namespace reprise::test {

std::string card_model(bool lit) {
  // Floats: four corners, their moves halfway to the centre, two times, and two pairs of places.
  const std::string data =
      "AACAvwAAgL8AAAAAAACAPwAAgL8AAAAAAACAvwAAgD8AAAAAAACAPwAAgD8AAAAAAAAAPwAAAD8AAAAAAAAAvwAA"
      "AD8AAAAAAAAAPwAAAL8AAAAAAAAAvwAAAL8AAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEhC"
      "AAAAAAAAAAAAAEhCAAAAAAAAAAA=";
  const std::string unlit = lit ? "" : R"(, "extensions": {"KHR_materials_unlit": {}})";
  return R"({"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_unlit"],
    "scenes": [{"nodes": [0, 1]}],
    "nodes": [{"name": "Card", "mesh": 0}, {"camera": 0, "translation": [0, 0, -1]}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
    "meshes": [{"extras": {"targetNames": ["Shrink"]}, "primitives": [
      {"mode": 5, "material": 0, "attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]}]}],
    "animations": [
      {"name": "Stay", "samplers": [{"input": 2, "output": 3}],
       "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
      {"name": "Leave", "samplers": [{"input": 2, "output": 4}],
       "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
    "accessors": [
      {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4,
       "min": [-1, -1, 0], "max": [1, 1, 0]},
      {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "type": "VEC3", "count": 4,
       "min": [-0.5, -0.5, 0], "max": [0.5, 0.5, 0]},
      {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "type": "SCALAR", "count": 2,
       "min": [0], "max": [1]},
      {"bufferView": 0, "byteOffset": 104, "componentType": 5126, "type": "VEC3", "count": 2},
      {"bufferView": 0, "byteOffset": 128, "componentType": 5126, "type": "VEC3", "count": 2}],
    "bufferViews": [{"buffer": 0, "byteLength": 152}],
    "buffers": [{"byteLength": 152, "uri": "data:application/octet-stream;base64,)" +
         data + R"("}],
    "materials": [{"name": "Paint",
      "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0})" +
         unlit + "}]}";
}

std::string loud_wav(std::uint32_t frames) {
  const std::array<std::uint32_t, 11> header = {0x46464952, 36 + 2 * frames, 0x45564157, 0x20746D66,
                                                16,         0x10001,         8000,       16000,
                                                0x100002,   0x61746164,      2 * frames};
  std::string wav(reinterpret_cast<const char*>(header.data()), sizeof header);
  for (std::uint32_t i = 0; i < frames; ++i) wav += i % 40 < 20 ? "\x01\x40" : "\x01\xC0";
  return wav;
}

std::uint32_t argb_at(const Image& image, int x, int y) {
  const std::uint8_t* rgba = &image.rgba.at(4 * (y * image.size.width + x));
  return std::uint32_t{rgba[3]} << 24U | rgba[0] << 16U | rgba[1] << 8U | rgba[2];
}

int count_pixels(const Image& image, std::uint32_t color) {
  int count = 0;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) count += argb_at(image, x, y) == color ? 1 : 0;
  }
  return count;
}

Embedded::Embedded(const std::function<void(reprise_config&)>& configure) {
  using std::to_string;
  const std::string cache_dir = folder / "cache";
  reprise_config config = {.struct_size = sizeof config,
                           .flags = REPRISE_CONFIG_HEADLESS,
                           .cache_dir = cache_dir.c_str(),
                           .assets_dir = folder.path().c_str(),
                           .user = this};
  config.on_state = [](void* self, reprise_state state) {
    note(self, "state " + to_string(state));
  };
  config.on_error = [](void* self, reprise_view view, reprise_result code, const char* message) {
    note(self, "error " + to_string(view) + " " + to_string(code) + " " + message);
  };
  config.on_opened = [](void* self, reprise_view view, reprise_result code, const char* message) {
    note(self, "opened " + to_string(view) + " " + to_string(code) + " " + message);
  };
  config.on_message = [](void* self, const char* text, size_t size) {
    note(self, "message " + std::string(text, size));
  };
  config.on_progress = [](void* self, reprise_view view, float fraction) {
    note(self, "progress " + to_string(view) + " " + to_string(static_cast<int>(100 * fraction)));
  };
  config.on_ready = [](void* self, reprise_view view) { note(self, "ready " + to_string(view)); };
  if (configure) configure(config);
  EXPECT_OK(reprise_create(&config, &engine_));
}

void Embedded::note_event(void* self, const reprise_event* event) {
  using std::to_string;
  if (event->type != REPRISE_EVENT_OPENED && event->type != REPRISE_EVENT_READY) return;
  note(self, (event->type == REPRISE_EVENT_READY ? "event ready " : "event opened ") +
                 to_string(event->request) + " " + to_string(event->result));
}

void Embedded::note(void* self, const std::string& line) {
  auto& embedded = *static_cast<Embedded*>(self);
  if (embedded.on_line) embedded.on_line(line);
  const std::lock_guard lock(embedded.mutex_);
  embedded.lines_.push_back(line);
}

std::string Embedded::take(const std::string& start) {
  std::string taken;
  const bool came = eventually([&] {
    const std::lock_guard lock(mutex_);
    const auto found = std::find_if(lines_.begin(), lines_.end(), [&](const std::string& line) {
      return line.starts_with(start);
    });
    if (found == lines_.end()) return false;
    taken = *found;
    lines_.erase(found);
    return true;
  });
  EXPECT_TRUE(came) << "no \"" << start << "\" among " << testing::PrintToString(lines());
  return taken;
}

std::vector<std::string> Embedded::lines() {
  const std::lock_guard lock(mutex_);
  return lines_;
}

reprise_result Embedded::attach(reprise_view view, void* window) const {
  const reprise_surface surface = {sizeof surface, 32, 32, 1, window};
  return reprise_attach(engine_, view, &surface);
}

reprise_result Embedded::open(const std::string& model, reprise_view view) const {
  return reprise_open_bytes(engine_, view, model.data(), model.size(), nullptr, nullptr);
}

testing::AssertionResult Embedded::show(const std::string& model) {
  if (attach() != REPRISE_OK || open(model) != REPRISE_OK ||
      reprise_activate(engine_) != REPRISE_OK) {
    return testing::AssertionFailure() << reprise_last_error();
  }
  const std::string opened = take("opened 1");
  if (opened != "opened 1 0 ") return testing::AssertionFailure() << opened;
  return testing::AssertionResult(!take("ready 1").empty());
}

testing::AssertionResult Embedded::quit_and_reenter() {
  if (reprise_quit(engine_) != REPRISE_OK || take_state(REPRISE_STATE_DORMANT).empty() ||
      reprise_reenter(engine_) != REPRISE_OK) {
    return testing::AssertionFailure() << reprise_last_error();
  }
  return testing::AssertionSuccess();
}

Image Embedded::capture(reprise_view view, Size size) const {
  using Answer = std::promise<Image>;
  const auto done = [](void* user, reprise_result result, const char* message,
                       const reprise_bitmap* bitmap) {
    const std::unique_ptr<Answer> answer(static_cast<Answer*>(user));
    EXPECT_EQ(result, REPRISE_OK) << message;
    Image image;
    if (bitmap != nullptr) {
      image.size = {bitmap->width, bitmap->height};
      image.rgba.assign(bitmap->rgba, bitmap->rgba + 4 * bitmap->width * bitmap->height);
    }
    answer->set_value(image);
  };
  auto* answer = new Answer;
  std::future<Image> image = answer->get_future();
  const reprise_result asked =
      reprise_capture(engine_, view, size.width, size.height, done, answer);
  if (asked != REPRISE_OK) done(answer, asked, reprise_last_error(), nullptr);
  return image.get();
}

}  // namespace reprise::test
