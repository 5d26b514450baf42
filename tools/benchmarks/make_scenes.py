#!/usr/bin/env python3
"""Writes the benchmark's scenes, with their meshes and 1024 × 1024 textures, into a folder."""

import argparse
import json
import random
import sys
from math import sin, tau
from pathlib import Path

sys.dont_write_bytecode = True
import procedural


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + " }"
    return json.dumps(value)


def scene_text(tables):
    """A scene file from {table name: its keys, or a list of such}; "" names the top level."""
    lines = []
    for name, table in tables.items():
        for keys in table if isinstance(table, list) else [table]:
            if name:
                lines.append(f"\n[[{name}]]" if isinstance(table, list) else f"\n[{name}]")
            lines += [f"{key} = {toml(value)}" for key, value in keys.items()]
    return "\n".join(lines).lstrip() + "\n"


def tiled(file, u, v, **options):
    return dict(file=file, tiling=[u, v], **options)


def freeze(u, v):
    return dict(
        shader="Custom/Freeze", _MainTex=tiled("tiles.png", u, v), _ShadeColor=[0.45, 0.35, 0.55],
        _SpecularPower=12.5, _SpecularColor=[0.3, 0.3, 0.25], _FreezeRate=0.5, _FreezeBorder=0.08,
        _FreezeBorderColor=[0.3, 0.5, 0.6], _IceTex=tiled("ice.png", u, v),
        _DisolveTex="dissolve.png", _IceNormalMap="bumps.png", _IceNormalMapScale=1.2,
        _IceSpecularPower=25, _IceSpecularColor=[0.8, 0.8, 0.8], _RimLightColor=[0.4, 0.5, 0.6])


def waterfall(u, v, brightness):
    return dict(
        shader="Custom/Waterfall", _MainTex=tiled("flow.png", u, v), _FlowU=[0.5, 2, 0, 0],
        _FlowV=[6, 14, 0, 0], _Gamma=1.4, _Brightness=brightness, _Color=[0.6, 0.8, 1, 1])


def unlit(u, v, **options):
    return dict(shader="Unlit/Texture", _MainTex=tiled("tiles.png", u, v, **options))


EFFECTS = {
    "unlit": unlit(6, 1),
    "freeze": freeze(6, 1),
    "simple_matcap": dict(shader="Custom/SimpleMatcap", _Matcap="matcap.png", _Range=1),
    "blend_matcap": dict(
        shader="Unlit/BlendMatcap", _MainTex="tiles.png", _Matcap="matcap.png", _Blend=0.65),
    "waterfall": waterfall(6, 1, brightness=3),
    "refraction": dict(
        shader="Custom/Refraction", _NormalTex=tiled("bumps.png", 3, 1), _Distortion=0.03),
    "standard": dict(
        shader="Standard", _MainTex=tiled("tiles.png", 6, 1), _BumpMap="bumps.png", _Metallic=0.3,
        _Glossiness=0.6),
    "toon": dict(
        shader="UnityChanToonShader/Toon_DoubleShadeWithFeather", _MainTex=tiled("tiles.png", 6, 1),
        _Use_BaseAs1st=1, _Use_1stAs2nd=1, _1st_ShadeColor=[0.7, 0.6, 0.8],
        _2nd_ShadeColor=[0.4, 0.3, 0.55], _BaseColor_Step=0.6, _BaseShade_Feather=0.05,
        _ShadeColor_Step=0.35, _1st2nd_Shades_Feather=0.05, _NormalMap=tiled("bumps.png", 6, 1),
        _BumpScale=0.4, _Is_NormalMapToHighColor=1, _HighColor=[0.6, 0.6, 0.5],
        _HighColor_Power=0.4, _Is_SpecularToHighColor=1, _RimLight=1, _RimLight_Power=0.3,
        _RimLightColor=[0.4, 0.5, 0.7], _MatCap=1, _MatCap_Sampler="matcap.png",
        _MatCapColor=[0.2, 0.2, 0.2], _Is_MLD=1, _X_MLD=0.6, _Y_MLD=0.5, _Z_MLD=-0.5),
}

