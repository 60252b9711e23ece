// Lua's patterns, by a matcher that counts its steps. Lua's own cannot be stopped, and a pattern of
// a dozen characters can keep it busy for years.

#include <algorithm>
#include <array>
#include <string_view>

#include "script/library.h"
#include "script/vm.h"

namespace reprise::script {
namespace {

constexpr std::size_t kNoMatch = std::string_view::npos;

std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

void push(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

// As after '%'. The classes are ASCII's, whatever the locale.
bool is_in_class(unsigned char c, unsigned char name) {
  const auto within = [c](char low, char high) { return c >= low && c <= high; };
  const bool letter = within('a', 'z') || within('A', 'Z');
  const bool digit = within('0', '9');
  const bool negated = name >= 'A' && name <= 'Z';
  bool found = false;
  // clang-format off
  switch (negated ? name - 'A' + 'a' : name) {
    case 'a': found = letter; break;
    case 'c': found = c < ' ' || c == 127; break;
    case 'd': found = digit; break;
    case 'g': found = within('!', '~'); break;
    case 'l': found = within('a', 'z'); break;
    case 'p': found = within('!', '~') && !letter && !digit; break;
    case 's': found = c == ' ' || within('\t', '\r'); break;
    case 'u': found = within('A', 'Z'); break;
    case 'w': found = letter || digit; break;
    case 'x': found = digit || within('a', 'f') || within('A', 'F'); break;
    default: return c == name;
  }
  // clang-format on
  return found != negated;
}

// `set` is what lies between the brackets.
bool is_in_set(unsigned char c, std::string_view set) {
  const bool negated = set.front() == '^';
  const auto at = [set](std::size_t i) { return static_cast<unsigned char>(set[i]); };
  for (std::size_t i = negated ? 1 : 0; i < set.size(); ++i) {
    bool found = at(i) == c;
    if (set[i] == '%') {
      found = is_in_class(c, ++i < set.size() ? at(i) : ']');
    } else if (i + 2 < set.size() && set[i + 1] == '-') {
      found = at(i) <= c && c <= at(i + 2);
      i += 2;
    }
    if (found) return !negated;
  }
  return negated;
}

// It has no destructor, since errors jump out of it.
class Matcher {
 public:
  Matcher(lua_State* lua, std::string_view subject, std::string_view pattern)
      : lua_(lua), subject_(subject), pattern_(pattern) {}

  bool take_anchor() {
    const bool anchored = pattern_.starts_with('^');
    if (anchored) pattern_.remove_prefix(1);
    return anchored;
  }

  // Where the match that starts there ends.
  std::size_t match_at(std::size_t start) {
    count_ = 0;
    start_ = start;
    return end_ = match(start, 0, 0);
  }

  int push_captures(bool or_whole) {
    const int count = count_ == 0 && or_whole ? 1 : count_;
    luaL_checkstack(lua_, count, "too many captures");
    for (int i = 0; i < count; ++i) push_capture(i);
    return count;
  }

  // With no captures, the first is the whole match.
  void push_capture(int index) {
    if (index == 0 && count_ == 0) return push(lua_, whole());
    if (index >= count_) luaL_error(lua_, "invalid capture index %%%d", index + 1);
    const Capture& capture = captures_[index];
    if (capture.size == kOpen) luaL_error(lua_, "unfinished capture");
    if (capture.size == kPosition)
      return lua_pushinteger(lua_, static_cast<lua_Integer>(capture.start) + 1);
    push(lua_, subject_.substr(capture.start, capture.size));
  }

  std::string_view whole() const { return subject_.substr(start_, end_ - start_); }

  void spend(std::size_t steps) {
    steps_ += steps;
    if (steps_ < 4096) return;
    steps_ = 0;
    Vm::of(lua_).check(lua_);
  }

 private:
  struct Capture {
    std::size_t start;
    std::size_t size;
  };
  static constexpr std::size_t kOpen = kNoMatch;
  static constexpr std::size_t kPosition = kNoMatch - 1;

  // Zero past the end.
  char peek(std::size_t place) const { return place < pattern_.size() ? pattern_[place] : '\0'; }

  // The character, class or set that starts there.
  std::string_view item_at(std::size_t place) {
    std::size_t end = place + 1;
    if (pattern_[place] == '%' && end++ == pattern_.size()) {
      luaL_error(lua_, "malformed pattern (ends with '%%')");
    }
    if (pattern_[place] == '[') {
      if (peek(end) == '^') ++end;
      do {  // The first may be a ']'.
        if (end >= pattern_.size()) luaL_error(lua_, "malformed pattern (missing ']')");
        end += pattern_[end] == '%' ? 2 : 1;
      } while (peek(end) != ']');
      ++end;
    }
    spend(end - place);
    return pattern_.substr(place, end - place);
  }

  bool accepts(std::string_view item, char c) {
    spend(item.size());
    if (item[0] == '%') return is_in_class(c, item[1]);
    if (item[0] == '[') return is_in_set(c, item.substr(1, item.size() - 2));
    return item[0] == '.' || item[0] == c;
  }
  bool accepts_at(std::string_view item, std::size_t at) {
    return at < subject_.size() && accepts(item, subject_[at]);
  }

  std::size_t open_capture(std::size_t at, std::size_t place, int depth) {
    if (count_ == static_cast<int>(captures_.size())) luaL_error(lua_, "too many captures");
    const bool is_position = peek(place) == ')';
    captures_[count_++] = {at, is_position ? kPosition : kOpen};
    const std::size_t end = match(at, is_position ? place + 1 : place, depth);
    if (end == kNoMatch) --count_;
    return end;
  }

  std::size_t close_capture(std::size_t at, std::size_t place, int depth) {
    int index = count_ - 1;
    while (index >= 0 && captures_[index].size != kOpen) --index;
    if (index < 0) return luaL_error(lua_, "invalid pattern capture");
    captures_[index].size = at - captures_[index].start;
    const std::size_t end = match(at, place, depth);
    if (end == kNoMatch) captures_[index].size = kOpen;
    return end;
  }

  std::size_t skip_balanced(std::size_t at, std::size_t place) {
    if (place + 2 > pattern_.size())
      luaL_error(lua_, "malformed pattern (missing arguments to '%%b')");
    if (at == subject_.size() || subject_[at] != pattern_[place]) return kNoMatch;
    for (std::size_t open = 1; ++at < subject_.size();) {
      spend(1);
      if (subject_[at] == pattern_[place + 1]) {
        if (--open == 0) return at + 1;
      } else if (subject_[at] == pattern_[place]) {
        ++open;
      }
    }
    return kNoMatch;
  }

  std::size_t skip_repeated_capture(std::size_t at, int index) {
    if (index < 0 || index >= count_ || captures_[index].size == kOpen) {
      return luaL_error(lua_, "invalid capture index %%%d", index + 1);
    }
    if (captures_[index].size == kPosition) return kNoMatch;
    const std::string_view text = subject_.substr(captures_[index].start, captures_[index].size);
    spend(text.size());
    return subject_.substr(at).starts_with(text) ? at + text.size() : kNoMatch;
  }

  // `at` is in the subject and `place` in the pattern.
  std::size_t match(std::size_t at, std::size_t place, int depth) {
    if (++depth > 200) luaL_error(lua_, "pattern too complex");
    while (at != kNoMatch && place < pattern_.size()) {
      spend(1);
      const char first = pattern_[place];
      const char escaped = first == '%' ? peek(place + 1) : '\0';
      if (first == '(') return open_capture(at, place + 1, depth);
      if (first == ')') return close_capture(at, place + 1, depth);
      if (first == '$' && place + 1 == pattern_.size())
        return at == subject_.size() ? at : kNoMatch;
      if (escaped == 'b') {
        at = skip_balanced(at, place + 2);
        place += 4;
      } else if (escaped >= '0' && escaped <= '9') {
        at = skip_repeated_capture(at, escaped - '1');
        place += 2;
      } else if (escaped == 'f') {
        if (peek(place + 2) != '[') luaL_error(lua_, "missing '[' after '%%f' in pattern");
        const std::string_view set = item_at(place + 2);
        if (accepts(set, at == 0 ? '\0' : subject_[at - 1]) ||
            !accepts(set, at == subject_.size() ? '\0' : subject_[at])) {
          return kNoMatch;
        }
        place += 2 + set.size();
      } else {
        const std::string_view item = item_at(place);
        place += item.size();
        const char repeat = peek(place);
        const bool may_be_absent = repeat == '*' || repeat == '?' || repeat == '-';
        if (!accepts_at(item, at)) {
          if (!may_be_absent) return kNoMatch;
          ++place;
        } else if (may_be_absent || repeat == '+') {
          return match_repeated(item, repeat, at, place + 1, depth);
        } else {
          ++at;
        }
      }
    }
    return at;
  }

  // The item is known to match once.
  std::size_t match_repeated(std::string_view item, char repeat, std::size_t at, std::size_t place,
                             int depth) {
    if (repeat == '-') {
      for (;; ++at) {
        const std::size_t end = match(at, place, depth);
        if (end != kNoMatch || !accepts_at(item, at)) return end;
      }
    }
    const std::size_t least = repeat == '+' ? at + 1 : at;
    std::size_t most = at + 1;
    while (repeat != '?' && accepts_at(item, most)) ++most;
    for (;; --most) {
      const std::size_t end = match(most, place, depth);
      if (end != kNoMatch || most == least) return end;
    }
  }

  lua_State* lua_;
  std::string_view subject_;
  std::string_view pattern_;
  std::array<Capture, 32> captures_;
  int count_ = 0;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::size_t steps_ = 0;
};

// From Lua's third argument, which counts from 1 or from the end. It may be one past the end.
std::size_t start_in(lua_State* lua, std::string_view subject) {
  const auto size = static_cast<lua_Integer>(subject.size());
  const lua_Integer given = luaL_optinteger(lua, 3, 1);
  if (given > 0) return std::min(given - 1, size + 1);
  return given == 0 || given < -size ? 0 : size + given;
}

int push_range(lua_State* lua, std::size_t start, std::size_t end) {
  lua_pushinteger(lua, static_cast<lua_Integer>(start) + 1);
  lua_pushinteger(lua, static_cast<lua_Integer>(end));
  return 2;
}

int search(lua_State* lua, bool is_find) {
  const std::string_view subject = text_at(lua, 1);
  const std::string_view pattern = text_at(lua, 2);
  std::size_t start = start_in(lua, subject);
  Matcher matcher(lua, subject, pattern);
  if (is_find && (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == kNoMatch)) {
    for (; (start = subject.find(pattern.substr(0, 1), start)) != kNoMatch; ++start) {
      if (subject.substr(start).starts_with(pattern))
        return push_range(lua, start, start + pattern.size());
      matcher.spend(1 + pattern.size() / 16);
    }
  } else {
    for (const bool anchored = matcher.take_anchor(); start <= subject.size(); ++start) {
      if (const std::size_t end = matcher.match_at(start); end != kNoMatch) {
        const int range = is_find ? push_range(lua, start, end) : 0;
        return range + matcher.push_captures(!is_find);
      }
      if (anchored) break;
    }
  }
  lua_pushnil(lua);
  return 1;
}

// Its upvalues are the subject, the pattern, where to go on, and whether a match ended there.
int next_match(lua_State* lua) {
  const std::string_view subject = text_at(lua, lua_upvalueindex(1));
  Matcher matcher(lua, subject, text_at(lua, lua_upvalueindex(2)));
  const auto from = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
  for (std::size_t start = from; start <= subject.size(); ++start) {
    const std::size_t end = matcher.match_at(start);
    if (end == kNoMatch || (end == from && lua_toboolean(lua, lua_upvalueindex(4)) != 0)) continue;
    lua_pushinteger(lua, static_cast<lua_Integer>(end));
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushboolean(lua, 1);
    lua_replace(lua, lua_upvalueindex(4));
    return matcher.push_captures(true);
  }
  return 0;
}

int each_match(lua_State* lua) {
  const std::string_view subject = text_at(lua, 1);
  text_at(lua, 2);
  const std::size_t start = start_in(lua, subject);
  lua_settop(lua, 2);
  lua_pushinteger(lua, static_cast<lua_Integer>(start));
  lua_pushboolean(lua, 0);
  lua_pushcclosure(lua, next_match, 4);
  return 1;
}

void add(luaL_Buffer& result, std::string_view text) {
  luaL_addlstring(&result, text.data(), text.size());
}

void add_template(lua_State* lua, Matcher& matcher, luaL_Buffer& result) {
  for (std::string_view rest = text_at(lua, 3);;) {
    const std::size_t escape = rest.find('%');
    matcher.spend(8);
    add(result, rest.substr(0, escape));
    if (escape == kNoMatch) return;
    const char what = escape + 1 < rest.size() ? rest[escape + 1] : '\0';
    if (what == '%' || what == '0') {
      add(result, what == '%' ? "%" : matcher.whole());
    } else if (what >= '1' && what <= '9') {
      matcher.push_capture(what - '1');
      luaL_addvalue(&result);
    } else {
      luaL_error(lua, "invalid use of '%%' in replacement string");
    }
    rest.remove_prefix(escape + 2);
  }
}

void add_replacement(lua_State* lua, Matcher& matcher, luaL_Buffer& result) {
  if (lua_isstring(lua, 3) != 0) return add_template(lua, matcher, result);
  Vm::of(lua).poll(lua);
  if (lua_istable(lua, 3)) {
    matcher.push_capture(0);
    lua_gettable(lua, 3);
  } else {
    lua_pushvalue(lua, 3);
    lua_call(lua, matcher.push_captures(true), 1);
  }
  if (lua_toboolean(lua, -1) == 0) {
    lua_pop(lua, 1);
    return add(result, matcher.whole());
  }
  if (lua_isstring(lua, -1) == 0) {
    luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
  }
  luaL_addvalue(&result);
}

int substitute(lua_State* lua) {
  const std::string_view subject = text_at(lua, 1);
  Matcher matcher(lua, subject, text_at(lua, 2));
  const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
  luaL_argexpected(lua, lua_isstring(lua, 3) || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                   "string/function/table");
  const bool anchored = matcher.take_anchor();
  luaL_Buffer result;
  luaL_buffinit(lua, &result);
  lua_Integer count = 0;
  std::size_t copied = 0;  // Also where the last match ended.
  for (std::size_t start = 0; count < most && start <= subject.size();) {
    const std::size_t end = matcher.match_at(start);
    if (end == kNoMatch || (count > 0 && end == copied)) {
      ++start;
    } else {
      add(result, subject.substr(copied, start - copied));
      add_replacement(lua, matcher, result);
      start = copied = end;
      ++count;
    }
    if (anchored) break;
  }
  add(result, subject.substr(copied));
  luaL_pushresult(&result);
  lua_pushinteger(lua, count);
  return 2;
}

}  // namespace

void set_pattern_functions(lua_State* lua) {
  static constexpr luaL_Reg kFunctions[] = {
      {"find", [](lua_State* caller) { return search(caller, true); }},
      {"match", [](lua_State* caller) { return search(caller, false); }},
      {"gmatch", each_match},
      {"gsub", substitute},
      {}};
  luaL_setfuncs(lua, kFunctions, 0);
}

}  // namespace reprise::script
