// A file is written with no name, and gets one when it is whole. So nothing is left behind however
// the process ends.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <optional>

#include "assets/descriptor.h"
#include "assets/input.h"
#include "softshade/assets/files.h"

namespace softshade {
namespace {

namespace fs = std::filesystem;
using assets::Descriptor;

constexpr int maxLinks = 40;
constexpr const char* ownDescriptors = "/proc/self/fd";

void require(bool succeeded) {
  if (!succeeded) throw Error("cannot write: " + assets::lastSystemError());
}

fs::path folderOf(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

/// Where a path leads, once its links are followed.
struct Target {
  fs::path path;
  std::optional<mode_t> mode;     // if it exists
  std::optional<int> descriptor;  // if it is one that we hold, as /dev/stdout is

  bool isStream() const { return descriptor || (mode && !S_ISREG(*mode)); }
};

Target followLinks(fs::path path) {
  std::error_code ignored;
  for (int links = 0; links < maxLinks; ++links) {
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0) {
      require(errno == ENOENT);
      return {path};
    }
    if (!S_ISLNK(status.st_mode)) return {path, status.st_mode};
    if (fs::equivalent(folderOf(path), ownDescriptors, ignored)) {
      return {.path = path, .descriptor = std::atoi(path.filename().c_str())};
    }
    path = folderOf(path) / fs::read_symlink(path, ignored);
  }
  throw Error("cannot write: its symbolic links form a loop");
}

Target writableTarget(const fs::path& file) {
  if (file.empty()) throw Error("cannot write a file with an empty name");
  Target target = followLinks(file);
  if (target.descriptor) return target;
  if (target.mode) {
    if (S_ISDIR(*target.mode)) throw Error("cannot write: it is a folder, not a file");
    require(faccessat(AT_FDCWD, target.path.c_str(), W_OK, AT_EACCESS) == 0);
  }
  const fs::path folder = folderOf(target.path);
  if (!target.isStream() && faccessat(AT_FDCWD, folder.c_str(), W_OK | X_OK, AT_EACCESS) != 0) {
    const std::string cause = assets::lastSystemError();
    throw Error(fmt::format("cannot write in the folder {}: {}", folder.string(), cause));
  }
  return target;
}

/// A name beside the target that no other file has.
fs::path temporaryName(const Target& target) {
  static std::atomic<unsigned> counter;
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return folderOf(target.path) / fmt::format(".softshade-{}-{}-{}", getpid(), now, counter++);
}

/// While it lives, Ctrl-C has to wait.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &saved_);
  }
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &saved_, nullptr); }

 private:
  sigset_t saved_{};
};

}  // namespace

class OutputFile::Draft {
 public:
  explicit Draft(const fs::path& file) : target_(writableTarget(file)), output_(openDraft()) {
    require(static_cast<bool>(output_));
    // Some file systems have no permissions to set, which is no reason to fail.
    if (target_.mode && !target_.isStream()) fchmod(output_.get(), *target_.mode & 0777);
  }
  ~Draft() {
    if (!name_.empty()) unlink(name_.c_str());
  }

  void write(std::string_view bytes) {
    while (!bytes.empty()) {
      const ssize_t count = ::write(output_.get(), bytes.data(), bytes.size());
      require(count >= 0 || errno == EINTR);
      if (count > 0) bytes.remove_prefix(count);
    }
  }

  void commit() {
    if (target_.isStream()) return require(output_.close());
    const HeldSignals held;
    if (name_.empty()) {
      if (!target_.mode && linkAs(target_.path)) return require(output_.close());
      // A link cannot take the place of a file; only a rename can.
      name_ = temporaryName(target_);
      require(linkAs(name_));
    }
    require(output_.close() && rename(name_.c_str(), target_.path.c_str()) == 0);
    name_.clear();
  }

 private:
  int openDraft() {
    constexpr int flags = O_WRONLY | O_CLOEXEC;
    if (target_.descriptor) return fcntl(*target_.descriptor, F_DUPFD_CLOEXEC, 0);
    if (target_.isStream()) return open(target_.path.c_str(), flags);
    if (access(ownDescriptors, X_OK) == 0) {
      const int unnamed = open(folderOf(target_.path).c_str(), flags | O_TMPFILE, 0666);
      if (unnamed >= 0) return unnamed;
    }
    // Network and FAT file systems have no unnamed files.
    name_ = temporaryName(target_);
    return open(name_.c_str(), flags | O_CREAT | O_EXCL, 0666);
  }

  bool linkAs(const fs::path& name) const {
    const std::string unnamed = fmt::format("{}/{}", ownDescriptors, output_.get());
    return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  Target target_;
  fs::path name_;  // empty while it has none
  Descriptor output_;
};

OutputFile::OutputFile(const fs::path& file)
    : file_(file), draft_(assets::blaming(file, [&] { return std::make_unique<Draft>(file); })) {}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) {
  assets::blaming(file_, [&] { draft_->write(bytes); });
}

void OutputFile::commit() {
  assets::blaming(file_, [&] { draft_->commit(); });
}

void writeFile(const fs::path& file, std::string_view bytes) {
  OutputFile output(file);
  output.write(bytes);
  output.commit();
}

}  // namespace softshade
