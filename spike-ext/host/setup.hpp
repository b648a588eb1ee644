// What the host is told before a program starts. snowrv/sim/surroundings.py has the same fields.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "channel.hpp"

namespace snowrv {

struct Setup {
  using Address = std::uint64_t;

  unsigned xlen = 0;
  std::uint64_t clock_hz = 0;
  Address heap_start = 0, heap_end = 0;
  Address stack_pointer = 0;
  std::uint64_t stack_bytes = 0;
  std::string stack;         // what lies there: the arguments, as Linux passes them
  std::string command_line;  // the same for semihosting
  bool fits_command_line = false;
  std::string input;
  std::string folder;                // the program's name for the folder that it starts in
  Address tohost = 0, fromhost = 0;  // if it has those symbols
  std::vector<Address> entries;      // of the timed function, sorted; none to time everything

  static Setup asked_for() {
    const std::vector<std::string> pairs = ask({"setup"});
    std::map<std::string, std::string> fields;
    for (std::size_t i = 0; i < pairs.size(); i += 2) fields[pairs[i]] = pairs[i + 1];
    const auto number = [&](const char* name) { return number_in(fields.at(name)); };
    const auto list = [&](const char* name) {
      const std::string_view bytes = fields.at(name);
      std::vector<Address> addresses;
      for (std::size_t at = 0; at < bytes.size(); at += sizeof(Address)) {
        addresses.push_back(number_in(bytes.substr(at, sizeof(Address))));
      }
      return addresses;
    };
    return {unsigned(number("xlen")),
            number("clock_hz"),
            number("heap_start"),
            number("heap_end"),
            number("stack_pointer"),
            number("stack_bytes"),
            fields.at("stack"),
            fields.at("command_line"),
            number("fits_command_line") != 0,
            fields.at("input"),
            fields.at("folder"),
            number("tohost"),
            number("fromhost"),
            list("entries")};
  }
};

}  // namespace snowrv
