target_sources(softshade PRIVATE model_materials.cpp object_names.cpp placement.cpp)
