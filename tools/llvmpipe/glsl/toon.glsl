// The ForwardBase pass, with no shadows. _CullMode is in its state.

VARYING vec2 uv;
VARYING vec3 normal, T, B, position;
flat VARYING vec3 L;
flat VARYING float roll;

#ifdef VERTEX
vec3 lightDirection() {
  vec3 builtIn = vec3(10 * _Offset_X_Axis_BLD, 10 * _Offset_Y_Axis_BLD, 1 - 2 * _Inverse_Z_Axis_BLD);
  vec3 direction = mix(towardsLight.xyz, normalize(mat3(objectToWorld) * builtIn), _Is_BLD);
  return mix(direction, normalize(vec3(_X_MLD, _Y_MLD, _Z_MLD)), _Is_MLD);
}

float cameraRoll() {
  mat3 rows = transpose(mat3(worldToView));
  float angle = acos(clamp(dot(normalize(cross(rows[2], vec3(0, 1, 0))), rows[0]), -1, 1));
  return rows[0].y < 0 ? -angle : angle;
}

void main() {
  gl_Position = clipPosition();
  uv = inUv;
  normal = worldNormal();
  T = worldTangent();
  B = normalize(cross(normal, T) * inTangent.w);
  position = worldPosition();
  L = lightDirection();
  roll = cameraRoll();
}
#else
#define MAP(name) name##_at(uv * name##_ST.xy + name##_ST.zw)

vec3 tint(vec3 color, float toggle) {
  vec3 least = saturate(_Unlit_Intensity * max(vec3(0.05), ambient));
  vec3 light = max(least, mix(lightColor, saturate(lightColor), _Is_Filter_LightColor));
  return mix(color, color * light, toggle);
}

float band(float x, float edge, float feather, float place) {
  return saturate(1 - place * (x - (edge - feather)) / (edge - (edge - feather)));
}

vec2 rotated(vec2 p, float angle) {
  return 0.5 + mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * (p - 0.5);
}

vec3 threeBands(float lambert, out float shaded) {
  vec3 t0 = MAP(_MainTex).rgb;
  vec3 t1 = mix(MAP(_1st_ShadeMap).rgb, t0, _Use_BaseAs1st);
  vec3 t2 = mix(MAP(_2nd_ShadeMap).rgb, t1, _Use_1stAs2nd);

  float level = 1 + _Tweak_SystemShadowsLevel;
  float dimmed = lambert * mix(1, saturate(level > 0.001 ? level : 0.0001), _Set_SystemShadowsToBase);
  shaded = band(dimmed, _BaseColor_Step, _BaseShade_Feather, MAP(_Set_1st_ShadePosition).r);
  float deep = band(lambert, _ShadeColor_Step, _1st2nd_Shades_Feather, MAP(_Set_2nd_ShadePosition).r);

  vec3 shade = mix(tint(t1 * _1st_ShadeColor.rgb, _Is_LightColor_1st_Shade),
                   tint(t2 * _2nd_ShadeColor.rgb, _Is_LightColor_2nd_Shade), deep);
  return mix(tint(t0 * _BaseColor.rgb, _Is_LightColor_Base), shade, shaded);
}

vec3 withHighColor(vec3 bands, float q, float shaded) {
  float hard = float(q > 1 - pow5(_HighColor_Power));
  float soft = pow(max(q, 0), exp2(11 - 10 * _HighColor_Power));
  float w = saturate(MAP(_Set_HighColorMask).g + _Tweak_HighColorMaskLevel) *
            mix(hard, soft, _Is_SpecularToHighColor);
  vec3 high = w * tint(MAP(_HighColor_Tex).rgb * _HighColor.rgb, _Is_LightColor_HighColor) *
              mix(1, 1 - shaded + shaded * _TweakHighColorOnShadow, _Is_UseTweakHighColorOnShadow);
  float added = mix(_Is_BlendAddToHiColor, 1, _Is_SpecularToHighColor);
  return mix(saturate(bands - w), bands, added) + high;
}

float rimEdge(float grazing, float power, float featherOff) {
  float x = pow(max(grazing, 0), exp2(3 - 3 * power));
  float inside = _RimLight_InsideMask;
  return mix((x - inside) / (1 - inside), step(inside, x), featherOff);
}

