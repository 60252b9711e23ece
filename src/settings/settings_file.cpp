// toml++ asserts, and with NDEBUG assumes, what "[.a]" makes false. Left alone, it reports that.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <optional>

#include "base/os/text.h"
#include "settings/setting_keys.h"
#include "settings/settings_reader.h"
#include "settings/settings_text.h"

namespace reprise {
namespace {

// toml++ recurses once for each part of a dotted key, and sets no limit of its own.
constexpr std::ptrdiff_t kMaxDots = 2000;
constexpr int kMaxKeyParts = 8;

// toml++ 3.4 has undefined behaviour when it asks whether a letter from U+00A1 to U+0499 is a
// blank, as it does outside quotes and after a backslash. So it never sees one: while it parses,
// they are moved up by 0xD0000, where Unicode has no characters.
constexpr std::string_view kMovedLetter = "\xF3\x90";  // The two bytes that this adds in UTF-8.
constexpr char kLeadBit = 0x40;

std::string hide_letters(std::string_view text) {
  std::string hidden;
  for (; !text.empty(); text.remove_prefix(1)) {
    const std::string_view letter = text.substr(0, 2);
    const bool hides = letter >= "\u00A1" && letter <= "\u0499";
    if (hides) hidden += kMovedLetter;
    hidden += hides ? static_cast<char>(text.front() ^ kLeadBit) : text.front();
  }
  return hidden;
}

std::string show_letters(std::string_view hidden) {
  std::string text;
  for (; !hidden.empty(); hidden.remove_prefix(1)) {
    const std::string_view letter = hidden.substr(0, 4);
    const bool shows = letter >= "\U000D00A1" && letter <= "\U000D0499";
    if (shows) hidden.remove_prefix(kMovedLetter.size());
    text += shows ? static_cast<char>(hidden.front() ^ kLeadBit) : hidden.front();
  }
  return text;
}

std::optional<std::string> scalar_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return show_letters(text->get());
  if (const auto* number = node.as_integer()) return fmt::format("{}", number->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  return std::nullopt;
}

std::optional<std::vector<std::string>> items_of(const toml::node& node) {
  std::vector<std::string> items;
  const toml::array* list = node.as_array();
  for (std::size_t i = 0; i < (list != nullptr ? list->size() : 1); ++i) {
    std::optional<std::string> item = scalar_text(list != nullptr ? (*list)[i] : node);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
  }
  return items;
}

class DocumentReader {
 public:
  DocumentReader(const std::string& source, const DeviceFacts& device)
      : source_(source), device_(device) {}

  Result<> apply(toml::table& document, Settings& settings) const {
    toml::array rules;
    if (toml::node* node = document.get("rule")) {
      if (!node->is_array_of_tables()) return error(*node, "a rule starts with [[rule]]");
      rules = std::move(*node->as_array());
      document.erase("rule");
    }
    if (Result<> applied = apply_table(document, "", 1, settings); !applied) return applied;
    for (toml::node& rule : rules) {
      const Result<bool> matches = take_conditions(*rule.as_table());
      if (!matches) return matches.error();
      // A mistake in a rule for another phone is reported on this one too.
      Settings unused;
      Result<> applied = apply_table(*rule.as_table(), "", 1, *matches ? settings : unused);
      if (!applied) return applied;
    }
    return {};
  }

 private:
  Error error(const toml::node& node, std::string_view cause) const {
    return error_at(source_, node.source().begin.line, cause);
  }

  Result<> apply_table(const toml::table& table, const std::string& prefix, int depth,
                       Settings& settings) const {
    if (depth > kMaxKeyParts) return error(table, "a key has more than 8 parts");
    for (const auto& [name, node] : table) {
      const std::string key = prefix + show_letters(name.str());
      const toml::table* inner = node.as_table();
      Result<> applied = inner != nullptr ? apply_table(*inner, key + '.', depth + 1, settings)
                                          : apply_value(key, node, settings);
      if (!applied) return applied;
    }
    return {};
  }

  Result<> apply_value(const std::string& key, const toml::node& node, Settings& settings) const {
    const auto items = items_of(node);
    if (!items) {
      return error(node, key + ": expected text, a number, true, false or a list of those");
    }
    std::string value;
    for (const std::string& item : *items) value += item + ',';
    if (!value.empty()) value.pop_back();
    const Result<> applied = apply_setting(key, value, settings);
    if (!applied) return error(node, applied.error().message);
    return {};
  }

  // Removes the conditions from a rule, which leaves its settings, and tells whether all hold.
  Result<bool> take_conditions(toml::table& rule) const {
    const std::size_t keys = rule.size();
    bool matches = true;
    for (const std::string_view bound : {"min_api", "max_api"}) {
      const toml::node* node = rule.get(bound);
      if (node == nullptr) continue;
      const std::optional<std::int64_t> level = node->value_exact<std::int64_t>();
      if (!level)
        return error(*node, std::string(bound) + ": expected a whole number, without quotes");
      const int api = device_.api_level;
      matches = matches && api > 0 && (bound == "min_api" ? api >= *level : api <= *level);
      rule.erase(bound);
    }
    for (const std::string_view key : {"model", "gpu_name"}) {
      const toml::node* node = rule.get(key);
      if (node == nullptr) continue;
      const auto patterns = items_of(*node);
      if (!patterns) {
        return error(*node, std::string(key) + ": expected a pattern or a list of patterns");
      }
      matches = matches && std::ranges::any_of(*patterns, [&](const std::string& pattern) {
                  const std::string& name = key == "model" ? device_.model : gpu_name();
                  return os::matches_wildcards(pattern, name);
                });
      rule.erase(key);
    }
    if (rule.size() == keys) return error(rule, "a rule needs model, gpu_name, min_api or max_api");
    return matches;
  }

  const std::string& gpu_name() const {
    if (!gpu_name_) gpu_name_ = device_.find_gpu_name ? device_.find_gpu_name() : "";
    return *gpu_name_;
  }

  const std::string& source_;
  const DeviceFacts& device_;
  mutable std::optional<std::string> gpu_name_;
};

}  // namespace

Result<> apply_settings_file(const File& toml, const DeviceFacts& device, Settings& settings) {
  const Result<std::string> text = read_settings_text(toml);
  if (!text) return text.error();
  if (std::count(text->begin(), text->end(), '.') > kMaxDots) {
    return Error{ErrorCode::TooLarge, toml.name() + ": more than 2000 dots, too many to nest"};
  }
  toml::table document;
  try {
    document = toml::parse(hide_letters(*text));
  } catch (const toml::parse_error& error) {
    return error_at(toml.name(), error.source().begin.line, show_letters(error.description()));
  }
  Settings changed = settings;
  Result<> applied = DocumentReader(toml.name(), device).apply(document, changed);
  if (applied) settings = std::move(changed);
  return applied;
}

Result<> apply_settings_in(const Mount& mount, const DeviceFacts& device, Settings& settings) {
  const Result<std::shared_ptr<File>> file = mount.open("reprise.toml");
  if (file) return apply_settings_file(**file, device, settings);
  if (file.error().code == ErrorCode::NotFound) return {};
  return file.error();
}

}  // namespace reprise
