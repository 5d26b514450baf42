// Follows a shader, to blend its colour in floats. BLEND holds two values of BlendFactor.
#ifndef VERTEX
#undef main
inout vec4 target;

void main() {
  shade();
  vec4 source = saturate(outColor);
  vec4 factors[] = {vec4(0), vec4(1), source, source.aaaa, target, target.aaaa,
                    1 - source, 1 - source.aaaa, 1 - target, 1 - target.aaaa};
  target = source * factors[BLEND.x] + target * factors[BLEND.y];
}
#endif
