#pragma once

#include <string_view>

namespace reprise::script {

// The part of the API that calls the script back, which no binding may do.
inline constexpr std::string_view kPrelude = R"lua(
local hidden, start, wait, now = private, task.start, task.wait, app.time
private = nil
local concat, error, running, select = table.concat, error, coroutine.running, select
local setmetatable, tostring, type = setmetatable, tostring, type

function print(...)
  local words = {...}
  for i = 1, select("#", ...) do words[i] = tostring(words[i]) end
  hidden.print(concat(words, "\t"))
end

local modules, loading, awaited = {}, {}, setmetatable({}, {__mode = "k"})
function require(name)
  local path = hidden.module_path(name)
  -- A task that is cancelled, or a coroutine that fails, leaves its mark behind.
  while loading[path] and hidden.is_alive(loading[path]) do
    local thread = loading[path]
    while thread and thread ~= running() do thread = loading[awaited[thread]] end
    if thread then error(path .. " requires itself", 2) end
    awaited[running()] = path
    wait()
    awaited[running()] = nil
  end
  if modules[path] == nil then
    local chunk = hidden.compile(path)
    loading[path] = running()
    local _ <close> = setmetatable({}, {__close = function() loading[path] = nil end})
    local module = chunk(name, path)
    modules[path] = module == nil or module
  end
  return modules[path]
end

local function check(name, seconds, run)
  if type(seconds) ~= "number" or not (seconds >= 0 and seconds <= 1e9) then
    error(name .. ": argument 1 must be a number of seconds", 3)
  end
  if type(run) ~= "function" then error(name .. ": argument 2 must be a function", 3) end
end

function task.after(seconds, run)
  check("task.after", seconds, run)
  return start(function() wait(seconds) run() end)
end

function task.every(seconds, run)
  check("task.every", seconds, run)
  return start(function()
    local due = now()
    while true do
      due = due + seconds
      if due < now() then due = now() end
      wait(due - now())
      run()
    end
  end)
end

local eases = {
  linear = function(t) return t end,
  ["in"] = function(t) return t * t end,
  out = function(t) return t * (2 - t) end,
  in_out = function(t) return t * t * (3 - 2 * t) end,
  back = function(t) return 1 + (t - 1) ^ 2 * (2.7 * (t - 1) + 1.7) end,
}

function task.tween(seconds, step, ease)
  check("task.tween", seconds, step)
  ease = eases[ease or "in_out"] or error("task.tween: there is no ease " .. tostring(ease), 2)
  local passed = 0
  while passed < seconds - 1e-5 do
    step(ease(passed / seconds))
    passed = passed + wait()
  end
  step(1)
end
)lua";

}  // namespace reprise::script
