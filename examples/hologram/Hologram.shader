// The Unity shader that hologram.cpp ports. softshade does not read this file.
Shader "Tutorial/Hologram"
{
    Properties
    {
        _Color ("Color", Color) = (0.2, 0.8, 1, 1)
        _RimPower ("Rim power", Range(0.5, 8)) = 2
        _LineDensity ("Lines per unit", Float) = 12
        _ScrollSpeed ("Lines per second", Float) = 1
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" }
        Blend SrcAlpha One
        ZWrite Off

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _Color;
            float _RimPower, _LineDensity, _ScrollSpeed;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float3 normal : TEXCOORD0;
                float3 viewDir : TEXCOORD1;
                float height : TEXCOORD2;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.vertex = UnityObjectToClipPos(v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.viewDir = WorldSpaceViewDir(v.vertex);
                o.height = mul(unity_ObjectToWorld, v.vertex).y;
                return o;
            }

            float4 frag(v2f i) : SV_Target
            {
                float facing = saturate(dot(normalize(i.normal), normalize(i.viewDir)));
                float rim = pow(1 - facing, _RimPower);
                float phase = frac(i.height * _LineDensity - _Time.y * _ScrollSpeed);
                float lines = smoothstep(0.5, 1, abs(phase * 2 - 1));
                return float4(_Color.rgb, _Color.a * saturate(rim + 0.15 + lines * 0.35));
            }
            ENDCG
        }
    }
}
