#include "script/values.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <utility>

// A value is a letter and then its bytes, little-endian. Users have stored these: only add letters.
//   T, F  true, false        I  a 64-bit integer       D  a double       V  three floats
//   S     a 32-bit length and the bytes                {  keys and values in turn, up to a }
// A slot holds, for each key, that key and its encoded value, each after a 32-bit length.

namespace reprise::script {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr int kMaxDepth = 32;
constexpr std::uint32_t kSlotVersion = 1;
constexpr std::string_view kSlot = "values";

template <class T>
void append(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void append_text(std::string& bytes, std::string_view text) {
  append(bytes, static_cast<std::uint32_t>(text.size()));
  bytes += text;
}

[[noreturn]] void damaged() { refuse("the stored value is damaged"); }

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) damaged();
  const std::string_view front = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return front;
}

template <class T>
T take(std::string_view& bytes) {
  T value;
  std::memcpy(static_cast<void*>(&value), take(bytes, sizeof value).data(), sizeof value);
  return value;
}

std::string_view take_text(std::string_view& bytes) {
  return take(bytes, take<std::uint32_t>(bytes));
}

struct Encoder {
  void add(int index, int depth) {
    lua_State* lua = call.lua;
    const int type = lua_type(lua, index);
    if (bytes.size() + (type == LUA_TSTRING ? lua_rawlen(lua, index) : 0) > most) too_large();
    if (type == LUA_TBOOLEAN) {
      bytes += lua_toboolean(lua, index) != 0 ? 'T' : 'F';
    } else if (lua_isinteger(lua, index) != 0) {
      append(bytes += 'I', std::int64_t{lua_tointeger(lua, index)});
    } else if (type == LUA_TNUMBER) {
      append(bytes += 'D', double{lua_tonumber(lua, index)});
    } else if (type == LUA_TSTRING) {
      append_text(bytes += 'S', call.text(index, most));
    } else if (call.is(index, Kind::Vec3)) {
      append(bytes += 'V', call.point(index));
    } else if (type == LUA_TTABLE) {
      add_table(index, depth + 1);
    } else {
      const auto* object = static_cast<const Object*>(lua_touserdata(lua, index));
      refuse(fmt::format("{} is a {}, which cannot be saved", path,
                         object != nullptr ? kKindNames[static_cast<int>(object->kind)]
                                           : lua_typename(lua, type)));
    }
  }

  void add_table(int index, int depth) {
    lua_State* lua = call.lua;
    if (depth > kMaxDepth || lua_checkstack(lua, 4) == 0) {
      refuse(fmt::format("{:.80} holds itself, or is more than {} tables deep", path, kMaxDepth));
    }
    if (call.script.vm.late()) throw Fault{"saving is past the time limit", true};
    bytes += '{';
    const std::size_t outer = path.size();
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
      const int key = lua_gettop(lua) - 1;
      if (lua_type(lua, key) == LUA_TSTRING) {
        (path += '.') += std::string_view(lua_tostring(lua, key)).substr(0, 40);
      } else {
        path += "[]";
      }
      add(key, depth);
      add(key + 1, depth);
      path.resize(outer);
    }
    bytes += '}';
  }

  [[noreturn]] void too_large() const {
    throw Fault{fmt::format("{} is past its limit of {} bytes", name, most), true};
  }

  const Call& call;
  std::string name;
  std::size_t most;
  std::string path = name;
  std::string bytes = {};
};

void push_value(const Call& call, std::string_view& bytes, int depth) {
  lua_State* lua = call.lua;
  const char letter = take<char>(bytes);
  if (letter == 'T' || letter == 'F') {
    call.push(letter == 'T');
  } else if (letter == 'I') {
    lua_pushinteger(lua, take<std::int64_t>(bytes));
  } else if (letter == 'D') {
    call.push(take<double>(bytes));
  } else if (letter == 'S') {
    call.push(take_text(bytes));
  } else if (letter == 'V') {
    call.push(take<Vec3>(bytes));
  } else if (letter == '{' && depth < kMaxDepth && lua_checkstack(lua, 6) != 0) {
    lua_newtable(lua);
    while (!bytes.starts_with('}')) {
      push_value(call, bytes, depth + 1);
      if (lua_rawequal(lua, -1, -1) == 0) damaged();  // NaN is no key.
      push_value(call, bytes, depth + 1);
      lua_rawset(lua, -3);
    }
    bytes.remove_prefix(1);
  } else {
    damaged();
  }
}

