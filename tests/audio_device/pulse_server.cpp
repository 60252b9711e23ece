#include "audio_device/pulse_server.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "support/eventually.h"

namespace reprise::test {
namespace {

constexpr std::size_t kFrameBytes = 2 * sizeof(float);

std::size_t frames_in(const std::string& path) {
  std::error_code absent;
  const std::uintmax_t bytes = std::filesystem::file_size(path, absent);
  return absent ? 0 : bytes / kFrameBytes;
}

}  // namespace

PulseServer::PulseServer() { start(); }

std::vector<std::string> PulseServer::env() const {
  return {"SDL_AUDIODRIVER=pulseaudio", "PULSE_SERVER=unix:" + folder_ / "socket",
          "PULSE_COOKIE=" + folder_ / "cookie", "PULSE_RUNTIME_PATH=" + folder_ / "run"};
}

void PulseServer::start() {
  std::vector<std::string> private_env = env();
  private_env.insert(private_env.end(), {"HOME=" + folder_.path(), "XDG_CONFIG_HOME",
                                         "DBUS_SESSION_BUS_ADDRESS", "DISPLAY"});
  server_.emplace(
      std::vector<std::string>{
          "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no",
          "--disable-shm=yes", "--realtime=no", "--high-priority=no", "-L",
          "module-null-sink sink_name=speaker format=float32le rate=48000 norewinds=1", "-L",
          "module-native-protocol-unix auth-anonymous=1 socket=" + folder_ / "socket"},
      private_env);
  if (!eventually([&] { return std::filesystem::exists(folder_ / "socket"); })) {
    throw std::runtime_error("PulseAudio did not start: " + server_->err());
  }
  if (!eventually([&] { return run({"pactl", "info"}, private_env).status == 0; })) {
    throw std::runtime_error("PulseAudio does not answer: " + server_->err());
  }
  recorder_.emplace(std::vector<std::string>{"parec", "--device=speaker.monitor",
                                             "--format=float32le", "--rate=48000", "--channels=2",
                                             "--latency-msec=20", "--raw", folder_ / "heard"},
                    private_env);
  record(1);
}

void PulseServer::kill() {
  server_.reset();
  recorder_.reset();
  std::filesystem::remove(folder_ / "socket");
  std::filesystem::remove(folder_ / "heard");
}

std::vector<float> PulseServer::record(int milliseconds) const {
  const std::string path = folder_ / "heard";
  const std::size_t first = frames_in(path);
  const std::size_t frames = std::size_t{48} * milliseconds;
  if (!eventually([&] { return frames_in(path) >= first + frames; })) {
    throw std::runtime_error("parec records nothing: " + recorder_->err());
  }
  std::vector<float> samples(2 * frames);
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(first * kFrameBytes));
  file.read(reinterpret_cast<char*>(samples.data()),
            static_cast<std::streamsize>(frames * kFrameBytes));
  return samples;
}

float PulseServer::peak(int milliseconds) const {
  float peak = 0;
  for (const float sample : record(milliseconds)) peak = std::max(peak, std::abs(sample));
  return peak;
}

}  // namespace reprise::test
