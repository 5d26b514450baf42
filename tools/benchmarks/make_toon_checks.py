#!/usr/bin/env python3
"""Writes small scenes that reach every layer and option of the toon shader, shadows aside.

`compare_llvmpipe.py --parts agreement FOLDER/*.toml` then checks softshade's maths against GLSL.
"""

import argparse
import random
import sys
from pathlib import Path

sys.dont_write_bytecode = True
import procedural
from make_scenes import EFFECTS, scene, scene_text

# For each layer: what switches it on, then its options, each with the values that it can take.
TOGGLE, COLOR, MAP, NORMAL_MAP = "toggle", "color", "map", "normal map"
LAYERS = {
    "bands": ({}, dict(
        _MainTex=MAP, _1st_ShadeMap=MAP, _2nd_ShadeMap=MAP, _Use_BaseAs1st=TOGGLE,
        _Use_1stAs2nd=TOGGLE, _BaseColor=COLOR, _1st_ShadeColor=COLOR, _2nd_ShadeColor=COLOR,
        _BaseColor_Step=(0.5, 0.9), _ShadeColor_Step=(0.3, 0.6), _BaseShade_Feather=(0.01, 0.3),
        _1st2nd_Shades_Feather=(0.01, 0.3), _Set_1st_ShadePosition=MAP, _Set_2nd_ShadePosition=MAP,
        _Is_LightColor_Base=TOGGLE, _Is_LightColor_1st_Shade=TOGGLE,
        _Is_LightColor_2nd_Shade=TOGGLE, _Set_SystemShadowsToBase=TOGGLE,
        _Tweak_SystemShadowsLevel=(-0.4, 0.2), _NormalMap=NORMAL_MAP, _BumpScale=(0.2, 1),
        _Is_NormalMapToBase=TOGGLE, _CullMode=["off", "front", "back"])),
    "light": ({}, dict(
        _Is_BLD=TOGGLE, _Offset_X_Axis_BLD=(-0.2, 0.2), _Offset_Y_Axis_BLD=(-0.2, 0.2),
        _Inverse_Z_Axis_BLD=[0, 1], _Is_MLD=TOGGLE, _X_MLD=(-1, 1), _Y_MLD=(-1, 1), _Z_MLD=(-1, 1),
        _Unlit_Intensity=(0.1, 3), _Is_Filter_LightColor=TOGGLE, _GI_Intensity=(0, 1))),
    "high_color": (dict(_HighColor_Power=0.6), dict(
        _HighColor=COLOR, _HighColor_Tex=MAP, _HighColor_Power=(0.4, 0.8),
        _Is_SpecularToHighColor=TOGGLE, _Is_BlendAddToHiColor=TOGGLE,
        _Is_UseTweakHighColorOnShadow=TOGGLE, _TweakHighColorOnShadow=(0, 1),
        _Set_HighColorMask=MAP, _Tweak_HighColorMaskLevel=(-0.4, 0.4),
        _Is_LightColor_HighColor=TOGGLE, _NormalMap=NORMAL_MAP, _Is_NormalMapToHighColor=TOGGLE,
        _BaseColor_Step=(0.6, 0.95))),
    "rim": (dict(_RimLight=1, _Add_Antipodean_RimLight=1), dict(
        _RimLight=[1, 0.6], _RimLightColor=COLOR, _RimLight_Power=(0.3, 1),
        _RimLight_InsideMask=(0.02, 0.4), _RimLight_FeatherOff=TOGGLE,
        _LightDirection_MaskOn=TOGGLE, _Tweak_LightDirection_MaskLevel=(0, 0.3),
        _Set_RimLightMask=MAP, _Tweak_RimLightMaskLevel=(-0.3, 0.4),
        _Is_LightColor_RimLight=TOGGLE, _Add_Antipodean_RimLight=TOGGLE, _Ap_RimLightColor=COLOR,
        _Ap_RimLight_Power=(0.6, 1), _Ap_RimLight_FeatherOff=TOGGLE,
        _Is_LightColor_Ap_RimLight=TOGGLE, _NormalMap=NORMAL_MAP, _Is_NormalMapToRimLight=TOGGLE)),
    "matcap": (dict(_MatCap=1, _MatCap_Sampler="matcap.png"), dict(
        _MatCap=[1, 0.6], _MatCap_Sampler=[dict(file="tiles.png", tiling=[0.3, 0.2], offset=[0.1, 0])],
        _MatCapColor=COLOR, _Is_BlendAddToMatCap=TOGGLE, _BlurLevelMatcap=[1, 2.3, 3.7],
        _Tweak_MatCapUV=(-0.3, 0.2), _Rotate_MatCapUV=(-1, 1), _CameraRolling_Stabilizer=TOGGLE,
        _Is_Ortho=TOGGLE, _Is_NormalMapForMatCap=TOGGLE, _NormalMapForMatCap=NORMAL_MAP,
        _BumpScaleMatcap=(0.1, 1), _Rotate_NormalMapForMatCapUV=(-1, 1),
        _Is_UseTweakMatCapOnShadow=TOGGLE, _TweakMatCapOnShadow=(0, 1), _Set_MatcapMask=MAP,
        _Inverse_MatcapMask=TOGGLE, _Tweak_MatcapMaskLevel=(-0.2, 0.5),
        _Is_LightColor_MatCap=TOGGLE)),
    "emissive": (dict(_Emissive_Color=[0.3, 0.1, 0]), dict(_Emissive_Tex=MAP, _Emissive_Color=COLOR)),
    "outline": (dict(_Outline_Width=40), dict(
        _OUTLINE=["nml", "pos"], _Outline_Width=(20, 70), _Nearest_Distance=(0.5, 3),
        _Farthest_Distance=(6, 12), _Outline_Sampler=MAP, _Offset_Z=(-10, 40), _Outline_Color=COLOR,
        _Is_BlendBaseColor=TOGGLE, _Is_OutlineTex=TOGGLE, _OutlineTex=MAP, _MainTex=MAP,
        _Is_BakedNormal=[0, 1], _BakedNormal=NORMAL_MAP, _Is_LightColor_Outline=TOGGLE,
        _Unlit_Intensity=(0.1, 3))),
}
# No colour lies half way between two bytes: llvmpipe rounds those to even, and Direct3D upwards.
BASE = dict(shader=EFFECTS["toon"]["shader"], _BaseColor="#b49a80", _BaseColor_Step=0.65,
            _1st_ShadeColor="#744c66", _2nd_ShadeColor="#26264c", _ShadeColor_Step=0.4,
            _Outline_Color="#808080")


