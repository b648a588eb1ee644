// library IN OUT: C++'s library, and its exceptions. It counts each word of IN and of its input.
#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

__attribute__((noinline)) void require_short(const std::string& word) {
  if (word.size() > 4) throw std::length_error(word + " is long");
}

int main(int, char** argv) try {
  std::ifstream in(argv[1]);
  std::map<std::string, int> counts;
  for (std::string word; in >> word || std::cin >> word;) {
    try {
      require_short(word);
      ++counts[word];
    } catch (const std::length_error& error) {
      std::cerr << error.what() << '\n';
    }
  }
  std::vector<std::pair<std::string, int>> rows(counts.begin(), counts.end());
  std::stable_sort(rows.begin(), rows.end(), [](auto& a, auto& b) { return a.second > b.second; });
  std::ofstream out(argv[2]);
  for (const auto& [word, count] : rows) out << std::setw(6) << word << ' ' << count << '\n';
  std::cout << std::fixed << double(rows.size()) / 3 << '\n';
} catch (...) {
  return 1;
}
