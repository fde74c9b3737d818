#include "skerry/study/remote.hpp"

#include <sstream>

#include "skerry/base/error.hpp"
#include "skerry/study/provenance.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry {
namespace {

/// A message's first character.
enum Kind : char { asks = 'a', gives = 'g', leaves = 'l', refuses = '2', fails = '1' };

std::string message(Kind kind, std::string_view body = "") {
  return std::string(1, kind).append(body);
}

std::string failure_message(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    return message(refuses, error.what());
  } catch (const std::exception& error) {
    return message(fails, error.what());
  }
}

/// Throws if the message tells of a failure.
std::string body_of(const std::string& text) {
  std::string body = text.substr(1);
  if (text.front() == refuses) throw InputError("{}", body);
  if (text.front() == fails) throw std::runtime_error(body);
  return body;
}

}  // namespace

std::string on_first_rank(Ranks& ranks, const std::function<std::string()>& action) {
  if (ranks.rank() != 0) return body_of(ranks.receive().text);
  const auto tell_others = [&](const std::string& text) {
    for (int rank = 1; rank < ranks.size(); ++rank) ranks.send(rank, text);
  };
  try {
    std::string result = action();
    tell_others(message(gives, result));
    return result;
  } catch (const std::exception&) {
    tell_others(failure_message(std::current_exception()));
    throw;
  }
}

std::optional<Task> RemoteDesk::take() {
  const std::scoped_lock lock(mutex_);
  ranks_.send(0, message(asks, arithmetic()));
  std::istringstream reply(ranks_.receive().text);
  Task task{.run = {seed_}};
  if (reply >> task.cell >> task.run.repeat >> task.run.fold) return task;
  return std::nullopt;
}

void RemoteDesk::hand_in(const RunRecord& record) {
  const std::scoped_lock lock(mutex_);
  ranks_.send(0, message(gives, runs_header() + runs_lines({&record, 1})));
}

void RemoteDesk::fail(std::exception_ptr failure) {
  const std::scoped_lock lock(mutex_);
  ranks_.send(0, failure_message(failure));
}

void RemoteDesk::leave() {
  ranks_.send(0, message(leaves));
}

void serve_ranks(Ranks& ranks, Desk& desk) {
  for (int present = ranks.size() - 1; present > 0;) {
    const auto [sender, text] = ranks.receive();
    try {
      const std::string body = body_of(text);
      if (text.front() == gives) {
        desk.hand_in(parse_runs(body, fmt::format("rank {}", sender)).runs.at(0));
      } else if (text.front() == asks && body != arithmetic()) {
        throw InputError("the SIMD target is {} on rank {} and {} on rank 0; set one with --simd",
                         body, sender, arithmetic());
      }
    } catch (const std::exception&) {
      desk.fail(std::current_exception());
    }
    if (text.front() == leaves) --present;
    if (text.front() != asks) continue;
    const std::optional<Task> task = desk.take();
    ranks.send(sender,
               task ? fmt::format("{} {} {}", task->cell, task->run.repeat, task->run.fold) : "");
  }
}

}  // namespace skerry
