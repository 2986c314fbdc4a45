// What the buttons at the top load. The first is what the page opens on.

/** @type {Example[]} */
const examples = [
  {
    title: "Cow Solitaire",
    story: "Pick up the cards on your way. An ace is worth 1, and a king 13.",
    kind: "grid",
    contents: ["4\n8S AD 3C AC\n8C 4H QD QS\n5D 9H KC 7H\nTC QC AS 2D\n", ""],
    flags: [],
    word: "13",
    seeding: { game: "cow-solitaire", values: "1..13", walls: "0" },
  },
  {
    title: "Marbles",
    story: "A robot collects marbles.",
    kind: "grid",
    contents: ["039LLLU\n953348#\n0L87#29\n718#4#U\n594U196\n", ""],
    flags: [],
    word: "9",
    seeding: { game: "marbles", values: "0..9", walls: "10" },
  },
  {
    title: "Maze",
    story: "Each dot is worth 1, so a route's total is its number of steps.",
    kind: "grid",
    contents: [".#.......#...\n.#.#####.#.#.\n.#.#...#...#.\n...#.#.#####.\n##.#.#.....#.\n" +
      "...#.#####.#.\n.###.#...#...\n.....#.#.###.\n.#####.#.....\n", ""],
    flags: [["--min", ""], ["--steps", "four"], ["--no-count-start", ""], ["--tile", ".=1"]],
    word: ".",
    seeding: { game: "grid", values: "1", walls: "25" },
  },
  {
    title: "Counting routes",
    story: "How many ways lead round the walls?",
    kind: "grid",
    contents: ["......\n.#....\n...#..\n......\n.#....\n", ""],
    flags: [["--end", "bottom-right"], ["--count-routes", "all"]],
    word: ".",
    seeding: { game: "grid", values: "0", walls: "15" },
  },
  {
    title: "Minimum path sum",
    story: "Each cell on the way charges its number.",
    kind: "grid",
    contents: ["1 3 1 8 2\n4 9 2 7 6\n2 1 5 1 9\n8 7 3 2 1\n", ""],
    flags: [["--min", ""]],
    word: "9",
    seeding: { game: "grid", values: "1..9", walls: "0" },
  },
  {
    title: "Time warping",
    story: "The rows are the values of x, the columns those of y, and a cell is their distance. " +
      "A route pairs the two, stretching either.",
    kind: "sequences",
    contents: ["1\n2\n5\n8\n4\n1\n", "1\n1\n3\n5\n9\n8\n4\n2\n"],
    flags: [],
    word: "9",
    seeding: { game: "grid", values: "0..9", walls: "0" },
  },
  {
    title: "Terrain",
    story: "Each cell holds the cost of crossing it: 1 on a road, and 9 in a marsh.",
    kind: "grid",
    contents: ["1 1 2 4 4 4 3 2\n2 1 3 9 9 4 2 2\n4 1 x 9 9 3 1 1\n4 1 x x 9 3 1 4\n" +
      "3 2 1 1 2 1 x 4\n4 4 3 5 9 2 2 1\n", ""],
    flags: [["--rules", "terrain"]],
    word: "9",
    seeding: { game: "grid", values: "1..9", walls: "10" },
  },
];
