// The server is a module beside this library, because cpp-httplib brings OpenSSL and more with it,
// and loading those would slow the start of every command.
#include "softshade/study/live_page.h"

#include <dlfcn.h>

#include "softshade/core/error.h"
#include "study/server/entry.h"

namespace softshade {

void serveLivePage(const LivePageOptions& options) {
  static constexpr char inThisLibrary = 0;
  Dl_info library{};
  dladdr(&inThisLibrary, &library);
  const std::filesystem::path file =
      std::filesystem::absolute(library.dli_fname).replace_filename("libsoftshade_study.so");
  void* const module = dlopen(file.c_str(), RTLD_NOW);
  void* const entry = module == nullptr ? nullptr : dlsym(module, "softshadeServeLivePage");
  if (entry == nullptr) throw Error(std::string("cannot load the page's server: ") + dlerror());
  reinterpret_cast<decltype(&softshadeServeLivePage)>(entry)(options);
}

}  // namespace softshade
