#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "settings/setting_keys.h"
#include "settings/settings_reader.h"
#include "settings/settings_text.h"

namespace reprise {
namespace {

struct Word {
  std::string text;
  std::size_t line = 0;
};

// The length of the blank that starts `text`, or zero. Web pages add no-break spaces.
std::size_t blank_length(std::string_view text) {
  if (text.starts_with("\xC2\xA0")) return 2;
  return text.find_first_of(" \t\r\n") == 0 ? 1 : 0;
}

// Splits as a shell does, but with no escapes: either kind of quote protects the other.
Result<std::vector<Word>> split_words(const std::string& source, std::string_view text) {
  std::vector<Word> words;
  std::size_t line = 1;
  bool in_word = false;
  const auto skip_to = [&text](std::size_t end) { text.remove_prefix(std::min(end, text.size())); };
  while (!text.empty()) {
    const char next = text.front();
    if (const std::size_t blank = blank_length(text.substr(0, 2))) {
      if (next == '\n' || (next == '\r' && !text.starts_with("\r\n"))) ++line;
      in_word = false;
      skip_to(blank);
      continue;
    }
    if (next == '#' && !in_word) {
      skip_to(text.find_first_of("\r\n"));
      continue;
    }
    if (!std::exchange(in_word, true)) words.push_back({.line = line});
    if (next == '"' || next == '\'') {
      const std::array ends = {next, '\r', '\n'};
      const std::size_t end = text.find_first_of(ends.data(), 1, ends.size());
      if (end == std::string_view::npos || text[end] != next) {
        return error_at(source, line, "a quote is not closed");
      }
      words.back().text += text.substr(1, end - 1);
      skip_to(end + 1);
    } else if (text.starts_with("\u201C") || text.starts_with("\u2018")) {
      return error_at(source, line, "a curly quote; use \" or ' around a value");
    } else {
      words.back().text += next;
      skip_to(1);
    }
  }
  return words;
}

// After "--key", the next word is its value unless it starts with "--" too. After a bare "key",
// "other=1" is not its value either.
bool is_value_of(std::string_view key, std::string_view word) {
  return !word.starts_with("--") && (key.starts_with("--") || word.find('=') == std::string::npos);
}

Result<> apply_words(const std::string& source, std::string_view text, Settings& settings) {
  const Result<std::vector<Word>> split = split_words(source, text);
  if (!split) return split.error();
  const std::vector<Word>& words = *split;
  Settings changed = settings;
  for (std::size_t next = 0; next < words.size();) {
    const Word& word = words[next++];
    const auto line_goes_on = [&] { return next < words.size() && words[next].line == word.line; };
    std::string_view key = word.text;
    std::optional<std::string_view> value;
    if (const std::size_t equals = key.find('='); equals != std::string_view::npos) {
      value = key.substr(equals + 1);
      key = key.substr(0, equals);
    } else if (line_goes_on() && words[next].text == "=") {
      ++next;
      value = line_goes_on() ? std::string_view(words[next++].text) : "";
    } else if (line_goes_on() && is_value_of(key, words[next].text)) {
      value = words[next++].text;
    }
    key.remove_prefix(std::min(key.find_first_not_of('-'), key.size()));
    if (const Result<> applied = apply_setting(key, value, changed); !applied) {
      return error_at(source, word.line, applied.error().message);
    }
  }
  settings = std::move(changed);
  return {};
}

}  // namespace

Result<> apply_arguments(std::string_view text, Settings& settings) {
  const std::string source = "launch arguments";
  if (Result<> checked = check_settings_text(source, text); !checked) return checked;
  return apply_words(source, text, settings);
}

Result<> apply_arguments_file(const File& file, Settings& settings) {
  const Result<std::string> text = read_settings_text(file);
  if (!text) return text.error();
  return apply_words(file.name(), *text, settings);
}

}  // namespace reprise
