#pragma once

// The library's only use of MPI: text messages between ranks.

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace skerry {

/// The size of MPI_COMM_WORLD, or 1 if MPI is not running.
std::size_t running_ranks();

/// Only one thread at a time may use it.
class Ranks {
 public:
  struct Message {
    int sender = 0;
    std::string text;
  };

  /// Every rank of MPI_COMM_WORLD constructs one. With `join` false, this process is alone and MPI
  /// is not touched.
  explicit Ranks(bool join);
  ~Ranks();

  int rank() const { return rank_; }
  int size() const { return size_; }

  void send(int receiver, std::string_view text);
  /// The next message from any rank.
  Message receive();

 private:
  struct Communicator;
  std::unique_ptr<Communicator> communicator_;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace skerry
