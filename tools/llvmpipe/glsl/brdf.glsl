// Unity's BRDF1 for one directional light and a flat ambient colour, with nothing to reflect.

const float dielectric = linearSpace ? 0.04 : 0.220916301;

float pow5(float x) { return (x * x) * (x * x) * x; }

float diffuseShare(float metallic) { return (1 - dielectric) * (1 - metallic); }

vec3 brdf(vec3 diffuse, vec3 f0, float smoothness, float occlusion, vec3 normal, vec3 position) {
  vec3 N = normalize(normal);
  vec3 E = normalize(cameraPosition.xyz - position);
  vec3 L = towardsLight.xyz;
  vec3 H = (L + E) * inversesqrt(max(0.001, dot(L + E, L + E)));
  float nv = abs(dot(N, E));
  float nl = saturate(dot(N, L));
  float nh = saturate(dot(N, H));
  float lh = saturate(dot(L, H));

  float p = 1 - smoothness;
  float a = max(p * p, 0.002);
  float g = 2 * lh * lh * p - 0.5;
  float Fd = (1 + g * pow5(1 - nl)) * (1 + g * pow5(1 - nv)) * nl;
  float G = 0.5 / (nl * (nv * (1 - a) + a) + nv * (nl * (1 - a) + a) + 1e-5);
  float d = nh * nh * (a * a - 1) + 1;
  float S = G * (a * a / (d * d + 1e-7));
  if (!linearSpace) S = sqrt(max(1e-4, S));
  S = f0 == vec3(0) ? 0 : max(0, S * nl);

  return diffuse * (ambient * occlusion + lightColor * Fd) +
         S * lightColor * (f0 + (1 - f0) * pow5(1 - lh));
}

// What is left on a surface shader that sets only its emission.
vec3 blackSurface(float smoothness, vec3 normal, vec3 position) {
  return brdf(vec3(0), vec3(dielectric), smoothness, 1, normal, position);
}
