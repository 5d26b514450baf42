VARYING vec2 uv;

#ifdef VERTEX
vec3 bakedNormal() {
  vec3 N = worldNormal(), T = worldTangent(), B = normalize(cross(N, T) * inTangent.w);
  vec3 baked = 2 * tex2Dlod(_BakedNormal, TRANSFORM_TEX(inUv, _BakedNormal), 0).rgb - 1;
  return normalize(mat3(T, B, N) * baked);
}

void main() {
  uv = inUv;
  float away = distance(cameraPosition.xyz, objectToWorld[3].xyz);
  float fading =
      smoothstep(0, 1, (away - _Farthest_Distance) / (_Nearest_Distance - _Farthest_Distance));
  float width = 0.001 * _Outline_Width * fading *
                tex2Dlod(_Outline_Sampler, TRANSFORM_TEX(inUv, _Outline_Sampler), 0).r;

  vec3 alongNormal = mix(inNormal, bakedNormal(), _Is_BakedNormal);
  vec3 fromOrigin = (dot(inPosition, inNormal) < 0 ? -2 : 2) * normalize(vec4(inPosition, 1)).xyz;
  gl_Position = objectToClip * vec4(inPosition + width * (_OUTLINE == 0 ? alongNormal : fromOrigin), 1);
  gl_Position.z -= 0.01 * _Offset_Z * clipPlanes.x * clipPlanes.y / (clipPlanes.y - clipPlanes.x);
}
#else
void main() {
  vec3 least = max(ambient, 0.05) * _Unlit_Intensity;
  vec3 light = mix(least, lightColor, greaterThan(lightColor, vec3(0.05)));
  light = mix(vec3(1), light / max(1, luma(light)), _Is_LightColor_Outline);

  vec3 base = tex2D(_MainTex, TRANSFORM_TEX(uv, _MainTex)).rgb * _BaseColor.rgb;
  vec3 painted = tex2D(_OutlineTex, TRANSFORM_TEX(uv, _OutlineTex)).rgb;
  vec3 surface = mix(mix(vec3(1), base * base, _Is_BlendBaseColor), painted, _Is_OutlineTex);
  outColor = vec4(_Outline_Color.rgb * light * surface, 1);
}
#endif
