#include "assets/texture_jobs.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "core/tasks.h"
#include "softshade/core/error.h"

namespace softshade::assets {

void TextureJobs::request(TextureSlot& slot, const std::string& key, TextureOptions options,
                          std::function<Image()> makeImage) {
  const auto [place, isNew] = index_.try_emplace({key, options}, jobs_.size());
  if (isNew) jobs_.push_back({options, std::move(makeImage)});
  jobs_[place->second].slots.push_back(&slot);
}

void TextureJobs::run() {
  constexpr std::size_t maxTexels = std::size_t{1} << 31;
  std::atomic<std::size_t> texels = 0;
  runTasks(jobs_.size(), [&](std::size_t i) {
    const Image image = jobs_[i].makeImage();
    if ((texels += image.pixels().size()) > maxTexels) {
      throw Error(fmt::format("its textures are past the limit of {} texels in all", maxTexels));
    }
    const auto texture = std::make_shared<const Texture>(image, jobs_[i].options);
    for (TextureSlot* slot : jobs_[i].slots) slot->texture = texture;
  });
}

Image asNormalMap(Image image) {
  for (Rgba8& pixel : image.pixels()) pixel.a = 255;
  return image;
}

std::uint8_t toByte(float share) {
  const float rounded = (share > 0 ? std::min(share, 1.0f) : 0) * 255 + 0.5f;
  return static_cast<std::uint8_t>(rounded);
}

}  // namespace softshade::assets
