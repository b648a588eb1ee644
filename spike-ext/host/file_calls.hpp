// Linux's system calls on files.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "process.hpp"

namespace snowrv {

using CallArguments = std::array<std::uint64_t, 6>;

class FileCalls {
 public:
  explicit FileCalls(Process& process)
      : process_(process), open_(process.descriptors), files_(open_.files()) {}

  // Gives nothing for a call of another kind.
  std::optional<std::int64_t> serve(std::uint64_t number, const CallArguments& a) {
    const int descriptor = int(a[0]);
    switch (number) {
      case kOpenAt:
        return open_.open(path(a[1], descriptor), a[2]);
      case kOpen:
        return open_.open(path(a[0]), a[1]);
      case kClose:
        return open_.close(descriptor), 0;
      case kRead:
        return read(open_.at(descriptor), a[1], a[2]);
      case kWrite:
        return write(open_.at(descriptor), a[1], a[2]);
      case kReadAt:
      case kWriteAt: {
        OpenFile elsewhere = open_.at(descriptor);
        elsewhere.position = a[3];
        return number == kReadAt ? read(elsewhere, a[1], a[2]) : write(elsewhere, a[1], a[2]);
      }
      case kReadParts:
      case kWriteParts:
        return transfer_parts(number == kReadParts, open_.at(descriptor), a[1], a[2]);
      case kSeek:
        return open_.seek(descriptor, process_.as_signed(a[1]), a[2]);
      case kTruncateFile:
        if (open_.at(descriptor).file->kind != File::kRegular) throw Failure{EINVAL};
        return files_.resize(*open_.at(descriptor).file, a[1]), 0;
      case kStatusAt:
        if (process_.text_at(a[1]).empty()) return describe(*open_.at(descriptor).file, a[2]);
        return describe(*files_.readable(path(a[1], descriptor)), a[2]);
      case kStatus:
        return describe(*open_.at(descriptor).file, a[1]);
      case kAccess:
      case kAccessWithFlags:
        return files_.existing(path(a[1], descriptor)), 0;
      case kReadLink:  // the program sees only what links lead to
        return files_.existing(path(a[1], descriptor)), -EINVAL;
      case kMakeFolder:
        return files_.create(path(a[1], descriptor), File::kFolder), 0;
      case kRemove:
        return files_.remove(path(a[1], descriptor), a[2] != 0), 0;
      case kRename:
        return files_.rename(path(a[1], descriptor), path(a[3], int(a[2]))), 0;
      case kList:
        return list(open_.at(descriptor), a[1], a[2]);
      case kChangeFolder:
        return open_.change_folder(path(a[0])), 0;
      case kCurrentFolder:
        if (a[1] <= open_.current_folder().size()) throw Failure{ERANGE};
        return process_.put(a[0], open_.current_folder() + '\0');
      case kDuplicate:
        return open_.duplicate(descriptor);
      case kDuplicateAs:
        return open_.duplicate_as(descriptor, int(a[1])), a[1];
      case kControl:
        return control(descriptor, a[1], a[2]);
      case kDeviceControl:
        return -ENOTTY;
      case kLock:
      case kChangeMode:
      case kSync:
      case kSyncData:
      case kAdvise:
        return 0;
      default:
        return std::nullopt;
    }
  }

 private:
  enum Number : std::uint16_t {
    kCurrentFolder = 17,
    kDuplicate = 23,
    kDuplicateAs,
    kControl,
    kDeviceControl = 29,
    kLock = 32,
    kMakeFolder = 34,
    kRemove,
    kTruncateFile = 46,
    kAccess = 48,
    kChangeFolder,
    kChangeMode = 52,
    kOpenAt = 56,
    kClose,
    kList = 61,
    kSeek,
    kRead,
    kWrite,
    kReadParts,
    kWriteParts,
    kReadAt,
    kWriteAt,
    kReadLink = 78,
    kStatusAt,
    kStatus,
    kSync = 82,
    kSyncData,
    kAdvise = 223,
    kRename = 276,
    kAccessWithFlags = 439,
    kOpen = 1024,  // only newlib's
  };

