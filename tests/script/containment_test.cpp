// Each way out of a package ends in an error, with the engine alive and its memory back.

#include <malloc.h>

#include <filesystem>

#include "../files/zip_writer.h"
#include "base/os/thread.h"
#include "package_rig.h"

namespace reprise::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class ContainmentTest : public PackageTest {
 protected:
  // The manual layout runs all on this thread, so its processor time is the package's.
  void expect_stopped(const std::string& main, const std::string& cause) {
    SCOPED_TRACE(main);
    const std::size_t heap = heap_bytes();
    const auto began = os::thread_cpu_time();
    const std::string error = run(main);
    EXPECT_LT(os::thread_cpu_time() - began, std::chrono::seconds(1));
    EXPECT_THAT(error, StartsWith("main.lua:1: "));
    EXPECT_THAT(error, HasSubstr(cause));
    EXPECT_FALSE(package->running());
    EXPECT_LT(heap_bytes(), heap + (1U << 20U));
    const int drawn = rig->frames;
    EXPECT_TRUE(on_game([](Engine& alive) {
      EXPECT_TRUE(alive.view().scene().roots().empty());
      alive.view().request_frame();
    }));
    EXPECT_TRUE(until([&] { return rig->frames > drawn; }));
  }

  static std::size_t heap_bytes() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return mallinfo().uordblks;
#endif
  }
};
IN_LAYOUT(ContainmentTest, Manual);

TEST_P(ContainmentTest, TimeRunsOutWhereverTheScriptIs) {
  options.limits.callback_seconds = 0.03F;
  const std::string prefix =
      "local function spin() while true do end end "
      "local function closer() return setmetatable({}, {__close = spin}) end "
      "local endless = setmetatable({}, {__len = function() return 1 << 60 end}) ";
  for (const char* main : {
           "spin()",
           "while true do pcall(spin) end",
           "while true do xpcall(spin, spin) end",
           "xpcall(error, spin)",
           "while true do coroutine.resume(coroutine.create(spin)) end",
           "coroutine.wrap(function() local _ <close> = closer() spin() end)()",
           "coroutine.wrap(function() local _ <close> = closer() error() end)()",
           ("local c = coroutine.create(function() local _ <close> = closer() coroutine.yield() "
            "end) coroutine.resume(c) coroutine.close(c)"),
           "setmetatable({}, {__gc = spin}) collectgarbage() task.wait()",
           "local function again() task.start(again) end again() task.wait()",
           "app.tick = spin task.wait(1)",
           "string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')",
           "string.gsub(('a'):rep(1e5), '.-b', '')",
           "for _ in string.gmatch(('('):rep(1e6), '%b()') do end",
           "string.find(('a'):rep(4e6), ('a'):rep(2e6) .. 'b', 1, true)",
           "table.move({}, 1, 1 << 60, 1)",
           "table.insert(endless, 1, nil)",
           "table.remove(endless, 1)",
           "table.concat(setmetatable({}, {__index = rawlen}), '', 1, 1 << 60)",
           "local s, t = ('a'):rep(1e6), {} for i = 1, 1e4 do t[i] = s end table.sort(t)",
           "local s = ('a'):rep(2e6) while true do s:upper() end",
           "while true do string.rep('', 1 << 60) end",
           "while true do collectgarbage() end",
           "load(('goto a '):rep(3e4) .. ('do end '):rep(1e6) .. '::a::') spin()",
       }) {
    expect_stopped(prefix + main, "time limit of 30 ms");
  }
}

// With Lua as it is released, each of these takes many seconds within one instruction.
TEST_P(ContainmentTest, NoLoopInLuasCoreEscapesTheTimeLimit) {
  expect_stopped(
      "table.unpack({}, 1, 5e5) local mt = {} local t = setmetatable({}, mt) mt.__call = t t()",
      "attempt to call a table");
  expect_stopped(
      "local weak, first = setmetatable({}, {__mode = 'k'}), {} local key = first "
      "for _ = 1, 1e5 do weak[key] = {} key = weak[key] end key = nil collectgarbage()",
      "time limit");
  // These keys all collide when the table grows to 2^17 slots.
  const std::string grow = "local t = {} for i = 1, 65537 do t[i * 131071] = 1 end";
  expect_stopped(grow, "time limit");
  expect_stopped("pcall(function() " + grow + " end)", "time limit");
  for (const char* access : {"return t[0]", "t[0] = 1"}) {
    expect_stopped(std::string("local t = {} for i = 1, 4000 do t[i * 4095] = 1 end "
                               "setmetatable(t, {__index = t, __newindex = t}) "
                               "while true do pcall(function() ") +
                       access + " end) end",
                   "time limit");
  }
}

TEST_P(ContainmentTest, AChainOfWeakKeysKeepsNoOtherGarbage) {
  EXPECT_EQ(run("local private, head, ended = setmetatable({}, {__mode = 'k'}), nil, 0 "
                "for _ = 1, 100 do local it = {} private[it] = {head} head = it end "
                "local mt = {__gc = function() ended = ended + 1 end} "
                "for _ = 1, 50 do setmetatable({}, mt) end "
                "collectgarbage() task.wait() task.wait() "
                "local links = 0 for _ in pairs(private) do links = links + 1 end "
                "error(links .. ' ' .. ended .. ' ' .. type(head))"),
            "main.lua:1: 100 50 table");
}

