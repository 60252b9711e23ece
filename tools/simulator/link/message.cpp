#include "simulator/link/message.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace reprise::sim {
namespace {

struct Header {
  MessageKind kind;
  std::uint16_t text_size;
  std::int32_t thread;
  Clock::time_point time;
  std::int64_t value;
};

}  // namespace

EncodedMessage::EncodedMessage(const Outgoing& message) : size_(sizeof(Header)) {
  for (const std::string_view part : {message.first, std::string_view("\0", 1), message.second}) {
    size_ += part.copy(bytes_ + size_, sizeof bytes_ - size_);
    if (message.second.data() == nullptr) break;
  }
  const Header header{message.kind, static_cast<std::uint16_t>(size_ - sizeof(Header)), gettid(),
                      message.time, message.value};
  std::memcpy(bytes_, &header, sizeof header);
}

void MessageDecoder::append(std::string_view bytes) {
  bytes_.erase(0, consumed_);
  consumed_ = 0;
  bytes_ += bytes;
}

std::optional<Message> MessageDecoder::next() {
  std::string_view rest = std::string_view(bytes_).substr(consumed_);
  Header header{};
  if (rest.size() < sizeof header) return std::nullopt;
  std::memcpy(&header, rest.data(), sizeof header);
  if (rest.size() < sizeof header + header.text_size) return std::nullopt;
  consumed_ += sizeof header + header.text_size;

  Message message{header.kind, header.thread, header.time, header.value};
  rest = rest.substr(sizeof header, header.text_size);
  for (std::size_t start = 0; start <= rest.size();) {
    const std::size_t end = std::min(rest.find('\0', start), rest.size());
    message.fields.emplace_back(rest.substr(start, end - start));
    start = end + 1;
  }
  return message;
}

}  // namespace reprise::sim