  std::string path(std::uint64_t name, int from = Descriptors::kCurrentFolder) {
    return open_.resolve(process_.text_at(name), from);
  }

  std::int64_t read(OpenFile& file, std::uint64_t buffer, std::uint64_t size) {
    return process_.put(buffer, open_.read(file, size));
  }

  std::int64_t write(OpenFile& file, std::uint64_t buffer, std::uint64_t size) {
    open_.write(file, process_.bytes_at(buffer, size));
    return std::int64_t(size);
  }

  std::int64_t transfer_parts(bool reads, OpenFile& file, std::uint64_t parts,
                              std::uint64_t count) {
    std::int64_t total = 0;
    for (std::uint64_t i = 0; i < count; ++i) {
      const auto buffer = process_.word_at(parts, 2 * i), size = process_.word_at(parts, 2 * i + 1);
      total += reads ? read(file, buffer, size) : write(file, buffer, size);
    }
    return total;
  }

  // The top bits of its mode, which a listing has too.
  static std::uint64_t type_of(File::Kind kind) {
    constexpr std::uint64_t kDevice = 2, kFolder = 4, kRegular = 8;
    if (kind == File::kFolder) return kFolder;
    return kind == File::kRegular || kind == File::kTooLarge ? kRegular : kDevice;
  }

  // Output has a terminal's device number. So glibc writes each line at once, and none is lost in a
  // fault.
  std::int64_t describe(const File& file, std::uint64_t status) const {
    constexpr std::uint64_t kTerminal = 136 << 8, kOneLink = std::uint64_t{1} << 32, kBytes = 128;
    const bool is_output = file.kind == File::kOutput;
    const std::uint64_t mode = type_of(file.kind) << 12 | 0755;
    const std::uint64_t device = is_output ? kTerminal : 0;
    const std::uint64_t size = is_output ? 0 : file.content.size(), blocks = (size + 511) / 512;
    process_.put_fields(
        status, {1, file.number, kOneLink | mode, 0, device, 0, size, Heap::kPage, blocks}, kBytes);
    return 0;
  }

  // A folder is listed when it is first read, and its position counts the entries since.
  std::int64_t list(OpenFile& folder, std::uint64_t buffer, std::uint64_t room) {
    constexpr std::size_t kHeaderBytes = 19;
    if (folder.file->kind != File::kFolder) throw Failure{ENOTDIR};
    if (folder.position == 0) {
      const auto names = files_.list(folder.path);
      folder.entries = {{".", File::kFolder}, {"..", File::kFolder}};
      folder.entries.insert(folder.entries.end(), names.begin(), names.end());
    }
    std::string records;
    for (; folder.position < folder.entries.size(); ++folder.position) {
      const auto& [name, kind] = folder.entries[folder.position];
      const std::size_t size = (kHeaderBytes + name.size() + 8) / 8 * 8, start = records.size();
      if (start + size > room) break;
      const std::string next = bytes_of(folder.position + 1);
      records.append(next).append(next).append(bytes_of(size, 2));
      records.append(bytes_of(type_of(kind), 1)).append(name).resize(start + size);
    }
    return process_.put(buffer, records);
  }

  std::int64_t control(int descriptor, std::uint64_t command, std::uint64_t value) {
    enum : std::uint16_t { kCopy = 0, kGetFlags = 3, kSetFlags = 4, kPrivateCopy = 1030 };
    std::uint32_t& flags = open_.at(descriptor).flags;
    if (command == kCopy || command == kPrivateCopy) return open_.duplicate(descriptor, int(value));
    if (command == kSetFlags) flags = (flags & ~kAppend) | (value & kAppend);
    return command == kGetFlags ? flags & (kAccessMode | kAppend) : 0;
  }

  Process& process_;
  Descriptors& open_;
  Files& files_;
};

}  // namespace snowrv
