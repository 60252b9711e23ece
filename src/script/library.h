#pragma once

#include <lua.hpp>

// Lua's own library, as far as a package has it. What could run for long without a Lua instruction
// is replaced by a function that heeds the time limit.

namespace reprise::script {

void open_library(lua_State* lua);

// Each of these sets its functions in the table on the top of the stack.
void set_pattern_functions(lua_State* lua);
void set_table_functions(lua_State* lua);

int sort_table(lua_State* lua);
// `next`, in an order that does not depend on addresses.
int ordered_next(lua_State* lua);

void new_weak_table(lua_State* lua, const char* mode);

// A task's thread is the scheduler's alone to resume or close.
inline bool& is_task(lua_State* thread) { return *static_cast<bool*>(lua_getextraspace(thread)); }

// Lua runs __gc with hooks off, so it never learns of a script's. This pushes the __gc and the
// table of one that has been collected, to be run like any other function.
bool push_finalizer(lua_State* lua);

}  // namespace reprise::script
