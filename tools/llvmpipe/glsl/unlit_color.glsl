#ifdef VERTEX
void main() { gl_Position = clipPosition(); }
#else
void main() { outColor = vec4(_Color.rgb, 1); }
#endif