MODEL = dict(mesh="knot.obj", material="main", rotation=[10, 160, 5], scale=[1.55, 0.95, 1])
WALL = dict(mesh="quad.obj", material="main", position=[0, -0.2, 2], rotation=[0, 180, 0],
            scale=[8, 4.8, 1])


def scene(objects, size=(1920, 1080), **materials):
    return {
        "": dict(time=2.5),
        "image": dict(size=size),
        "camera": dict(position=[0, 0.4, -3.8], look_at=[0, 0, 0], fov=40,
                       background=[0.1, 0.12, 0.16, 1]),
        "light": dict(rotation=[50, -30, 0]),
        **{f"material.{name}": material for name, material in materials.items()},
        "object": objects,
    }


def scenes():
    result = {f"effect_{name}": scene([MODEL], main=material) for name, material in EFFECTS.items()}
    result["effect_waterfall"]["object"] = [MODEL | dict(mesh="colored_knot.obj")]
    result["effect_refraction"] = scene(
        [MODEL, WALL | dict(material="wall")], main=EFFECTS["refraction"], wall=unlit(2, 1))

    # Opaque objects are listed from near to far, the best order for the peer's early depth test.
    floor = dict(mesh="quad.obj", material="floor", position=[0, -0.8, 0], rotation=[-90, 15, 0],
                 scale=[14, 14, 1])
    panel = WALL | dict(position=[-0.9, 0.2, 0], rotation=[0, 150, 0], scale=[1.6, 1.2, 1])
    result["large_triangles"] = scene(
        [panel, floor, WALL], main=unlit(2, 1), floor=unlit(6, 6, filter="trilinear"))
    result["freeze_full_frame"] = scene([WALL], main=freeze(2, 1))

    rng = random.Random(3)
    result["sixty_strips"] = scene(
        [dict(mesh=f"strip{i % 6}.obj", material="main", rotation=[0, 180, 0], scale=[0.6, 2.6, 1],
              position=[round(rng.uniform(-2, 2), 3), 0, round(0.3 + i / 60, 3)])
         for i in range(60)], main=waterfall(0.4, 1, brightness=1.5))
    result["sixty_objects"] = scene(
        [dict(mesh="small_knot.obj", material="main", scale=[0.24] * 3,
              rotation=[rng.randrange(-40, 40), rng.randrange(360), rng.randrange(360)],
              position=[round(0.5 * (i % 10 - 4.5), 2), round(0.46 * (2.5 - i // 10), 2),
                        round(0.05 * (i // 10), 2)])
         for i in range(60)], main=freeze(6, 1))
    result["million_triangles"] = scene(
        [WALL | dict(mesh="ripples.obj", scale=[7.2, 4, 4])], main=unlit(2, 1))
    result["size_256"] = scene(
        [MODEL | dict(scale=[0.95] * 3)], size=(256, 256), main=EFFECTS["freeze"])
    result["size_4k"] = scene([MODEL], size=(3840, 2160), main=EFFECTS["freeze"])
    return result


def meshes():
    def flow(red, green, across):
        """The waterfall's vertex colours: two speeds, and a fade towards the edges."""
        return lambda *uv: (red, green, abs(sin(uv[across] * tau / 2)))

    surface = procedural.surface
    return {
        "knot.obj": surface(procedural.knot, 550, 64),
        "colored_knot.obj": surface(procedural.knot, 550, 64, flow(0.8, 0.4, across=1)),
        "small_knot.obj": surface(procedural.knot, 192, 32),
        "quad.obj": surface(procedural.quad, 1, 1),
        "ripples.obj": surface(procedural.ripples, 1000, 500),
        **{f"strip{i}.obj": surface(procedural.strip, 4, 24, flow(i / 5, i * 0.37 % 1, across=0))
           for i in range(6)},
    }


def write(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in procedural.textures(1024).items():
        (folder / name).write_bytes(data)
    for name, text in meshes().items():
        (folder / name).write_text(text)
    for name, tables in scenes().items():
        (folder / f"{name}.toml").write_text(scene_text(tables))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    write(parser.parse_args().folder)