def value_of(kind, rng):
    def number(low, high):
        return round(rng.uniform(low, high), 3)

    if kind == TOGGLE:
        return rng.choice([0, 1, 1, number(0.2, 0.8)])
    if kind == COLOR:
        return [number(0.1, 0.9) for _ in range(3)]
    if kind in (MAP, NORMAL_MAP):
        # A minified normal map would turn the rasterizers' last bits into noise.
        file = rng.choice(["tiles.png", "ice.png", "flow.png"]) if kind == MAP else "bumps.png"
        tiling = [rng.randint(1, 2), 1] if kind == MAP else [rng.randint(1, 2) / 8, 1 / 32]
        return dict(file=file, tiling=tiling, offset=[number(0, 1), number(0, 1)], mipmaps=False)
    return rng.choice(kind) if isinstance(kind, list) else number(*kind)


def check(layers, rng):
    """Options are left at their defaults now and then, which is when a renderer takes short cuts."""
    material = dict(BASE)
    for switches, options in layers:
        material |= switches
        material |= {name: value_of(kind, rng) for name, kind in options.items() if rng.random() < 0.75}
    knot = dict(mesh="knot.obj", material="main")
    tables = scene(
        [knot | dict(position=[-1.1, 0, 0], rotation=[10, 160, 5], scale=[0.8, 0.9, 0.6]),
         knot | dict(position=[1.1, 0, 0], rotation=[-20, 30, 40], scale=[-0.8, 0.8, 0.8])],
        size=(480, 270), main=material)
    tables["image"]["color_space"] = rng.choice(["gamma", "gamma", "linear"])
    del tables["camera"]["look_at"]
    tables["camera"] |= dict(rotation=[6, 0, rng.choice([0, 15, -25])], background="#1a1f29")
    tables["light"] |= dict(color=rng.choice([[1, 0.853, 0.717], [0.021, 0.613, 1]]),
                            intensity=rng.choice([0.317, 1, 1.413]))
    if rng.random() < 0.6:
        tables["environment"] = dict(ambient=value_of(COLOR, rng))
    return tables


def write(folder, count):
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in procedural.textures(256).items():
        (folder / name).write_bytes(data)
    (folder / "knot.obj").write_text(procedural.surface(procedural.knot, 128, 16))
    groups = {name: [layer] for name, layer in LAYERS.items()} | {"all": LAYERS.values()}
    for name, layers in groups.items():
        for i in range(count):
            tables = check(layers, random.Random(f"{name} {i}"))
            (folder / f"toon_{name}_{i}.toml").write_text(scene_text(tables))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=12, help="scenes for each layer")
    arguments = parser.parse_args()
    write(arguments.folder, arguments.count)
