VARYING vec2 uv;

#ifdef VERTEX
void main() {
  gl_Position = clipPosition();
  uv = TRANSFORM_TEX(inUv, _MainTex);
}
#else
void main() { outColor = vec4(tex2D(_MainTex, uv).rgb, 1); }
#endif
