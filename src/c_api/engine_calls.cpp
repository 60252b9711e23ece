// The C API's calls on an engine as a whole.

#include "c_api/embedding.h"

using namespace reprise;
using namespace reprise::c_api;

namespace {

constexpr std::size_t kLongestMessage = 1U << 20U;

static_assert(static_cast<int>(AudioFocus::Gain) == REPRISE_AUDIO_GAIN &&
              static_cast<int>(AudioFocus::Loss) == REPRISE_AUDIO_LOSS &&
              static_cast<int>(AudioFocus::Duck) == REPRISE_AUDIO_DUCK);

reprise_result send(reprise_engine engine, lifecycle::Event event) {
  return call(engine, [&](Embedding& embedding) { return embedding.runtime->send(event); });
}

Result<std::string> read_message(const char* text, std::size_t size) {
  if (text == nullptr && size != 0) return invalid("text is null");
  if (size > kLongestMessage) return Error{ErrorCode::TooLarge, "a message is at most 1 MiB"};
  return std::string(std::string_view(text, size));
}

}  // namespace

uint32_t reprise_abi_version() { return REPRISE_ABI_VERSION; }

reprise_result reprise_activate(reprise_engine engine) {
  return send(engine, lifecycle::Event::Activate);
}

reprise_result reprise_pause(reprise_engine engine) {
  return send(engine, lifecycle::Event::Pause);
}

reprise_result reprise_resume(reprise_engine engine) {
  return send(engine, lifecycle::Event::Resume);
}

reprise_result reprise_quit(reprise_engine engine) { return send(engine, lifecycle::Event::Quit); }

reprise_result reprise_reenter(reprise_engine engine) {
  return send(engine, lifecycle::Event::Reenter);
}

reprise_result reprise_destroy(reprise_engine engine) { return destroy(engine, true); }

reprise_result reprise_destroy_async(reprise_engine engine) { return destroy(engine, false); }

reprise_state reprise_get_state(reprise_engine engine) {
  const std::shared_ptr<Embedding> embedding = find(engine);
  if (!embedding) return REPRISE_STATE_DESTROYED;
  return static_cast<reprise_state>(embedding->runtime->state());
}

reprise_result reprise_step(reprise_engine engine, float seconds) {
  return call(engine, [&](Embedding& embedding) {
    const InsideEngine inside;
    return embedding.runtime->step(seconds);
  });
}

reprise_result reprise_send_message(reprise_engine engine, const char* text, size_t size) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    Result<std::string> message = read_message(text, size);
    return message ? embedding.runtime->send_message(*std::move(message)) : message.error();
  });
}

reprise_result reprise_send_to_package(reprise_engine engine, reprise_view view, const char* text,
                                       size_t size) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (!embedding.game->is_viewer()) return not_the_viewer();
    Result<std::string> message = read_message(text, size);
    if (!message) return message.error();
    Addressee to = {view};
    const auto address = [&](const ViewDescription& description, const ModelInfo*) {
      to.request = description.model.current().request;
      return Result<>();
    };
    Result<> known = embedding.runtime->views().check(view);
    if (known) known = embedding.runtime->views().inspect(view, address);
    return known ? embedding.runtime->send_message(*std::move(message), to) : known;
  });
}

reprise_result reprise_refuse_messages(reprise_engine engine, int32_t refuse) {
  return call(engine, [&](Embedding& embedding) {
    embedding.runtime->refuse_messages(refuse != 0);
    return Result<>();
  });
}

reprise_result reprise_trim_memory(reprise_engine engine, int32_t level) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (level < 0) return invalid("level must be zero or more");
    embedding.runtime->trim_memory(level);
    return {};
  });
}

reprise_result reprise_set_audio_focus(reprise_engine engine, int32_t focus) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (focus < REPRISE_AUDIO_GAIN || focus > REPRISE_AUDIO_DUCK) {
      return invalid("focus is not a REPRISE_AUDIO_ value");
    }
    embedding.runtime->set_audio_focus(static_cast<AudioFocus>(focus));
    return {};
  });
}

reprise_result reprise_get_memory(reprise_engine engine, reprise_memory* memory) {
  return call(engine, [&](Embedding& embedding) {
    const MemoryFigures figures = embedding.runtime->memory();
    return write_struct(memory, "memory",
                        {.gpu_textures = figures.gpu.textures,
                         .gpu_buffers = figures.gpu.buffers,
                         .gpu_targets = figures.gpu.targets,
                         .models_heap = figures.models.heap,
                         .models_mapped = figures.models.mapped,
                         .sounds = figures.sounds});
  });
}
