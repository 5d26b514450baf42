const bool cutout = _Mode == 1, fade = _Mode == 2, transparent = _Mode == 3;

VARYING vec2 uv;
VARYING vec3 N, T, B, position;

#ifdef VERTEX
void main() {
  gl_Position = clipPosition();
  uv = TRANSFORM_TEX(inUv, _MainTex);
  N = worldNormal();
  T = worldTangent();
  B = cross(N, T) * inTangent.w * handedness.w;
  position = worldPosition();
}
#else
void main() {
  vec4 albedo = tex2D(_MainTex, uv) * _Color;
  if (cutout && albedo.a < _Cutoff) discard;
  vec3 normal = ASSIGNED(_BumpMap) ? mat3(T, B, N) * unpackNormal(tex2D(_BumpMap, uv), _BumpScale) : N;

  vec4 mapped = tex2D(_MetallicGlossMap, uv);
  float metallic = ASSIGNED(_MetallicGlossMap) ? mapped.r : _Metallic;
  float smoothness = ASSIGNED(_MetallicGlossMap) ? mapped.a * _GlossMapScale : _Glossiness;
  float occlusion = mix(1, tex2D(_OcclusionMap, uv).g, _OcclusionStrength);

  float share = diffuseShare(metallic);
  vec3 diffuse = albedo.rgb * share * (transparent ? albedo.a : 1);
  vec3 f0 = mix(vec3(dielectric), albedo.rgb, metallic);
  vec3 emission = tex2D(_EmissionMap, uv).rgb * _EmissionColor.rgb;
  outColor.rgb = brdf(diffuse, f0, smoothness, occlusion, normal, position) + emission;
  outColor.a = fade ? albedo.a : transparent ? 1 - share + albedo.a * share : 1;
}
#endif
