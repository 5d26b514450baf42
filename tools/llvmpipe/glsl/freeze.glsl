VARYING vec2 uv, iceUv;
VARYING vec3 N, T, B, E;

#ifdef VERTEX
void main() {
  gl_Position = clipPosition();
  uv = TRANSFORM_TEX(inUv, _MainTex);
  iceUv = TRANSFORM_TEX(inUv, _IceTex);
  N = worldNormal();
  T = mat3(objectToWorld) * inTangent.xyz;
  B = mat3(objectToWorld) * normalize(cross(inNormal, inTangent.xyz) * inTangent.w * handedness.w);
  E = normalize(cameraPosition.xyz - worldPosition());
}
#else
void main() {
  // The light's direction is the same at every vertex, so it needs no interpolation.
  vec3 H = normalize(towardsLight.xyz + E);
  vec3 shade = mix(_ShadeColor.rgb, vec3(1), max(dot(N, towardsLight.xyz), 0));
  vec4 color = tex2D(_MainTex, uv);
  color.rgb = color.rgb * shade + pow(max(0, dot(N, H)), _SpecularPower) * _SpecularColor.rgb;

  float threshold = tex2D(_DisolveTex, iceUv).r;
  float frozen = _FreezeRate >= threshold ? _FreezeRateMax : 0;
  float border = frozen <= 0 ? 1 - ramp(_FreezeBorder, threshold - _FreezeRate) : 0;
  color.rgb += border * _FreezeBorderColor.rgb;
  color = mix(color, tex2D(_IceTex, iceUv), frozen);

  vec3 bump = unpackNormal(tex2D(_IceNormalMap, iceUv), _IceNormalMapScale);
  vec3 iceNormal = mix(N, normalize(mat3(T, B, N) * bump), frozen);
  color.rgb += frozen * pow(max(0, dot(iceNormal, H)), _IceSpecularPower) * _IceSpecularColor.rgb;
  color.rgb += frozen * (1 - ramp(_RimLightBorder, dot(iceNormal, E))) * _RimLightColor.rgb;
  color.rgb *= mix(1, (shade.r + 1) / 2, frozen);
  outColor = color;
}
#endif
