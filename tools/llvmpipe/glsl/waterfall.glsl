VARYING vec2 uv;
VARYING vec3 color, normal, position;

#ifdef VERTEX
void main() {
  gl_Position = clipPosition();
  uv = TRANSFORM_TEX(inUv, _MainTex);
  color = inColor.rgb;
  normal = worldNormal();
  position = worldPosition();
}
#else
void main() {
  float du = time.x * mix(_FlowU.x, _FlowU.y, color.r) * (2 * roundEven(color.r) - 1);
  float dv = time.x * mix(_FlowV.x, _FlowV.y, color.g);
  float flow = tex2D(_MainTex, uv + vec2(du, 0)).r * tex2D(_MainTex, uv + vec2(0, dv)).g * color.b;
  vec3 emission = pow(flow, _Gamma) * _Brightness * _Color.rgb;
  outColor = vec4(emission + blackSurface(0, normal, position), dielectric);
}
#endif