TEST_P(ContainmentTest, MemoryRunsOutWhereverTheScriptIs) {
  options.limits = {.lua_bytes = 4U << 20U, .engine_bytes = 2U << 20U, .callback_seconds = 5};
  for (const char* main : {
           "local t = {} while true do t = {t} end",
           "local s = 'x' while true do s = s .. s end",
           "pcall(string.rep, 'x', 1 << 30)",
           "local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(1e4) end) end",
           "coroutine.resume(coroutine.create(string.rep), 'x', 1 << 30)",
           "local function deep() return 1 + deep() end pcall(deep)",
           "local t = {} while true do t[#t + 1] = vec3(1, 2, 3) end",
       }) {
    expect_stopped(main, "memory limit of 4096 KiB");
  }
  for (const char* main : {
           "while true do pcall(scene.add) end",
           "local box = assets.box() while true do scene.spawn(box) end",
           "local t = {} while true do t[#t + 1] = assets.tone(440, 2) end",
           "while true do overlay.rect(0, 0, 1, 1) end",
       }) {
    expect_stopped(main, "of the engine's memory");
  }
  expect_stopped("while true do task.start(print) end", "limit");
  expect_stopped("for i = 1, 1e9 do saves.set('k' .. i, ('x'):rep(1e4)) end", "saves are past");
  // What is garbage does not count.
  EXPECT_EQ(
      run("for _ = 1, 20 do assets.tone(440, 2) scene.add():remove() string.rep('x', 1e6) end"),
      "");
}

TEST_P(ContainmentTest, WhatWouldUnpackPastTheLimitIsRefusedFirst) {
  options.limits = {.lua_bytes = 1U << 20U, .engine_bytes = 1U << 20U};
  folder.write("in/huge.gltf",
               R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
    "accessors":[{"componentType":5126,"count":15000000,"type":"VEC3","min":[0,0,0],"max":[0,0,0]}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}]})");
  expect_stopped("pcall(assets.model, 'huge.gltf')", "decodes to more than 1 MiB");
  // The header alone, of 8192 x 8192 pixels: to decode it would find it damaged.
  constexpr char kHeader[] =
      "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x20\0\0\0\x20\0\x08\x06\0\0\0\x72\xaa\xca\x59";
  folder.write("in/huge.png", {kHeader, sizeof kHeader - 1});
  expect_stopped("assets.image 'huge.png'", "at most 4096 pixels");
  for (const char* call : {"require 'big'", "assets.read 'big.lua'", "assets.model 'big.lua'"}) {
    files = *archive_mount(memory_file(
        "a.zip", Bytes::own(make_zip(
                     {{"main.lua", call}, {"big.lua", std::string(2U << 20U, ' '), true}}))));
    expect_stopped("", "big.lua: larger than");
  }
}

TEST_P(ContainmentTest, ItHasNoFilesButItsOwn) {
  const std::string secret = folder.write("secret.lua", std::string(44, ' '));
  std::filesystem::create_symlink(secret, folder / "in/link.lua");
  expect_stopped("assets.read '../secret.lua'", "leaves its mount");
  expect_stopped("assets.read '" + secret + "'", "leaves its mount");
  expect_stopped("assets.sound '../secret.lua'", "leaves its mount");
  expect_stopped("require '../secret'", "a module's name");
  expect_stopped("require 'link'", "a link takes the path out");
  for (const std::string& uri : Lines{"../secret.lua", "%2e%2e/secret.lua", "link.lua", secret}) {
    std::string model = kSlider;
    folder.write("in/out.gltf", model.replace(model.find("slider.bin"), 10, uri));
    expect_stopped("assets.model 'out.gltf'", "out.gltf");
  }
}

TEST_P(ContainmentTest, ItHasNoSystemBytecodeOrDebugLibrary) {
  EXPECT_EQ(
      run("local all = {} for name in pairs(_G) do all[#all + 1] = name end table.sort(all) "
          "print(table.concat(all, ' '), string.dump)"),
      "_G _VERSION app assert assets camera collectgarbage coroutine error getmetatable ipairs "
      "load math next overlay pairs pcall print rawequal rawget rawlen rawset require saves "
      "scene select setmetatable string table task tonumber tostring type utf8 vec3 xpcall\tnil");
  for (const char* name : {"os", "io", "debug", "socket"}) {
    expect_stopped(std::string("require '") + name + "'", "No such file");
  }
  expect_stopped("assert(load('\\27Lua', 'x', 'b'))", "bytecode is not allowed");
  expect_stopped("\x1BLuaT", "bytecode is not allowed");
  expect_stopped("collectgarbage 'stop'", "invalid option");
  expect_stopped("coroutine.close(coroutine.running())", "a task cannot be");
  expect_stopped("local function f() return (('a'):gsub('a', f)) end f()", "stack overflow");
  expect_stopped(
      "local c for _ = 1, 1000 do local last = c c = coroutine.create(function() "
      "local _ <close> = setmetatable({}, {__close = function() assert(coroutine.close(last)) "
      "end}) "
      "coroutine.yield() end) coroutine.resume(c) end assert(coroutine.close(c))",
      "stack overflow");
}

}  // namespace
}  // namespace reprise::test
