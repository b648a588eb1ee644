// A program's open files.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "files.hpp"
#include "setup.hpp"

namespace snowrv {

// RISC-V Linux's, which are not every host's.
enum OpenFlags : std::uint32_t {
  kReadOnly = 0,
  kWriteOnly = 1,
  kReadWrite = 2,
  kAccessMode = 3,
  kCreate = 0100,
  kExclusive = 0200,
  kTruncate = 01000,
  kAppend = 02000,
  kFolderOnly = 0200000,
};

struct OpenFile {
  std::shared_ptr<File> file;
  std::uint32_t flags = kReadOnly;
  std::string path{};
  std::uint64_t position = 0;
  std::vector<std::pair<std::string, File::Kind>> entries{};  // of a folder that is being listed
};

class Descriptors {
 public:
  static constexpr int kInput = 0, kOutput = 1, kError = 2, kCurrentFolder = -100;
  static constexpr std::size_t kMostOutput = 16 << 20;
  static constexpr int kMostOpen = 1024;

  explicit Descriptors(const Setup& setup) : folder_(setup.folder) {
    add({std::make_shared<File>(File{File::kRegular, setup.input})});
    add({output_, kWriteOnly});
    add({error_, kWriteOnly});
  }

  Files& files() { return files_; }
  const std::string& current_folder() const { return folder_; }

  void change_folder(const std::string& path) {
    if (files_.existing(path)->kind != File::kFolder) throw Failure{ENOTDIR};
    folder_ = path;
  }

  std::string resolve(const std::string& name, int from = kCurrentFolder) {
    if (name.empty()) throw Failure{ENOENT};
    if (name[0] == '/') return files_.resolve(name);
    return files_.resolve((from == kCurrentFolder ? folder_ : at(from).path) + '/' + name);
  }

  int open(const std::string& path, std::uint32_t flags) {
    static const std::map<std::string, int> streams = {
        {"/dev/stdin", kInput}, {"/dev/stdout", kOutput}, {"/dev/stderr", kError}};
    if (streams.count(path)) return duplicate(streams.at(path));
    if (flags & kCreate && (flags & kExclusive || !files_.at(path)->exists())) {
      files_.create(path, File::kRegular);
    }
    File& file = *files_.existing(path);
    const bool writes = (flags & kAccessMode) != kReadOnly;
    if (file.kind == File::kFolder && writes) throw Failure{EISDIR};
    if (file.kind != File::kFolder && flags & kFolderOnly) throw Failure{ENOTDIR};
    if (writes && flags & kTruncate && file.kind == File::kTooLarge) file.kind = File::kRegular;
    if (writes && flags & kTruncate && file.kind == File::kRegular) files_.resize(file, 0);
    return add({files_.readable(path), flags, path});
  }

  int add(OpenFile file) { return put(std::make_shared<OpenFile>(std::move(file)), 0); }
  int duplicate(int descriptor, int least = 0) { return put(shared(descriptor), least); }
  void duplicate_as(int descriptor, int copy) { open_[copy] = shared(descriptor); }

  void close(int descriptor) {
    if (!open_.erase(descriptor)) throw Failure{EBADF};
  }

  OpenFile& at(int descriptor) const { return *shared(descriptor); }

  std::string read(OpenFile& open, std::uint64_t size) {
    const File& file = *open.file;
    if ((open.flags & kAccessMode) == kWriteOnly) throw Failure{EBADF};
    if (file.kind == File::kFolder) throw Failure{EISDIR};
    if (file.kind == File::kRandom) return random_bytes(size);
    if (open.position >= file.content.size()) return {};
    std::string bytes = file.content.substr(open.position, size);
    open.position += bytes.size();
    return bytes;
  }

  void write(OpenFile& open, std::string_view bytes) {
    File& file = *open.file;
    if ((open.flags & kAccessMode) == kReadOnly) throw Failure{EBADF};
    if (file.kind == File::kOutput) {
      const std::size_t printed = output_->content.size() + error_->content.size();
      if (bytes.size() > kMostOutput - printed) throw Refusal{"output", kMostOutput};
      file.content += bytes;
    } else if (file.kind == File::kRegular) {
      if (open.flags & kAppend) open.position = file.content.size();
      files_.resize(file, std::max(file.content.size(), open.position + bytes.size()));
      file.content.replace(open.position, bytes.size(), bytes);
      open.position += bytes.size();
    }
  }

  std::int64_t seek(int descriptor, std::int64_t offset, std::uint64_t whence) const {
    enum : std::uint8_t { kFromStart, kFromPosition, kFromEnd };
    OpenFile& open = at(descriptor);
    if (open.file->kind == File::kOutput) throw Failure{ESPIPE};
    std::uint64_t base = whence == kFromEnd ? open.file->content.size() : open.position;
    if (whence == kFromStart) base = 0;
    if (whence > kFromEnd || std::int64_t(base + offset) < 0) throw Failure{EINVAL};
    return std::int64_t(open.position = base + offset);
  }

  // The same in every run.
  std::string random_bytes(std::uint64_t size) {
    std::string bytes(std::min<std::uint64_t>(size, kMostOutput), '\0');
    for (char& byte : bytes) byte = char(random_());
    return bytes;
  }

  void report() const {
    ask({"printed", output_->content, error_->content});
    files_.report();
  }

 private:
  const std::shared_ptr<OpenFile>& shared(int descriptor) const {
    const auto found = open_.find(descriptor);
    if (found == open_.end()) throw Failure{EBADF};
    return found->second;
  }

  int put(std::shared_ptr<OpenFile> file, int descriptor) {
    while (open_.count(descriptor)) ++descriptor;
    if (descriptor >= kMostOpen) throw Failure{EMFILE};
    open_[descriptor] = std::move(file);
    return descriptor;
  }

  Files files_;
  std::string folder_;
  std::shared_ptr<File> output_ = std::make_shared<File>(File{File::kOutput});
  std::shared_ptr<File> error_ = std::make_shared<File>(File{File::kOutput});
  std::map<int, std::shared_ptr<OpenFile>> open_;
  std::mt19937 random_;
};

}  // namespace snowrv
