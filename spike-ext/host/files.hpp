// The files that a program sees: copies of the user's, and what it has written, all in memory.
#pragma once

#include <cerrno>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "channel.hpp"
#include "hart.hpp"

namespace snowrv {

struct File {
  // Each is the letter that snowrv/workloads/program_folder.py gives it.
  enum Kind : char {
    kMissing = 'm',
    kOutside = 'o',  // of the folder, where nothing can be read or made
    kRegular = 'f',
    kTooLarge = 'l',
    kFolder = 'd',
    kNull = 'n',
    kRandom = 'r',
    kOutput = 't',  // standard output or error
  };

  Kind kind = kMissing;
  std::string content{};
  bool changed = false;
  std::uint64_t number = 0;  // its inode's

  bool exists() const { return kind != kMissing && kind != kOutside; }
};

class Files {
 public:
  static constexpr std::uint64_t kMostWritten = 64 << 20;

  // Takes an absolute path, and gives the one without links and dots, which the others take.
  const std::string& resolve(std::string path) {
    while (path.size() > 1 && path.back() == '/') path.pop_back();
    const auto [known, is_new] = resolved_.try_emplace(path);
    if (is_new) {
      std::vector<std::string> answer = look_up(path);
      known->second = answer[1];
      if (!files_.count(answer[1])) put(answer[1], File::Kind(answer[0][0]), std::move(answer[2]));
    }
    return known->second;
  }

  const std::shared_ptr<File>& at(const std::string& path) const { return files_.at(path); }

  const std::shared_ptr<File>& existing(const std::string& path) const {
    if (!at(path)->exists()) throw Failure{ENOENT};
    return at(path);
  }

  const std::shared_ptr<File>& readable(const std::string& path) const {
    if (existing(path)->kind != File::kTooLarge) return at(path);
    ask({"needs", path});
    throw Refusal{"refused"};
  }

  void create(const std::string& path, File::Kind kind) {
    if (at(path)->exists()) throw Failure{EEXIST};
    require_parent(path);
    put(path, kind).changed = true;
  }

  void remove(const std::string& path, bool is_folder) {
    if ((existing(path)->kind == File::kFolder) != is_folder) {
      throw Failure{is_folder ? ENOTDIR : EISDIR};
    }
    if (is_folder && !list(path).empty()) throw Failure{ENOTEMPTY};
    if (at(path).use_count() == 1) resize(*at(path), 0);
    put(path, File::kMissing).changed = true;
  }

  void rename(const std::string& from, const std::string& to) {
    if (readable(from)->kind != File::kRegular) throw Failure{EXDEV};
    if (at(to)->kind == File::kFolder) throw Failure{EISDIR};
    if (from == to) return;
    require_parent(to);
    resize(*at(from), at(from)->content.size());
    files_[to] = at(from);
    put(from, File::kMissing).changed = true;
  }

  void resize(File& file, std::uint64_t size) {
    written_ -= file.changed ? file.content.size() : 0;
    if (size > kMostWritten - written_) throw Refusal{"written", kMostWritten};
    written_ += size;
    file.content.resize(size);
    file.changed = true;
  }

  // Each name in a folder, with its kind.
  std::map<std::string, File::Kind> list(const std::string& path) {
    std::map<std::string, File::Kind> names;
    const std::string prefix = path + '/', listing = look_up(prefix)[2];
    for (std::size_t at = 0; at < listing.size(); at = listing.find('\0', at) + 1) {
      names[&listing[at + 1]] = File::Kind(listing[at]);
    }
    for (const auto& [other, file] : files_) {
      if (!file->changed || other.substr(0, other.rfind('/') + 1) != prefix) continue;
      names[other.substr(prefix.size())] = file->kind;
      if (!file->exists()) names.erase(other.substr(prefix.size()));
    }
    return names;
  }

  void report() const {
    for (const auto& [path, file] : files_) {
      if (file->changed && file->kind == File::kRegular) ask({"wrote", path, file->content});
    }
  }

 private:
  // A kind, the resolved path, and the content. A path that ends in a slash asks for a listing.
  static std::vector<std::string> look_up(const std::string& path) {
    std::vector<std::string> answer = ask({"look up", path});
    if (answer.empty()) throw Refusal{"refused"};
    return answer;
  }

  File& put(const std::string& path, File::Kind kind, std::string content = {}) {
    files_[path] = std::make_shared<File>(File{kind, std::move(content), false, ++count_});
    return *files_[path];
  }

  void require_parent(const std::string& path) {
    if (at(path)->kind == File::kOutside) throw Failure{EACCES};
    const File& parent = *existing(resolve(path.substr(0, path.rfind('/'))));
    if (parent.kind != File::kFolder) throw Failure{ENOTDIR};
  }

  std::map<std::string, std::string> resolved_;
  std::map<std::string, std::shared_ptr<File>> files_;  // an open one outlives its name
  std::uint64_t written_ = 0, count_ = 0;
};

}  // namespace snowrv
