// What a script can do.

#include <lua.hpp>
#include <set>
#include <sstream>

#include "../mixer/wav_bytes.h"
#include "package_rig.h"
#include "reprise/mixer.h"

namespace reprise::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class ApiTest : public PackageTest {};
IN_LAYOUT(ApiTest, Manual);

// Calls `visit` with the name of each function of the API, and one of its type if it is a method.
constexpr const char* kEachFunction = R"(
  local function each(visit)
    local box = assets.box()
    local objects = {Vec3 = vec3(1, 2, 3), Node = scene.spawn(assets.model("slider.gltf")),
      Model = box, Sound = assets.tone(440, 0.01), Voice = assets.tone(440, 0.01):play(),
      Task = task.start(function() end), Image = assets.image("dot.png")}
    local all = {{"vec3", vec3}}
    for _, name in ipairs{"app", "task", "assets", "scene", "camera", "overlay", "saves"} do
      for key, it in pairs(_G[name]) do
        if type(it) == "function" then all[#all + 1] = {name .. "." .. key, it} end
      end
    end
    for name, object in pairs(objects) do
      for key, it in pairs(getmetatable(object)) do all[#all + 1] = {name .. ":" .. key, it, object} end
    end
    table.sort(all, function(a, b) return a[1] < b[1] end)
    for _, it in ipairs(all) do visit(it[1], it[2], it[3], objects) end
  end
)";

constexpr char kDot[] =
    "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89\0\0\0\013IDAT"
    "x\x9c\x63\x60\0\x02\0\0\x05\0\x01\x7a\x5e\xab\x3f\0\0\0\0IEND\xae\x42\x60\x82";

// What lies between `before` and the next '(', on the lines that start with it.
std::set<std::string> functions_in(const std::string& path, const std::string& before) {
  std::set<std::string> names;
  std::istringstream lines(read_file(source_path(path)));
  for (std::string line; std::getline(lines, line);) {
    const std::size_t end = line.find_first_of("(`", before.size());
    if (line.starts_with(before) && end != std::string::npos && line[end] == '(') {
      names.insert(line.substr(before.size(), end - before.size()));
    }
  }
  return names;
}

TEST_P(ApiTest, TheBindingsTheDefinitionsAndTheManualNameTheSameFunctions) {
  folder.write("in/dot.png", {kDot, sizeof kDot - 1});
  ASSERT_THAT(run(kEachFunction + std::string("each(function(name) print(name) end)")),
              HasSubstr("Node:play"));
  const Lines printed = rig->lines("print ");
  const std::set<std::string> bound(printed.begin(), printed.end() - 1);
  EXPECT_THAT(functions_in("src/script/reprise.d.lua", "function "), testing::ContainerEq(bound));
  EXPECT_THAT(functions_in("docs/lua-api.md", "| `"), testing::ContainerEq(bound));
}

TEST_P(ApiTest, EveryBindingTakesWrongTypesAndStaleHandles) {
  folder.write("in/dot.png", {kDot, sizeof kDot - 1});
  options.limits.callback_seconds = 60;
  const std::string result = run(kEachFunction + std::string(R"(
    math.randomseed(21)
    local refused, calls, slider = 0, 0, assets.model("slider.gltf")
    each(function(name, call, self, objects)
      if name == "app.require_version" then return end
      local stale, loop = scene.add(), {}
      stale:remove()
      loop[1] = loop
      local values = {false, true, 0, -1, 0.5, 3, 1e38, -1e300, 0/0, math.huge, math.mininteger, "",
        "slide", "main", "#ff00ff80", "\0\255", ("x"):rep(2000), {}, {1, 2, 3}, {0/0, "a"}, loop,
        function() end, coroutine.create(print), stale, scene.add(), scene.spawn(objects.Model),
        objects.Vec3, objects.Model, objects.Sound, objects.Voice, objects.Task, objects.Image}
      local keys = {"position", "parent", "scale", "color", "name", "type", "from", "layer", "speed",
        "panorama", "font", "size", "width", "volume", "zoom", "pitch", "fog", "cone", "glow"}
      local function any()
        local value = values[math.random(#values + 3)]
        return math.random(4) == 1 and {[keys[math.random(#keys)]] = value} or value
      end
      if name:find("^Node:") and name ~= "Node:exists" then
        assert(select(2, pcall(call, stale, 1, 1, 1)):find("has been removed"), name)
      end
      for i = 1, 60 do
        local first = any()
        if self and i % 4 > 0 then first = name:find("^Node") and scene.spawn(slider) or self end
        local arguments = {first, any(), any(), any(), any()}
        local attempt = task.start(function()
          calls = calls + 1
          if not pcall(call, table.unpack(arguments, 1, i % 6)) then refused = refused + 1 end
        end)
        if i % 20 == 0 then task.wait() attempt:cancel() end
      end
    end)
    print(calls > 5000, refused > calls / 2 and refused < calls))"));
  EXPECT_EQ(result, "true\ttrue");
}

TEST_P(ApiTest, TasksWaitForLoadsClipsAndTime) {
  folder.write("in/short.wav", wav_bytes(Samples(9600)));
  folder.write("in/lib/hero.lua",
               "return scene.spawn(assets.model('slider.gltf'), {position = {0, 2, 0}})");
  EXPECT_EQ(run(R"(
    local hero = require "lib.hero"
    local began, beats = app.time(), 0
    local beat = task.every(0.1, function() beats = beats + 1 end)
    hero:play("slide", {loop = false}):wait()
    beat:cancel()
    print(hero:find("body"):world_position(), ("%.1f"):format(app.time() - began), beats)
    task.tween(0.1, function(t) hero:set_position(vec3(4, 0, 0) * t) end)
    print(hero:position(), ("%.3f"):format(task.wait(1)), hero == require "lib.hero")
    print(assets.sound("short.wav"):length(), pcall(assets.model, "none.glb")))"),
            "vec3(1, 2, 0)\t0.5\t5|vec3(4, 0, 0)\t1.000\ttrue|"
            "0.1\tfalse\tmain.lua:10: none.glb: No such file or directory");
}

TEST_P(ApiTest, ARequireNeverWaitsForAModuleThatCannotEnd) {
  folder.write("in/slow.lua", "task.wait(0.05) return 7");
  EXPECT_EQ(run("local first = task.start(require, 'slow') task.wait() first:cancel() "
                "print((require 'slow'))"),
            "7");
  EXPECT_EQ(run("coroutine.resume(coroutine.create(require), 'slow') print((require 'slow'))"),
            "7");
  folder.write("in/a.lua", "task.wait() require 'b'");
  folder.write("in/b.lua", "task.wait() require 'a'");
  EXPECT_THAT(run("task.start(require, 'a') require 'b'"), HasSubstr("requires itself"));
}

TEST_P(ApiTest, ItIsSilentUntilItsFirstResume) {
  folder.write("in/main.lua", "assets.tone(440, 0.01):play()");
  Voice later;
  const auto play_later = [&](Engine& it) {
    later = *it.mixer().play(*Sound::from_samples(Samples(9600), {48000, 1}));
  };
  const auto later_has_ended = [&] {
    bool ended = false;
    return on_game([&](Engine& it) { ended = !it.mixer().playing(later); }) && ended;
  };
  ASSERT_TRUE(on_game([&](Engine& it) {
    package = std::make_unique<Package>(it, it.view(), files, options);
    EXPECT_TRUE(succeeded(package->start()));
    play_later(it);
  }));
  ASSERT_TRUE(until(later_has_ended));
  with_package([&](Package& it) {
    EXPECT_TRUE(it.sounding());  // Still held, though it is the shorter.
    it.did_resume();
    play_later(*engine);
  });
  ASSERT_TRUE(until(later_has_ended));
  with_package([](Package& it) { EXPECT_FALSE(it.sounding()); });
}

TEST_P(ApiTest, TheFocusWaitsForItsCallbackAndIsToldAgainAfterAReload) {
  ASSERT_TRUE(on_game([&](Engine&) {
    start("task.wait() app.focus = print");
    package->focus(true);
  }));
  ASSERT_TRUE(until([&] { return rig->lines("print ") == Lines{"true"}; }));
  with_package([](Package& it) { EXPECT_TRUE(succeeded(it.reload())); });
  EXPECT_TRUE(until([&] { return rig->lines("print ") == Lines(2, "true"); }));
}

TEST_P(ApiTest, AColourOfBytesIsRefusedRatherThanClamped) {
  EXPECT_THAT(run("overlay.rect(0, 0, 1, 1, {255, 128, 0})"), HasSubstr("from 0 to 1, not to 255"));
  EXPECT_EQ(run("overlay.rect(0, 0, 1, 1, {1.1, -0.1, 0})"), "");
}

TEST_P(ApiTest, ATapPicksAndMessagesWaitForTheirCallback) {
  ASSERT_TRUE(on_game([&](Engine&) {
    start(R"(
      for _, shape in ipairs{assets.box(), assets.sphere(), assets.cylinder()} do
        local node = scene.spawn(shape)
        camera.look({0, 0, 5}, {0, 0, 0})
        assert(math.abs(scene.pick(32.01, 23.99).distance - 4.5) < 0.01)
        node:remove()
      end
      local ball = scene.spawn(assets.sphere(), {color = "#ff0000"})
      task.wait()
      function app.message(text) app.send(text .. "!") end
      function app.tap(x, y) print(scene.pick(x, y).node == ball) end
      function app.key(name, phase) print(name, phase) end)");
    package->message("early");
  }));
  ASSERT_TRUE(until([&] { return rig->has("host got early!") || rig->has("error "); }));
  ASSERT_EQ(rig->lines("error "), Lines());
  with_package([](Package& it) {
    for (const auto phase : {TouchPhase::Down, TouchPhase::Up}) it.input(Touch{phase, 0, 33, 25});
    it.input(Key{KeyPhase::Down, KeyCode::W});
  });
  EXPECT_EQ(rig->lines("print "), (Lines{"true", "w\tdown"}));
}

TEST_P(ApiTest, AnErrorHasItsPlaceAndLeavesNothingBehind) {
  folder.write("in/bat.lua",
               "\xEF\xBB\xBFreturn function(node)\r\n  node:move(1, 2, 3)\r\nend\r\n");
  EXPECT_EQ(run(R"(scene.spawn(assets.box()) camera.look({0, 0, 5}, {0, 0, 0})
    scene.set_environment{exposure = 2} assets.tone(440):play{loop = true}
    local node = scene.add() node:remove()
    require("bat")(node))"),
            "bat.lua:2: Node:move: the node has been removed");
  with_package([&](Package& it) {
    EXPECT_EQ(it.error()->file, "bat.lua");
    EXPECT_EQ(it.error()->line, 2);
    EXPECT_THAT(it.error()->traceback, HasSubstr("main.lua:4: in the main chunk"));
    EXPECT_FALSE(it.running() || it.sounding());
    EXPECT_TRUE(engine->view().scene().roots().empty());
    EXPECT_EQ(engine->view().scene().environment(), Environment());
  });
  EXPECT_THAT(run("\nscene.add{postion = 1}"),
              StartsWith("main.lua:2: scene.add: there is no option 'postion'"));
  EXPECT_THAT(run("scene.spawn(assets.model 'slider.gltf'):play 'slid'"),
              StartsWith("main.lua:1: Node:play: slider.gltf: no animation is named 'slid'"));
  EXPECT_THAT(run("app.require_version(2)"), HasSubstr("needs version 2"));
  EXPECT_THAT(run("\xFF\xFEx"), HasSubstr("UTF-16"));
}

TEST_P(ApiTest, AReloadKeepsTheStateAndASyntaxErrorKeepsTheOldOne) {
  folder.write("in/part.lua", "return 1");
  EXPECT_EQ(run("require 'part' app.state.runs = (app.state.runs or 0) + 1 print(app.state.runs)"),
            "1");
  folder.write("in/part.lua", "\nreturn return");
  with_package([&](Package& it) {
    EXPECT_TRUE(failed_with(it.reload(), ErrorCode::BadData, "part.lua:2: "));
    EXPECT_TRUE(it.running());
    folder.write("in/part.lua", "return 2");
    EXPECT_TRUE(succeeded(it.reload()));
  });
  EXPECT_EQ(rig->lines("print "), (Lines{"1", "done", "2", "done"}));

  // As users have it stored.
  constexpr char kState[] = "RPLS1{S\1\0\0\0aI\7\0\0\0\0\0\0\0S\1\0\0\0b{TF}}";
  options.saved_state.assign(kState, sizeof kState - 1);
  EXPECT_EQ(run("print(app.state.a, app.state.b[true])"), "7\tfalse");
  options.saved_state.pop_back();
  EXPECT_EQ(run("print(next(app.state)) app.state.hero = {scene.add()}"), "nil");
  with_package([](Package& it) { it.save(); });
  EXPECT_EQ(rig->lines("error "),
            Lines{"main.lua: app.state.hero[] is a Node, which cannot be saved"});
}

TEST_P(ApiTest, SavesLastAndAreEachIdsOwn) {
  options.id = "../a";
  EXPECT_EQ(run("saves.set('best', {3, 1.5, 'x', vec3(1, 2, 3)})"), "");
  for (const char* other : {"a", "../A", "_2e_2e_2fa", ""}) {
    options.id = other;
    EXPECT_EQ(run("print(saves.get('best', 'none')) saves.set('best', 0)"), "none");
  }
  options.id = "../a";
  EXPECT_EQ(run("print(table.unpack(saves.get('best')))"), "3\t1.5\tx\tvec3(1, 2, 3)");
  EXPECT_TRUE(engine->saves().slots()->empty());
}

// Random cases, whose results must be those of Lua's own library.
TEST_P(ApiTest, TheReplacedLibraryFunctionsAgreeWithLuas) {
  const std::string cases = R"lua(
    math.randomseed(5)
    local pieces = {"a", "b", ".", "%a", "%d", "%S", "%p", "[ab]", "[^a-c]", "[%d_]", "[]]", "[a-]", "*", "+",
      "-", "?", "(", ")", "()", "(a*)", "(.)", "%1", "%b()", "%f[%w]", "^", "$", "%", "[", "]", "%.", "\0"}
    local letters = {"a", "b", "c", "1", " ", "(", ")", "_", ".", "]", "-", "\0"}
    local function any(from, most)
      local text = ""
      for _ = 1, math.random(0, most) do text = text .. from[math.random(#from)] end
      return text
    end
    local function show(ok, ...)
      local text = ""
      for i = 1, ok and select("#", ...) or 0 do text = text .. "," .. tostring((select(i, ...))) end
      print(ok and text or "error")
    end
    for _ = 1, 1500 do
      local s, p, at = any(letters, 9), any(pieces, 4), math.random(-4, 6)
      show(pcall(string.find, s, p, at, math.random(5) == 1))
      show(pcall(string.match, s, p))
      show(pcall(string.gsub, s, p, ({"<%0>", "%1", "%2%%", {a = 1}, string.upper})[math.random(5)], at + 2))
      show(pcall(function() local all = "" for a in s:gmatch(p, at) do all = all .. a .. ";" end return all end))
      local t = {s:byte(1, -1)}
      local function after(...) return table.concat(t, " ", 1, #s - 1), ... end
      show(pcall(function() return after(table.insert(t, at, 0)) end))
      show(pcall(function() return after(table.remove(t, at)) end))
      show(pcall(function() return table.unpack(table.move(t, at, 4, math.random(4)), -4, 12) end))
      t = {s:byte(1, -1)}
      show(pcall(function() return after(table.sort(t, at > 0 and function(a, b) return a > b end or nil)) end))
    end
    local co = coroutine.wrap(function(a)
      local _ <close> = setmetatable({}, {__close = function() print("closed") end})
      error(coroutine.yield(a + 1), 0)
    end)
    print(co(1)) print(select(2, pcall(co, "why")))
  )lua";
  Lines expected;
  lua_State* lua = luaL_newstate();
  for (const luaL_Reg& library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                  {LUA_COLIBNAME, luaopen_coroutine},
                                  {LUA_MATHLIBNAME, luaopen_math},
                                  {LUA_STRLIBNAME, luaopen_string},
                                  {LUA_TABLIBNAME, luaopen_table}}) {
    luaL_requiref(lua, library.name, library.func, 1);
  }
  lua_pushlightuserdata(lua, &expected);
  lua_pushcclosure(
      lua,
      [](lua_State* caller) {
        std::size_t size = 0;
        const char* text = lua_tolstring(caller, 1, &size);
        static_cast<Lines*>(lua_touserdata(caller, lua_upvalueindex(1)))->emplace_back(text, size);
        return 0;
      },
      1);
  lua_setglobal(lua, "print");
  EXPECT_EQ(luaL_dostring(lua, cases.c_str()), 0) << lua_tostring(lua, -1);
  lua_close(lua);

  options.limits.callback_seconds = 60;
  run(cases);
  const Lines got = rig->lines("print ");
  ASSERT_EQ(got.size(), expected.size() + 1) << testing::PrintToString(rig->lines("error "));
  for (std::size_t i = 0; i < expected.size(); ++i) ASSERT_EQ(got[i], expected[i]) << "line " << i;
}

class RepeatableTest : public PackageTest {
 protected:
  RepeatableTest() { fixed_step = 1.0F / 60; }
};
IN_LAYOUT(RepeatableTest, Manual);

TEST_P(RepeatableTest, RandomNumbersAndTheOrderOfPairsAreTheSameInEachRun) {
  const std::string main = R"(
    local t, order = {z = 1, a = 2, m = 3, [5] = 4}, ""
    for i = 5, 9 do t[{}] = i t[scene.add()] = -i end
    for key, value in pairs(t) do order = order .. value t[key] = nil end
    print(order, next(t), math.random(1 << 40)))";
  const std::string first = run(main);
  EXPECT_THAT(first, StartsWith("423156789-5-6-7-8-9\tnil\t"));
  EXPECT_EQ(run(main), first);
}

class RestTest : public PackageTest {};
IN_LAYOUT(RestTest, Pipelined);

TEST_P(RestTest, ATimerWaitsWithoutTicksAndWakesTheView) {
  const int before = rig->ticks;
  EXPECT_EQ(run("print(task.wait(0.6) >= 0.599)"), "true");
  EXPECT_LT(rig->ticks - before, 10);  // Ticks alone would take 36.
  with_package([](Package& it) { EXPECT_FALSE(it.wants_frame()); });
}

}  // namespace
}  // namespace reprise::test
