#include "simulator/ndk/java_methods.h"

#include <map>
#include <utility>

#include "simulator/extension.h"

namespace reprise::sim {
namespace {

using Methods = std::map<std::string, JavaMethod, std::less<>>;

jvalue get_bytes(const JavaCall& call) {
  const std::string text = utf8_of(call.receiver);
  return java_value(*new JavaObject{.length = static_cast<jsize>(text.size()),
                                    .elements = {text.begin(), text.end()}});
}

jvalue string_of_bytes(const JavaCall& call) {
  if (!call.signature.starts_with("([B")) return java_text("");
  const std::vector<std::uint8_t>& bytes = call.object(0).elements;
  return java_text(std::string(bytes.begin(), bytes.end()));
}

jvalue get_insets(const JavaCall& call) {
  const bool takes_mask = call.signature.starts_with("(I");
  return java_value(insets_of_types(takes_mask ? static_cast<int>(call.number(0)) : 0));
}

Methods& methods() {
  static auto* const known = new Methods{{"getBytes", get_bytes},
                                         {"java/lang/String.<init>", string_of_bytes},
                                         {"getInsets", get_insets}};
  return *known;
}

void append_utf8(std::string& text, char32_t code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(more == 0 ? code : 0xff80U >> more | code >> 6 * more);
  for (int left = more - 1; left >= 0; --left) {
    text += static_cast<char>(0x80 | (code >> 6 * left & 0x3f));
  }
}

}  // namespace

std::string JavaCall::text(std::size_t index) const { return utf8_of(object(index)); }

void answer_java(std::string name, JavaMethod method) {
  methods().insert_or_assign(std::move(name), std::move(method));
}

const JavaMethod* find_java_method(std::string_view name) {
  const auto found = methods().find(name);
  return found != methods().end() ? &found->second : nullptr;
}

jvalue java_value(JavaObject& object) { return {.l = reinterpret_cast<jobject>(&object)}; }

// JNI's variant of UTF-8 spells a character of four bytes as two surrogates, of three each.
jvalue java_text(std::string_view utf8) {
  std::string modified;
  for (std::size_t at = 0; at < utf8.size(); ++at) {
    if (static_cast<unsigned char>(utf8[at]) < 0xf0 || at + 4 > utf8.size()) {
      modified += utf8[at];
      continue;
    }
    char32_t code = utf8[at] & 0x07;
    for (int more = 0; more < 3; ++more) code = code << 6 | (utf8[++at] & 0x3f);
    append_utf8(modified, 0xd800 + ((code - 0x10000) >> 10));
    append_utf8(modified, 0xdc00 + (code & 0x3ff));
  }
  return java_value(make_string(std::move(modified)));
}

std::string utf8_of(const JavaObject& string) {
  std::string text;
  const std::u16string& units = string.wide_text;
  for (std::size_t at = 0; at < units.size(); ++at) {
    char32_t code = units[at];
    if ((code & 0xfc00) == 0xd800 && at + 1 < units.size()) {
      code = 0x10000 + ((code & 0x3ff) << 10 | (units[++at] & 0x3ff));
    }
    append_utf8(text, code);
  }
  return text;
}

JavaObject*& pending_exception() {
  thread_local JavaObject* pending = nullptr;
  return pending;
}

void throw_java(std::string description) {
  pending_exception() = &make_string(std::move(description));
}

bool has_java_layer() { return flag_value("--java-layer") != "off"; }

}  // namespace reprise::sim
