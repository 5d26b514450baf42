#pragma once

#include "softshade/study/live_page.h"

/// All that the server's module exports.
extern "C" [[gnu::visibility("default")]] void softshadeServeLivePage(
    const softshade::LivePageOptions& options);
