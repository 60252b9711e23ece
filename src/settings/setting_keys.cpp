#include "settings/setting_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "base/os/text.h"
#include "base/thread_role.h"

namespace reprise {
namespace {

constexpr std::string_view kGamePrefix = "game.";

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; start < text.size();) {
    const std::string_view item = text.substr(start, text.find(separator, start) - start);
    start += item.size() + 1;
    items.push_back(trim(item));
  }
  return items;
}

std::optional<int> parse_number(std::string_view text, int least, int most) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  int number = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, failure] = std::from_chars(std::to_address(text.begin()), end, number);
  if (failure != std::errc{} || stop != end || number < least || number > most) return std::nullopt;
  return number;
}

// One "key = value". Offered each known key in turn, it stores the value at the one that is its
// own.
class Assignment {
 public:
  Assignment(std::string_view key, std::optional<std::string_view> value)
      : spelling_(key), key_(lower_case(key)), value_(value) {
    std::replace(key_.begin(), key_.end(), '-', '_');
  }

  Result<> result() const {
    if (!known_) {
      return Error{ErrorCode::InvalidArgument, fmt::format("unknown key '{}'", spelling_)};
    }
    if (expected_.empty()) return {};
    return Error{ErrorCode::InvalidArgument,
                 fmt::format("{}: expected {}, but got {}", spelling_, expected_,
                             value_ ? fmt::format("'{}'", *value_) : "no value")};
  }

  void text(std::string_view key, std::string& into) {
    if (is(key)) store(value_, into, "text");
  }

  void flag(std::string_view key, bool& into) {
    if (!is(key)) return;
    const std::string word = lower_case(trim(value_.value_or("true")));
    std::optional<bool> flag;
    if (word == "true" || word == "on" || word == "yes" || word == "1") flag = true;
    if (word == "false" || word == "off" || word == "no" || word == "0") flag = false;
    store(flag, into, "true or false");
  }

  template <class Field>
  void number(std::string_view key, Field& into, int least, int most) {
    if (!is(key)) return;
    store(parse_number(value_.value_or(""), least, most), into,
          fmt::format("a whole number from {} to {}", least, most));
  }

  void seconds(std::string_view key, float& into, float most) {
    if (!is(key)) return;
    const std::optional<float> number = os::parse_float(std::string(trim(value_.value_or(""))));
    store(number && *number >= 0 && *number <= most ? number : std::nullopt, into,
          fmt::format("seconds from 0 to {}", most));
  }

  void scale(std::string_view key, float& into) {
    if (!is(key)) return;
    const std::optional<float> number = os::parse_float(std::string(trim(value_.value_or(""))));
    store(number && *number >= 0.25F && *number <= 1 ? number : std::nullopt, into,
          "a number from 0.25 to 1");
  }

  template <class Field>
  void choice(std::string_view key, Field& into,
              std::initializer_list<std::pair<std::string_view, Field>> choices) {
    if (!is(key)) return;
    const std::string word = lower_case(trim(value_.value_or("")));
    std::optional<Field> chosen;
    std::string names;
    for (const auto& [name, value] : choices) {
      if (name == word) chosen = value;
      names += (names.empty() ? "one of " : ", ") + std::string(name);
    }
    store(chosen, into, names);
  }

  void size(std::string_view key, Size& into) {
    if (!is(key)) return;
    std::string text = lower_case(value_.value_or(""));
    std::replace(text.begin(), text.end(), 'x', ',');
    const std::optional<std::vector<int>> sides = numbers(text, 1, 8192);
    std::optional<Size> size;
    if (sides && sides->size() == 2) size = Size{sides->front(), sides->back()};
    store(size, into, "WIDTHxHEIGHT, each from 1 to 8192");
  }

  void cores(std::string_view key, std::vector<int>& into) {
    if (!is(key)) return;
    store(value_ ? numbers(*value_, 0, 1023) : std::nullopt, into,
          "a list of cores from 0 to 1023");
  }

  void names(std::string_view key, std::vector<std::string>& into,
             std::initializer_list<std::string_view> allowed) {
    if (!is(key)) return;
    std::optional<std::vector<std::string>> names;
    if (value_) names.emplace();
    for (const std::string_view item : split(value_.value_or(""), ',')) {
      names->push_back(lower_case(item));
      if (std::find(allowed.begin(), allowed.end(), names->back()) != allowed.end()) continue;
      names.reset();
      break;
    }
    std::string expected;
    for (const std::string_view name : allowed) {
      expected += (expected.empty() ? "a list of " : ", ") + std::string(name);
    }
    store(names, into, expected);
  }

