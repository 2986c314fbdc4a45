target_sources(gridwalk PRIVATE
  answer.cpp
  board.cpp
  brackets.cpp
  bytes.cpp
  cards.cpp
  contest.cpp
  detect.cpp
  fields.cpp
  heading.cpp
  layout.cpp
  load.cpp
  npy.cpp
  number.cpp
  options.cpp
  table.cpp
  text.cpp
  tiles.cpp)
