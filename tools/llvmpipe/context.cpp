#include "context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <cstdlib>

#include "softshade/core/error.h"

namespace softshade::llvmpipe {

std::string openContext() {
  // Where there is a GPU, Mesa would choose it.
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  setenv("GALLIUM_DRIVER", "llvmpipe", 1);

  EGLDisplay display =
      eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) {
    throw Error("EGL has no surfaceless display: is Mesa installed?");
  }
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
    throw Error("EGL gives no OpenGL 4.5 context");
  }

  const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
  std::string driver = fmt::format("{}, OpenGL {}", text(GL_RENDERER), text(GL_VERSION));
  if (!driver.starts_with("llvmpipe")) throw Error("the driver is not llvmpipe but " + driver);
  return driver;
}

void checkGl() {
  if (const GLenum error = glGetError()) throw Error(fmt::format("OpenGL error {:#x}", error));
}

}  // namespace softshade::llvmpipe