 private:
  static std::optional<std::vector<int>> numbers(std::string_view text, int least, int most) {
    std::vector<int> all;
    for (const std::string_view item : split(text, ',')) {
      const std::optional<int> number = parse_number(item, least, most);
      if (!number) return std::nullopt;
      all.push_back(*number);
    }
    return all;
  }

  bool is(std::string_view key) {
    known_ = known_ || key == key_;
    return key == key_;
  }

  template <class Parsed, class Field>
  void store(const std::optional<Parsed>& parsed, Field& into, std::string_view expected) {
    if (parsed) {
      const Parsed& value = *parsed;
      into = value;
    } else {
      expected_ = expected;
    }
  }

  std::string_view spelling_;
  std::string key_;
  std::optional<std::string_view> value_;
  bool known_ = false;
  std::string expected_;  // Set if the value was refused.
};

// Every key that there is. docs/settings.md lists the same.
void offer_keys(Assignment& to, Settings& settings) {
  to.text("title", settings.title);
  for (const char* key : {"window_size", "size"}) to.size(key, settings.window_size);
  to.choice("threads", settings.threads,
            {{"pipelined", ThreadLayout::Pipelined}, {"single", ThreadLayout::Single}});
  for (const Role role : {Role::Event, Role::Game, Role::Render, Role::Rhi}) {
    ThreadSettings& thread = settings.roles.at(static_cast<std::size_t>(role));
    to.cores(fmt::format("roles.{}.cores", role_name(role)), thread.cores);
    to.number(fmt::format("roles.{}.priority", role_name(role)), thread.priority, -20, 19);
  }
  to.number("frame_rate", settings.frame_rate, 0, 1000);
  to.flag("draw_on_demand", settings.draw_on_demand);
  to.seconds("fixed_step", settings.fixed_step, 0.1F);
  to.flag("loading_screen", settings.loading_screen);
  to.flag("run_without_focus", settings.run_without_focus);
  to.text("data_dir", settings.data_dir);
  to.text("cache_dir", settings.cache_dir);
  to.number("cache_limit_mb", settings.cache_limit_mb, 0, 1 << 20);

  for (const char* key : {"gpu.backend", "gpu"}) {
    to.choice(
        key, settings.gpu.backend,
        {{"gles", GpuBackend::Gles}, {"vulkan", GpuBackend::Vulkan}, {"null", GpuBackend::Null}});
  }
  to.choice("gpu.msaa", settings.gpu.msaa, {{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}, {"auto", 0}});
  to.scale("gpu.render_scale", settings.gpu.render_scale);
  to.scale("gpu.min_render_scale", settings.gpu.min_render_scale);
  to.number("gpu.texture_budget_mb", settings.gpu.texture_budget_mb, 0, 1 << 20);
  to.flag("gpu.shader_cache", settings.gpu.shader_cache);
  to.flag("gpu.keep_context_on_trim", settings.gpu.keep_context_on_trim);

  for (const char* key : {"audio.backends", "audio"}) {
    to.names(key, settings.audio.backends,
             {"aaudio", "opensles", "opensles-direct", "sdl", "null"});
  }
  to.number("audio.mix_ahead_ms", settings.audio.mix_ahead_ms, 0, 500);
  to.number("audio.stall_ms", settings.audio.stall_ms, 10, 10000);
  MixerSettings& mixer = settings.audio.mixer;
  to.choice(
      "audio.resampler", mixer.resampler,
      {{"linear", Resampler::Linear}, {"cubic", Resampler::Cubic}, {"sinc", Resampler::Sinc}});
  to.number("audio.max_voices", mixer.max_voices, 1, MixerSettings::kCountLimit);
  to.number("audio.max_playing", mixer.max_playing, 1, MixerSettings::kCountLimit);
  to.flag("audio.limiter", mixer.limiter);
}

}  // namespace

Result<> apply_setting(std::string_view key, std::optional<std::string_view> value,
                       Settings& settings) {
  if (key.size() > kGamePrefix.size() && lower_case(key).starts_with(kGamePrefix)) {
    settings.game[std::string(key.substr(kGamePrefix.size()))] = value.value_or("true");
    return {};
  }
  Assignment assignment(key, value);
  offer_keys(assignment, settings);
  return assignment.result();
}

}  // namespace reprise
