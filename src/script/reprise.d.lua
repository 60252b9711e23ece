---@meta
-- What a Reprise package can call, for editors that use the Lua language server.
-- Space is glTF's: +Y is up, in metres and radians. The screen is in pixels from its top left.

---@alias Color integer|string|number[] 0xRRGGBB, "#rrggbb", "#rrggbbaa", or {r, g, b, a} in 0 to 1.
---@alias Point Vec3|number[]
---@alias Ease "linear"|"in"|"out"|"in_out"|"back"

---A vector, which never changes. It has +, -, *, / and ==.
---@class Vec3
---@field x number
---@field y number
---@field z number
---@operator add(Vec3): Vec3
---@operator sub(Vec3): Vec3
---@operator mul(number): Vec3
---@operator div(number): Vec3
---@operator unm: Vec3
local Vec3 = {}

---@param x number
---@param y number
---@param z number
---@return Vec3
function vec3(x, y, z) end

---@return number
function Vec3:length() end
---@return Vec3
function Vec3:normalized() end
---@param other Point
---@return number
function Vec3:dot(other) end
---@param other Point
---@return Vec3
function Vec3:cross(other) end
---@param other Point
---@param t number
---@return Vec3
function Vec3:lerp(other, t) end

---Set the callbacks that you want. Each runs as a task, so it may wait.
---@class app
---@field version integer Of this API.
---@field state table Comes back after a quit, a reload or the death of the process.
---@field tick? fun(seconds: number) Each frame. Without it, a still scene costs no frames.
---@field touch? fun(phase: "down"|"move"|"up"|"cancel", x: number, y: number, id: integer)
---@field tap? fun(x: number, y: number)
---@field drag? fun(dx: number, dy: number) The first finger moved.
---@field key? fun(name: string, phase: "down"|"repeat"|"up"|"cancel")
---@field axis? fun(name: string, value: number)
---@field message? fun(text: string) From the host.
---@field resize? fun(width: integer, height: integer)
---@field focus? fun(focused: boolean)
---@field resume? fun()
---@field suspend? fun()
---@field low_memory? fun()
---@field quit? fun()
app = {}

---Stops the package, with a clear error, on an engine whose API is older.
---@param version integer
function app.require_version(version) end
---Seconds since the package started, without those that it was suspended for.
---@return number
function app.time() end
---@return integer width, integer height
function app.size() end
---Pixels for each density-independent pixel.
---@return number
function app.density() end
---@return integer left, integer top, integer right, integer bottom
function app.safe_area() end
---To the host.
---@param text string
---@return boolean sent
function app.send(text) end
---Asks the host to close the package.
function app.exit() end

task = {}

---@class Task
local Task = {}

---Runs a function beside the others, once the caller ends or waits.
---@param run function
---@return Task
function task.start(run, ...) end
---Waits; without `seconds`, for the next frame.
---@param seconds? number
---@return number waited
function task.wait(seconds) end
---@param seconds number
---@param run fun()
---@return Task
function task.after(seconds, run) end
---@param seconds number
---@param run fun()
---@return Task
function task.every(seconds, run) end
---Calls `step` on each frame with a number that goes from 0 to 1, and waits until it is there.
---@param seconds number
---@param step fun(t: number)
---@param ease? Ease By default, "in_out".
function task.tween(seconds, step, ease) end
function Task:cancel() end
---@return boolean
function Task:running() end

---Those that load a file wait for it. A failure is an error, which pcall can catch.
assets = {}

---@class Model
local Model = {}
---@class Sound
local Sound = {}
---@class Image
local Image = {}
---@class Font
---@class Panorama

---@param path string A .glb or .gltf.
---@return Model
function assets.model(path) end
---@param path string
---@return Sound
function assets.sound(path) end
---@param path string A PNG, JPEG or WebP.
---@return Image
function assets.image(path) end
---@param path string A TrueType or OpenType file.
---@return Font
function assets.font(path) end
---@param path string A Radiance .hdr.
---@return Panorama
function assets.panorama(path) end
---The bytes of a file. It does not wait.
---@param path string
---@return string
function assets.read(path) end
---@param width? number
---@param height? number
---@param depth? number
---@return Model
function assets.box(width, height, depth) end
---@param radius? number
---@return Model
function assets.sphere(radius) end
---@param radius? number
---@param height? number
---@return Model
function assets.cylinder(radius, height) end
---A note that dies away, like a chime.
---@param hertz number
---@param seconds? number At most 5.
---@return Sound
function assets.tone(hertz, seconds) end

---@return string[]
function Model:animations() end
---@return string[]
function Model:materials() end
---@return string[]
function Model:morphs() end
---@return string[]
function Model:variants() end
---@return integer width, integer height
function Image:size() end

---@class Voice
local Voice = {}

---@param options? {volume?: number, pitch?: number, pan?: number, loop?: boolean, fade?: number}
---@return Voice
function Sound:play(options) end
---@return number seconds
function Sound:length() end
---@param fade? number
function Voice:stop(fade) end
---@return boolean
function Voice:playing() end
---@param volume number
---@param fade? number
function Voice:set_volume(volume, fade) end
---@param pitch number
function Voice:set_pitch(pitch) end
---@param pan number
function Voice:set_pan(pan) end

scene = {}

---Wherever it takes x, y and z, one Point will do. Its setters return the node.
---@class Node
local Node = {}