// No two ids have the same folder, even where names ignore case, and none lies outside.
std::string folder_of(std::string_view id) {
  std::string folder = "/packages/";
  std::size_t count = 0;
  for (const char c : id) {
    if (++count % 64 == 0) folder += '/';
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-';
    folder += is_plain ? std::string(1, c) : fmt::format("_{:02x}", static_cast<unsigned char>(c));
  }
  return folder;
}

std::size_t stored_size(std::string_view key, std::string_view value) {
  return value.empty() ? 0 : key.size() + value.size() + 2 * sizeof(std::uint32_t);
}

}  // namespace

std::string encode(const Call& call, int index, std::string name, std::size_t most) {
  Encoder encoder{call, std::move(name), most};
  encoder.add(lua_absindex(call.lua, index), 0);
  if (encoder.bytes.size() > most) encoder.too_large();
  return std::move(encoder.bytes);
}

void decode(const Call& call, std::string_view bytes) {
  push_value(call, bytes, 0);
  if (!bytes.empty()) damaged();
}

SaveStore::SaveStore(const std::string& data_dir, std::string_view id, std::size_t quota, Log log)
    : quota_(quota), log_(std::move(log)) {
  if (!id.empty() && !data_dir.empty()) slots_.emplace(data_dir + folder_of(id));
}

Result<SaveStore::Values> SaveStore::read() const {
  Values found;
  if (!slots_) return found;
  const Result<Save> save = slots_->read(kSlot);
  if (!save && save.error().code == ErrorCode::NotFound) return found;
  if (!save && save.error().code != ErrorCode::BadData) return save.error();
  if (!save || save->version != kSlotVersion) {
    // The next write copies it aside.
    log_.warning(save ? "a package's saves are of a later version" : save.error().message);
    return found;
  }
  try {
    for (std::string_view bytes = save->data; !bytes.empty();) {
      const std::string_view key = take_text(bytes);
      found[std::string(key)] = take_text(bytes);
    }
  } catch (const Fault& fault) {
    return Error{ErrorCode::BadData, fault.message};
  }
  return found;
}

SaveStore::Values& SaveStore::values() {
  if (!values_) {
    values_ = value_of(read());
    for (const auto& [key, value] : *values_) bytes_ += stored_size(key, value);
  }
  return *values_;
}

std::string_view SaveStore::get(std::string_view key) {
  const auto found = values().find(key);
  return found == values_->end() ? std::string_view() : found->second;
}

void SaveStore::set(std::string_view key, std::string value) {
  const std::string_view old = get(key);
  if (old == value) return;
  const std::size_t bytes = bytes_ - stored_size(key, old) + stored_size(key, value);
  // The keys of removed values are remembered until the next write.
  if ((bytes > quota_ && bytes > bytes_) || changes_.size() > quota_ / 8) {
    throw Fault{fmt::format("the saves are past their limit of {} bytes", quota_), true};
  }
  bytes_ = bytes;
  std::string name(key);
  if (slots_) changes_[name];
  if (value.empty()) {
    values_->erase(name);
  } else {
    (*values_)[name] = std::move(value);
  }
}

Result<> SaveStore::flush() {
  if (changes_.empty()) return {};
  Result<Values> merged = read();
  if (!merged) return merged.error();
  for (const auto& change : changes_) (*merged)[change.first] = get(change.first);
  Save save{.version = kSlotVersion};
  for (const auto& [key, value] : *merged) {
    if (value.empty()) continue;
    append_text(save.data, key);
    append_text(save.data, value);
  }
  Result<> written = slots_->write(kSlot, save);
  if (written) changes_.clear();
  return written;
}

}  // namespace reprise::script
