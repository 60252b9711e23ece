#pragma once

#include <atomic>
#include <cstdint>

#include "engine/input_queue.h"
#include "engine/mailbox.h"
#include "engine/model_shelf.h"

namespace reprise {

class Session;

// What the host's threads and one session's roles share. It exists before its session, so that
// whatever is sent after a reenter waits for that start and never reaches the game that is
// quitting. Thread: any.
struct Link {
  Mailbox& mailbox_of(Role role) {
    if (!threaded || role == Role::Game) return game;
    return role == Role::Render ? render : rhi;
  }
  void post(Role role, Mailbox::Task task) { mailbox_of(role).post(role, std::move(task)); }

  Mailbox game;
  Mailbox render;
  Mailbox rhi;
  InputQueue input;
  ModelShelf models;
  Session* session = nullptr;  // For tasks, which run only while it lives.

  // The lifecycle's effects, which the roles see at once, also in the middle of a frame.
  std::atomic<bool> running = false;
  std::atomic<bool> may_draw = false;
  std::atomic<bool> stopping = false;

  std::atomic<bool> threaded = false;  // Render and RHI have threads of their own.
  std::atomic<bool> has_gpu = false;   // They take tasks.
  // The role that the last change of state has yet to get past.
  std::atomic<Role> awaited = Role::Game;
  std::atomic<int> waiting_messages = 0;

  std::atomic<std::uint64_t> gpu_textures = 0;
  std::atomic<std::uint64_t> gpu_buffers = 0;
  std::atomic<std::uint64_t> gpu_targets = 0;
  std::atomic<std::uint64_t> sounds = 0;
};

}  // namespace reprise
