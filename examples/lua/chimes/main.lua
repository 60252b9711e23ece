-- Chimes: it plays a tune, and you tap it back. Each round adds a note. Drag to look around.
app.require_version(1)

local NOTES = { 261.63, 293.66, 329.63, 392.00, 440.00, 523.25, 587.33 }
local COLORS = { 0xFF5A5F, 0xFF9A3C, 0xFFD23F, 0x5FD068, 0x2EC4D6, 0x4D7CFE, 0xB36BFF }

-- What is in app.state comes back after a quit or a reload. The best score lasts for good.
local state = app.state
state.tune, state.yaw = state.tune or {}, state.yaw or 0
local best = saves.get("best", 0)
local chimes, chime_of = {}, {}
local caption, playing, heard = "", nil, 0

scene.set_environment { background = 0x151830, intensity = 0.55 }
scene.add { position = { -3, 6, 4 } }:look_at(0, 0, 0)
  :set_light { color = 0xFFF1DC, intensity = 2.6, shadow = true }
scene.spawn(assets.cylinder(2.3, 0.16), { position = { 0, -0.08, 0 } })
  :set_material { color = 0x2E3460, roughness = 0.55, metallic = 0 }
scene.spawn(assets.cylinder(2.38, 0.1), { position = { 0, -0.14, 0 } })
  :set_material { color = 0xE8B95A, roughness = 0.3, metallic = 1 }
local pearl = scene.spawn(assets.sphere(0.36), { position = { 0, 1, 0 } })
  :set_material { color = 0xE8B95A, roughness = 0.2, metallic = 1 }

local post, ball = assets.cylinder(0.2, 1), assets.sphere(0.34)
for i, hertz in ipairs(NOTES) do
  local angle, height = (i - 0.5) / #NOTES * 2 * math.pi, 0.25 + 0.7 * math.sin((i - 0.5) / #NOTES * math.pi)
  local foot = vec3(-1.65 * math.sin(angle), 0, 1.65 * math.cos(angle))
  local stand = scene.spawn(post, { position = foot + vec3(0, height / 2, 0), scale = { 1, height, 1 } })
    :set_material { color = 0xEDE7DC, roughness = 0.6, metallic = 0 }
  local rest = foot + vec3(0, height + 0.3, 0)
  local node = scene.spawn(ball, { position = rest })
    :set_material { color = COLORS[i], roughness = 0.22, metallic = 0, emissive = COLORS[i], glow = 0.1 }
  chimes[i] = { node = node, rest = rest, sound = assets.tone(hertz, 1.2), pan = foot.x / 3 }
  chime_of[node], chime_of[stand] = i, i
end

local function place_camera()
  local width, height = app.size()
  local distance = 8.6 * math.max(1, 0.9 * height / math.max(width, 1))
  local from = vec3(math.sin(state.yaw), 0.62, math.cos(state.yaw)):normalized() * distance
  camera.look(from, { 0, 0.35, 0 }, 0.62)
end

local function show(text)
  caption = text
  local width, height = app.size()
  local _, top, _, bottom = app.safe_area()
  local unit = app.density()
  overlay.clear()
  overlay.text(caption, width / 2, top + 20 * unit, { size = 24 * unit, align = "center" })
  overlay.text("Best " .. best, width / 2, height - bottom - 36 * unit,
    { size = 16 * unit, align = "center", color = 0x9AA3D6 })
end

local function ring(i)
  local chime = chimes[i]
  chime.sound:play { volume = 0.6, pan = chime.pan }
  if chime.hop then chime.hop:cancel() end
  chime.hop = task.start(task.tween, 0.45, function(t)
    chime.node:set_position(chime.rest + vec3(0, 1.6 * t * (1 - t), 0))
    chime.node:set_material { emissive = COLORS[i], glow = 0.1 + 2 * (1 - t) }
  end, "linear")
end

local function play_tune()
  heard = 0
  show("Listen")
  if playing then playing:cancel() end
  playing = task.start(function()
    for _, i in ipairs(state.tune) do
      task.wait(0.6)
      ring(i)
    end
    show("Your turn")
  end)
end

local function next_round()
  table.insert(state.tune, math.random(#NOTES))
  play_tune()
end

local function answer(i)
  if i ~= state.tune[heard + 1] then
    local score = #state.tune - 1
    state.tune = {}
    app.send("score " .. score)
    return show(score .. " right. Tap the gold ball")
  end
  heard = heard + 1
  if heard < #state.tune then return end
  best = math.max(best, heard)
  saves.set("best", best)
  next_round()
end

function app.tap(x, y)
  local hit = scene.pick(x, y)
  if not hit or (playing and playing:running()) then return end
  if hit.node == pearl then return app.message("play") end
  local i = chime_of[hit.node]
  if i then ring(i) end
  if i and #state.tune > 0 then answer(i) end
end

function app.drag(dx)
  state.yaw = state.yaw - dx / (120 * app.density())
  place_camera()
end

function app.message(text)
  if text ~= "play" then return end
  state.tune = {}
  next_round()
end

function app.resize()
  place_camera()
  show(caption)
end

function app.tick()
  pearl:set_position(0, 1 + 0.08 * math.sin(2 * app.time()), 0)
end

place_camera()
if #state.tune > 0 then play_tune() else show("Tap the gold ball") end
