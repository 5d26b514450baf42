#include "scene/model_looks.h"

#include <array>

namespace softshade {
namespace {

struct Look {
  std::string_view shader;
  std::string_view keys;
};

constexpr std::array looks{
    Look{"Standard", R"(
image.color_space = "linear"
light = { shadows = "soft", shadow_distance = $far, color = "#FFF6E8", intensity = 0.9 }
environment.sky = { top = "#98A4B8", horizon = "#606A7C", ground = "#383C48" }
)"},
    Look{"Custom/Freeze", R"(
[material.model]
_ShadeColor = [0.42, 0.38, 0.46]
_SpecularPower = 24
_SpecularColor = [0.1, 0.1, 0.08]
_FreezeRate = 0.55
_FreezeRateMax = 0.88
_FreezeBorder = 0.05
_FreezeBorderColor = [0.3, 0.6, 0.85]
_IceTex = { file = "builtin:ice", tiling = $tiling }
_DisolveTex = "builtin:dissolve"
_IceNormalMap = "builtin:ice_normal"
_IceNormalMapScale = 1
_IceSpecularPower = 30
_IceSpecularColor = [0.5, 0.5, 0.5]
_RimLightBorder = 0.6
_RimLightColor = [0.45, 0.6, 0.65]
)"},
    Look{"Custom/SimpleMatcap", R"(
material.model = { _Matcap = "builtin:matcap_jade", _Range = 1, _NormalSpace = "view" }
)"},
    Look{"Unlit/BlendMatcap", R"(
material.model = { _Matcap = "builtin:matcap_gold", _Blend = 0.65 }
)"},
    Look{"Unlit/Texture", R"(
material.model._MainTex = { file = "builtin:checker", tiling = $tiling }
)"},
    Look{"Unlit/Color", R"(
material.model._Color = "#E8A040"
)"},
    Look{"Custom/Refraction", R"(
environment.sky = { top = "#FFFFFF", horizon = "#8090A0", ground = "#101820" }
[object.1]
name = "backdrop"
mesh = "cube"
material = "backdrop"
position = $center
scale = $room
[material.backdrop]
cull = "front"
_Color = [0, 0, 0]
_Metallic = 1
_EmissionMap = { file = "builtin:checker", tiling = [8, 8] }
_EmissionColor = "#58A0C8"
[material.model]
_NormalTex = { file = "builtin:ripple_normal", tiling = $tiling }
_Distortion = 0.02
_SurfaceDistortion = 0.08
_Smoothness = 0.9
_BumpScale = 0.3
)"},
    Look{"Custom/Waterfall", R"(
[material.model]
slot_textures = []
_MainTex = { file = "builtin:flow", tiling = $tiling }
_Color = [0.45, 0.7, 1]
_FlowV = [6, 10]
)"},
    Look{"UnityChanToonShader/Toon_DoubleShadeWithFeather", R"(
camera.background = "#8FB4D0"
[material.model]
_Use_BaseAs1st = true
_Use_1stAs2nd = true
_1st_ShadeColor = [0.76, 0.68, 0.8]
_2nd_ShadeColor = [0.52, 0.45, 0.64]
_BaseColor = [0.97, 0.94, 0.88]
_BaseColor_Step = 0.78
_ShadeColor_Step = 0.5
_BaseShade_Feather = 0.01
_1st2nd_Shades_Feather = 0.01
_HighColor = [0.2, 0.2, 0.2]
_HighColor_Power = 0.38
_Is_BlendAddToHiColor = true
_Outline_Width = $outline
_Outline_Color = [0.12, 0.08, 0.16]
_Nearest_Distance = $far
_Farthest_Distance = 1e30
)"},
};

}  // namespace

// Models face +Z, so the camera looks the other way.
std::string_view modelStage() {
  return R"(
image = { size = [1024, 1024], msaa = 4 }
camera = { rotation = [14, 210, 0], fov = 30, background = "#202838" }
light.rotation = [38, 172, 0]
)";
}

std::string_view lookOf(std::string_view shader) {
  for (const Look& look : looks) {
    if (look.shader == shader) return look.keys;
  }
  return {};
}

}  // namespace softshade
