target_sources(softshade PRIVATE built_in_textures.cpp procedural.cpp)
