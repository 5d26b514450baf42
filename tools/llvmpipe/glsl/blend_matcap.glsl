VARYING vec2 uv;
VARYING vec3 normal;

#ifdef VERTEX
void main() {
  gl_Position = clipPosition();
  uv = inUv;
  normal = mat3(normalToView) * inNormal;
}
#else
void main() {
  vec2 onSphere = (normalize(normal).xy * 0.5 + 0.5) * _Range;
  outColor = mix(tex2D(_MainTex, uv), tex2D(_Matcap, onSphere), _Blend);
}
#endif
