// Gives every unit the same operands. Prints a line for each with its first wrong case, if any.
// Its arguments are the number of random cases, and how many to keep in which file.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <memory>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "Vbench.h"
#include "subjects.hpp"

namespace {

using snowrv::Case;
using snowrv::kExamples;
using snowrv::kSubjects;
using snowrv::Words;

constexpr unsigned kByteValues = 256;

// The first cases put each value in every byte. Then every other one has runs of ones and zeros,
// since uniform words almost never carry far.
Case make_case(unsigned number, std::mt19937& random) {
  const auto run = [&] { return random() % 2 ? 0 : ~std::uint32_t{0} << random() % 32; };
  Case made{.operands = {}, .choices = {}};
  for (std::uint32_t& choice : made.choices) choice = random();
  for (Words& operand : made.operands) {
    for (std::uint32_t& word : operand) {
      if (number < kByteValues) {
        word = number * 0x01010101;
      } else {
        word = number % 2 ? run() : random();
        word ^= run();
      }
    }
  }
  return made;
}

int immediate(const snowrv::Port& port, const Case& given) {
  return port.least + int(given.choices[port.slot] % port.values);
}

Words expected_result(const snowrv::Subject& subject, const Case& given) {
  snowrv::Inputs inputs{};
  std::array<int, snowrv::kMaxInputs> immediates{};
  for (std::size_t i = 0; i < subject.ports.size(); ++i) {
    const snowrv::Port& port = subject.ports[i];
    if (port.values) immediates[i] = immediate(port, given);
    inputs[i] = port.values ? reinterpret_cast<const std::byte*>(&immediates[i])
                            : reinterpret_cast<const std::byte*>(&given.operands[port.slot]);
  }
  Words result{};
  subject.expected(inputs, reinterpret_cast<std::byte*>(result.data()));
  return result;
}

// Its words in hexadecimal, from the lowest.
std::string words(const Words& value, unsigned bits) {
  std::ostringstream text;
  for (unsigned low = 0; low < bits; low += 32) {
    const unsigned width = std::min(32U, bits - low);
    text << (low ? " " : "") << std::hex << std::setfill('0') << std::setw(int(width + 3) / 4)
         << (value[low / 32] & ~std::uint32_t{0} >> (32 - width));
  }
  return text.str();
}

std::string difference(const snowrv::Subject& subject, const Case& given, const Words& got,
                       const Words& wanted) {
  unsigned word = 0;
  while (got[word] == wanted[word]) ++word;
  std::string text = "word " + std::to_string(word) + " is " + words({got[word]}, 32) + ", not " +
                     words({wanted[word]}, 32) + ", for";
  for (const snowrv::Port& port : subject.ports) {
    text += std::string(&port == subject.ports.data() ? " " : ", ") + port.name + " = ";
    text += port.values ? std::to_string(immediate(port, given))
                        : words(given.operands[port.slot], port.bits);
  }
  return text;
}

}  // namespace

int main(int, char** arguments) {
  const auto bench = std::make_unique<Vbench>();
  const unsigned cases = kByteValues + std::strtoul(arguments[1], nullptr, 10);
  const unsigned kept_cases = std::strtoul(arguments[2], nullptr, 10);
  std::ofstream kept(arguments[3], std::ios::binary);
  std::mt19937 random;
  std::vector<std::string> problems(kSubjects.size());
  for (unsigned number = 0; number < cases + kExamples.size(); ++number) {
    const Case given = number < cases ? make_case(number, random) : kExamples[number - cases];
    for (unsigned i = 0; i < given.operands.size(); ++i) {
      std::memcpy(bench->operands[i].data(), &given.operands[i], sizeof(Words));
    }
    for (unsigned i = 0; i < given.choices.size(); ++i) bench->choices[i] = given.choices[i];
    bench->eval();
    const auto keep = [&](const auto& value) {
      if (number < kept_cases) kept.write(reinterpret_cast<const char*>(&value), sizeof value);
    };
    keep(given);
    for (unsigned i = 0; i < kSubjects.size(); ++i) {
      Words got;
      std::memcpy(&got, bench->results[i].data(), sizeof got);
      const Words wanted = expected_result(kSubjects[i], given);
      keep(wanted);
      if (got == wanted || !problems[i].empty()) continue;
      problems[i] = number < cases ? "case " + std::to_string(number) : "a description's example";
      problems[i] += ": " + difference(kSubjects[i], given, got, wanted);
    }
  }
  for (unsigned i = 0; i < kSubjects.size(); ++i) {
    std::printf("%s\t%s\n", kSubjects[i].name, problems[i].c_str());
  }
}