vec3 rimLight(float grazing, float lambert) {
  float level = _Tweak_LightDirection_MaskLevel;
  float r = saturate(rimEdge(grazing, _RimLight_Power, _RimLight_FeatherOff));
  vec3 near = tint(_RimLightColor.rgb, _Is_LightColor_RimLight) *
              mix(r, saturate(r - (1 - lambert + level)), _LightDirection_MaskOn);
  float opposite = rimEdge(grazing, _Ap_RimLight_Power, _Ap_RimLight_FeatherOff);
  vec3 far = tint(_Ap_RimLightColor.rgb, _Is_LightColor_Ap_RimLight) *
             saturate(opposite - (saturate(lambert) + level));
  return _RimLight * saturate(MAP(_Set_RimLightMask).g + _Tweak_RimLightMaskLevel) *
         (near + _Add_Antipodean_RimLight * far);
}

vec2 matcapUv(vec3 N, vec3 E) {
  vec2 bumpUv = TRANSFORM_TEX(rotated(uv, pi * _Rotate_NormalMapForMatCapUV), _NormalMapForMatCap);
  vec3 bump = unpackNormal(tex2D(_NormalMapForMatCap, bumpUv), _BumpScaleMatcap);
  vec3 n = mat3(worldToView) * mix(N, mat3(T, B, N) * bump, _Is_NormalMapForMatCap);

  vec3 b = mat3(worldToView) * E * vec3(-1, -1, 1) + vec3(0, 0, 1);
  vec3 d = n * vec3(-1, -1, 1);
  vec2 p = mix(b * dot(b, d) / b.z - d, n, _Is_Ortho).xy / 2 + 0.5;
  p = (p - _Tweak_MatCapUV) / (1 - 2 * _Tweak_MatCapUV);
  float unroll = _CameraRolling_Stabilizer == 0 ? 0 : roll * _CameraRolling_Stabilizer;
  p = rotated(p, pi * _Rotate_MatCapUV - unroll);
  return TRANSFORM_TEX(p, _MatCap_Sampler);
}

vec3 withMatcap(vec3 lit, vec3 rim, vec2 onSphere, float shaded) {
  vec3 texel = tex2Dlod(_MatCap_Sampler, onSphere, _BlurLevelMatcap).rgb;
  float g = MAP(_Set_MatcapMask).g;
  float k = saturate(mix(g, 1 - g, _Inverse_MatcapMask) + _Tweak_MatcapMaskLevel);
  float j = _Is_UseTweakMatCapOnShadow * shaded * (1 - _TweakMatCapOnShadow);
  vec3 matcap = tint(_MatCapColor.rgb * texel, _Is_LightColor_MatCap) * (1 - j) +
                lit * j * (1 - _Is_BlendAddToMatCap);
  return rim + mix(mix(lit, lit * matcap, k * (1 - j)), lit + matcap * k, _Is_BlendAddToMatCap);
}

void main() {
  vec3 N = normalize(normal);
  vec3 E = normalize(cameraPosition.xyz - position);
  vec3 bumped =
      ASSIGNED(_NormalMap) ? normalize(mat3(T, B, N) * unpackNormal(MAP(_NormalMap), _BumpScale)) : N;

  float shaded;
  vec3 lit = threeBands(dot(mix(N, bumped, _Is_NormalMapToBase), L) / 2 + 0.5, shaded);
  float q = dot(mix(N, bumped, _Is_NormalMapToHighColor), normalize(E + L)) / 2 + 0.5;
  lit = withHighColor(lit, q, shaded);
  vec3 rim = rimLight(1 - dot(mix(N, bumped, _Is_NormalMapToRimLight), E), dot(N, L) / 2 + 0.5);
  vec3 color = mix(lit + rim, withMatcap(lit, rim, matcapUv(N, E), shaded), _MatCap);

  vec3 sky = min(ambient, 1);
  float brightness = min(luma(sky), 1);
  vec3 gi = sky * brightness * _GI_Intensity * (1 - smoothstep(0, 1, brightness / 2));
  vec4 emissive = MAP(_Emissive_Tex);
  outColor = vec4(saturate(color) + gi + emissive.rgb * emissive.a * _Emissive_Color.rgb, 1);
}
#endif
