#pragma once

// Makes a static native method of a function in the style of the C API. Its failure is thrown as a
// RepriseException, and what it writes through a last parameter is the method's result.

#include <new>
#include <tuple>
#include <type_traits>
#include <utility>

#include "embedding/jni/structs.h"

namespace reprise::jni {

struct Binding {
  const char* name;
  const char* signature = nullptr;  // Null if Java cannot express the function's parameters.
  void* method = nullptr;
};

// Leaves a RepriseException pending, or whatever kept it from being made.
void throw_to_java(JNIEnv* env, reprise_result result, const char* message) noexcept;

template <class T>
concept GoesToC = requires { &JavaType<T>::from_java; };
template <class T>
concept GoesToJava = requires { &JavaType<T>::to_java; };

template <auto Function, class Out, class... In>
struct NativeMethod {
  using Returned = typename JavaType<Out>::Jni;

  static Returned call(JNIEnv* env, jclass /*type*/, typename JavaType<In>::Jni... in) noexcept {
    try {
      reprise_result result = REPRISE_OK;
      if constexpr (std::is_void_v<Out>) {
        result = Function(JavaType<In>::from_java(env, in)...);
        if (result == REPRISE_OK) return;
      } else {
        Out out{};
        if constexpr (Mirrored<Out>) out.struct_size = sizeof out;
        result = Function(JavaType<In>::from_java(env, in)..., &out);
        if (result == REPRISE_OK) return JavaType<Out>::to_java(env, out);
      }
      throw_to_java(env, result, reprise_last_error());
    } catch (const JavaThrew&) {  // NOLINT(bugprone-empty-catch): the caller gets that exception.
    } catch (const std::bad_alloc&) {
      throw_to_java(env, REPRISE_FULL, "out of memory");
    }
    return Returned();
  }
};

template <auto Function, class Out, class Parameters, std::size_t... In>
Binding bind_inputs(const char* name, std::index_sequence<In...> /*inputs*/) {
  if constexpr ((GoesToC<std::tuple_element_t<In, Parameters>> && ...)) {
    return {name, kSignature<Out, std::tuple_element_t<In, Parameters>...>.chars,
            reinterpret_cast<void*>(
                &NativeMethod<Function, Out, std::tuple_element_t<In, Parameters>...>::call)};
  } else {
    return {name};
  }
}

template <auto Function, class... Parameters>
Binding binding_of(const char* name, reprise_result (* /*function*/)(Parameters...)) {
  using All = std::tuple<Parameters...>;
  constexpr std::size_t kCount = sizeof...(Parameters);
  using Last = std::tuple_element_t<kCount - 1, All>;
  using Pointee = std::remove_pointer_t<Last>;
  if constexpr (std::is_pointer_v<Last> && !std::is_const_v<Pointee> && GoesToJava<Pointee>) {
    return bind_inputs<Function, Pointee, All>(name, std::make_index_sequence<kCount - 1>());
  } else {
    return bind_inputs<Function, void, All>(name, std::make_index_sequence<kCount>());
  }
}

}  // namespace reprise::jni
