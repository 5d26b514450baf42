#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>
#include <string_view>

#include "command.h"

namespace {

using softshade::cli::ExitStatus;

/// Outputs appear only once they are whole, so there is nothing to tidy up.
void onInterrupt(int signal) {
  constexpr std::string_view message = "\nsoftshade: interrupted\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

int fail(const char* cause, const char* detail = "") {
  std::fprintf(stderr, "softshade: %s%s\n", cause, detail);
  return static_cast<int>(ExitStatus::BadInput);
}

/// For a catch block.
int reportException() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return fail("out of memory");
  } catch (const std::exception& error) {
    return fail(error.what());
  }
}

/// oneTBB's threads start each other, so a failure to start one is thrown where no one catches it.
[[noreturn]] void onTerminate() {
  if (!std::current_exception()) std::abort();
  std::_Exit(reportException());
}

}  // namespace

int main(int argc, char** argv) {
  for (const int signal : {SIGINT, SIGTERM}) {
    if (std::signal(signal, onInterrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // a write past `ulimit -f` then fails as one to a full disk does
  std::set_terminate(onTerminate);
  try {
    const ExitStatus status = softshade::cli::runCommandLine(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      return fail("cannot write to standard output: ", std::strerror(errno));
    }
    return static_cast<int>(status);
  } catch (const std::exception&) {
    return reportException();
  }
}
