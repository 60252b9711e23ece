#include "simulator/scenario/scenario.h"

#include <algorithm>
#include <new>
#include <set>

#include "simulator/scenario/logcat.h"
#include "simulator/scenario/syntax.h"
#include "simulator/scenario/text.h"

namespace reprise::sim {
namespace {

// Any order may be played, but a callback needs an activity to go to.
Result<> check_activities_exist(const std::vector<Step>& steps, const std::string& path) {
  std::set<int> created;
  int addressed = 1;
  for (const Step& step : steps) {
    if (step.name == "activity") addressed = step.number(0);
    if (step.name == "create") created.insert(addressed);
    if (needs_activity(step) && !created.contains(addressed)) {
      return error_at(
          path, step.line,
          step.name + " comes before any `create` of activity " + std::to_string(addressed));
    }
  }
  return {};
}

// A scenario with a mistake in it may quote a lifecycle line, so this goes by its steps.
bool has_any_step(std::string_view text) {
  for (int looked_at = 0; looked_at < 5 && !text.empty();) {
    const std::string_view line = trimmed(take_line(text));
    if (line.empty() || line.starts_with('#')) continue;
    if (parse_step(line)) return true;
    ++looked_at;
  }
  return false;
}

std::string stem_of(const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  return name.substr(0, std::max<std::size_t>(name.rfind('.'), 1));
}

}  // namespace

Result<std::vector<Step>> parse_scenario(std::string_view text, const std::string& path) {
  std::vector<Step> steps;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = trimmed(take_line(text));
    if (line.empty() || line.starts_with('#')) continue;
    if (steps.size() == max_steps) return error_at(path, number, "more than 100,000 steps");
    auto step = parse_step(line);
    if (!step) return error_at(path, number, step.error().message);
    step->line = number;
    steps.push_back(std::move(*step));
  }
  if (steps.empty()) return Error{ErrorCode::BadData, path + ": has no steps"};
  if (const auto checked = check_activities_exist(steps, path); !checked) return checked.error();
  return steps;
}

Result<std::vector<Step>> parse_scenario_or_logcat(std::string_view text, const std::string& path) {
  auto steps = parse_scenario(text, path);
  if (steps || has_any_step(text)) return steps;
  auto replay = steps_from_logcat(text, path);
  if (!replay || !replay->empty()) return replay;
  if (path.ends_with(".scenario")) return steps;
  return Error{
      ErrorCode::BadData,
      steps.error().message + "; nor is it a logcat capture with `lifecycle:` or APP_CMD_ lines"};
}

Result<Scenario> read_scenario(const std::string& path) try {
  const auto text = read_text(path);
  if (!text) return text.error();
  auto steps = parse_scenario_or_logcat(*text, path);
  if (!steps) return steps.error();
  return Scenario{stem_of(path), path, std::move(*steps)};
} catch (const std::bad_alloc&) {
  return Error{ErrorCode::TooLarge, path + ": there is not enough memory to read it"};
}

std::string text_of(const std::vector<Step>& steps) {
  std::string text;
  for (const Step& step : steps) text += text_of(step) + "\n";
  return text;
}

}  // namespace reprise::sim
