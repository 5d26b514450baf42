find_package(nlohmann_json REQUIRED)

target_link_libraries(softshade PRIVATE nlohmann_json::nlohmann_json)
target_sources(softshade PRIVATE
  frame_views.cpp
  mapping.cpp
  probe.cpp
  probe_json.cpp
  probe_text.cpp
  sheet_cells.cpp
  sheet_layout.cpp
  show.cpp
  source_lines.cpp
  value_names.cpp
  value_views.cpp
)
