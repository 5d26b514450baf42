VARYING vec3 normal;

#ifdef VERTEX
void main() {
  gl_Position = clipPosition();
  normal = inNormal;
}
#else
void main() { outColor = tex2D(_Matcap, (normalize(normal).xy * 0.5 + 0.5) * _Range); }
#endif
