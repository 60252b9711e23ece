#include "reprise/result.h"

#include <stdexcept>
#include <string>
#include <variant>

namespace reprise {
namespace {

class FailedResult : public std::bad_variant_access {
 public:
  explicit FailedResult(const std::string& cause) : text_("a failed Result was read: " + cause) {}
  const char* what() const noexcept override { return text_.what(); }

 private:
  std::runtime_error text_;  // A string whose copy cannot throw.
};

}  // namespace

void detail::throw_no_value(const Error* error) {
  if (error == nullptr) throw std::bad_variant_access();
  throw FailedResult(error->message);
}

}  // namespace reprise
