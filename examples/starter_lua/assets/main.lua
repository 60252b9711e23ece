-- Spins a box and counts taps.
app.require_version(1)

-- Android may kill a game in the background. What is in app.state comes back.
app.state.taps = app.state.taps or 0

local box = scene.spawn(assets.box(1, 1, 1), { color = 0xFF8030 })
local chime = assets.tone(660, 0.4)
camera.orbit { pitch = 0.4, zoom = 0.7 }

local function show_taps()
  local left, top = app.safe_area()
  local unit = app.density()
  overlay.clear()
  overlay.text("Taps: " .. app.state.taps, left + 16 * unit, top + 16 * unit, { size = 24 * unit })
end

function app.tick(seconds)
  box:rotate(0, seconds, 0)
end

function app.touch(phase)
  if phase ~= "down" then return end
  app.state.taps = app.state.taps + 1
  print("taps: " .. app.state.taps)
  chime:play()
  show_taps()
end

app.resize = show_taps
show_taps()
