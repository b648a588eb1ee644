// The socket to snowrv/sim/surroundings.py, which alone touches the user's files.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace snowrv {

// Little-endian, as RISC-V and every supported host are.
inline std::string bytes_of(std::uint64_t number, std::size_t size = 8) {
  return {reinterpret_cast<const char*>(&number), size};
}

inline std::uint64_t number_in(std::string_view bytes) {
  std::uint64_t number = 0;
  std::memcpy(&number, bytes.data(), bytes.size());
  return number;
}

// A message is a count of byte strings, and then each one's length and bytes.
inline std::vector<std::string> ask(std::initializer_list<std::string_view> question) {
  const char* const descriptor = std::getenv("SNOWRV_SOCKET");
  const int socket = descriptor ? std::atoi(descriptor) : -1;
  const auto all = [socket](auto transfer, std::string bytes) {
    for (std::size_t done = 0; done < bytes.size();) {
      const ssize_t moved = transfer(socket, &bytes[done], bytes.size() - done);
      if (moved <= 0) throw std::runtime_error("snowrv has stopped answering");
      done += moved;
    }
    return bytes;
  };
  std::string message = bytes_of(question.size());
  for (const std::string_view part : question) message.append(bytes_of(part.size())).append(part);
  all(write, std::move(message));

  const auto receive = [&](std::size_t size) { return all(read, std::string(size, '\0')); };
  std::vector<std::string> answer(number_in(receive(8)));
  for (std::string& part : answer) part = receive(number_in(receive(8)));
  return answer;
}

}  // namespace snowrv
