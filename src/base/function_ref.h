#pragma once

#include <concepts>
#include <utility>

namespace reprise {

template <class Signature>
class FunctionRef;

// A parameter that is called only before the function returns, as C++26's std::function_ref is.
// Unlike std::function it allocates nothing, and adds no class to the library for each caller.
template <class Return, class... Parameters>
class FunctionRef<Return(Parameters...)> {
 public:
  template <std::invocable<Parameters...> Code>
    requires(!std::same_as<Code, FunctionRef>)
  FunctionRef(const Code& code)
      : code_(&code), call_([](const void* it, Parameters... arguments) -> Return {
          return (*static_cast<const Code*>(it))(std::forward<Parameters>(arguments)...);
        }) {}

  Return operator()(Parameters... arguments) const {
    return call_(code_, std::forward<Parameters>(arguments)...);
  }

 private:
  const void* code_;
  Return (*call_)(const void*, Parameters...);
};

}  // namespace reprise