---@class NodeOptions
---@field position? Point
---@field rotation? Point
---@field scale? Point|number
---@field parent? Node
---@field color? Color Of a model.
---@field name? string Of a node that is no model.

---@class Hit
---@field node Node As scene.spawn returned it.
---@field part Node That has the mesh.
---@field material string
---@field position Vec3
---@field distance number

---@class MaterialOptions
---@field color? Color
---@field emissive? Color
---@field glow? number Multiplies `emissive`.
---@field metallic? number
---@field roughness? number
---@field unlit? boolean

---@class LightOptions
---@field type? "directional"|"point"|"spot"
---@field color? Color
---@field intensity? number
---@field range? number
---@field cone? number
---@field shadow? boolean

---@class EnvironmentOptions
---@field background? Color
---@field panorama? Panorama|false
---@field sky? boolean
---@field intensity? number
---@field exposure? number
---@field rotation? number
---@field shadows? boolean
---@field ground_shadow? number
---@field fog? number
---@field fog_color? Color

---@class ClipOptions
---@field loop? boolean By default, true.
---@field speed? number
---@field fade? number
---@field start? number
---@field restart? boolean By default, true.
---@field layer? string
---@field from? Model

---@param model Model
---@param options? NodeOptions
---@return Node
function scene.spawn(model, options) end
---An empty node, for a group, a light or a camera.
---@param options? NodeOptions
---@return Node
function scene.add(options) end
---@param name string
---@return Node?
function scene.find(name) end
function scene.clear() end
---@param x number
---@param y number
---@return Hit?
function scene.pick(x, y) end
---Changes only what it names.
---@param options EnvironmentOptions
function scene.set_environment(options) end

---@return Vec3
function Node:position() end
---@return Vec3
function Node:world_position() end
---@return Vec3
function Node:scale() end
---@return Node
---@overload fun(self: Node, position: Point): Node
function Node:set_position(x, y, z) end
---@return Node
---@overload fun(self: Node, by: Point): Node
function Node:move(x, y, z) end
---Rolls about Z, pitches about X, then turns about Y.
---@return Node
---@overload fun(self: Node, angles: Point): Node
function Node:set_rotation(x, y, z) end
---The same, on top of the rotation that it has.
---@return Node
---@overload fun(self: Node, angles: Point): Node
function Node:rotate(x, y, z) end
---@return Node
---@overload fun(self: Node, scale: Point|number): Node
function Node:set_scale(x, y, z) end
---Turns its -Z, along which cameras look and lights shine, to a point in its parent's space.
---@return Node
---@overload fun(self: Node, point: Point): Node
function Node:look_at(x, y, z) end
---@param visible boolean
---@return Node
function Node:set_visible(visible) end
---@param parent Node?
---@return Node
function Node:set_parent(parent) end
---@return Node?
function Node:parent() end
---@return Node[]
function Node:children() end
---@return string
function Node:name() end
---@param name string
---@return Node?
function Node:find(name) end
---@return Vec3? min, Vec3? max
function Node:bounds() end
function Node:remove() end
---The one call that a removed node takes.
---@return boolean
function Node:exists() end
---@param options LightOptions? Nil takes the light away.
---@return Node
function Node:set_light(options) end
---@param options MaterialOptions
---@param name? string By default, all of its materials.
---@return Node
function Node:set_material(options, name) end
---@param name string
---@param weight number
---@return Node
function Node:set_morph(name, weight) end
---@param name string?
---@return Node
function Node:set_variant(name) end
---@param animation string
---@param options? ClipOptions
---@return Node
function Node:play(animation, options) end
---@param fade? number
---@return Node
function Node:stop(fade) end
---@param speed number
---@return Node
function Node:set_speed(speed) end
---@return boolean
function Node:playing() end
---Waits until its clip ends or comes round, or another takes its place.
---@param layer? string
function Node:wait(layer) end

camera = {}

---Goes back to the camera that frames the scene, and changes what it names.
---@param options {yaw?: number, pitch?: number, zoom?: number, pan?: Point}
function camera.orbit(options) end
---@param from Point
---@param at Point
---@param fov? number Vertical.
function camera.look(from, at, fov) end
---Looks through a node, such as a model's own camera.
---@param node Node
---@param fov? number
function camera.use(node, fov) end
---Where a point is on the screen, unless it is behind the camera.
---@param point Point
---@return number? x, number? y
function camera.project(point) end
---@param x number
---@param y number
---@return Vec3 origin, Vec3 direction
function camera.ray(x, y) end

---What is drawn stays until overlay.clear.
overlay = {}

---@class TextStyle
---@field size? number
---@field color? Color
---@field align? "left"|"center"|"right"
---@field font? Font

function overlay.clear() end
---@param x number
---@param y number
---@param width number
---@param height number
---@param color? Color
function overlay.rect(x, y, width, height, color) end
---@param text string|number
---@param x number
---@param y number
---@param style? TextStyle
function overlay.text(text, x, y, style) end
---@param text string|number
---@param style? TextStyle
---@return number width, number height
function overlay.measure(text, style) end
---@param image Image
---@param x number
---@param y number
---@param style? {width?: number, height?: number, color?: Color, rotation?: number}
function overlay.image(image, x, y, style) end

---Values that last for good: booleans, numbers, strings, vectors and tables of them.
saves = {}

---@param key string
---@param default? any
---@return any
function saves.get(key, default) end
---@param key string
---@param value any Nil removes it.
function saves.set(key, value) end
