/** A landscape for each game, and rooms for the fights that name one. Its colours are in stage.css: day in the light scheme, night in the dark. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

const WIDTH = 320;
const HORIZON = 60;

const box = (x: number, y: number, width: number, height: number): string =>
  `M${x} ${y}h${width}v${height}h${-width}z`;

const repeat = (count: number, shape: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => shape(index)).join("");

/** A fixed number from 0 up to `most`, which looks random. */
const scatter = (index: number, most: number): number =>
  Math.floor(Math.abs(Math.sin(index * 12.9898) * 4375.85) % most);

/** Land whose height at each x is given. */
const ridge = (height: (x: number) => number): string =>
  `M0 ${HORIZON}${repeat(WIDTH / 2, (step) => `V${HORIZON - Math.max(0, Math.round(height(step * 2)))}h2`)}V${HORIZON}z`;

const hills = (base: number, swell: number, phase: number): string =>
  ridge((x) => base + swell * Math.sin(x / 27 + phase) + (swell / 2) * Math.sin(x / 11 + phase * 3));

const peak = (x: number, period: number): number => Math.abs((x % period) / period - 0.5) * 2;

const pine = (x: number, height: number): string =>
  repeat(height, (row) => {
    const reach = Math.floor(row / 4) + (row % 4 > 1 ? 1 : 0);
    return box(x - reach, HORIZON - height + row, reach * 2 + 1, 1);
  });

const tower = (x: number, width: number, height: number): string =>
  box(x, HORIZON - height, width, height) +
  repeat((width + 1) / 2, (tooth) => box(x + tooth * 2, HORIZON - height - 1, 1, 1));

const cloud = (x: number, y: number): string =>
  box(x, y, 24, 3) + box(x + 4, y - 2, 14, 2) + box(x + 7, y - 4, 7, 2);

/** Each layer is a class and a path, from the back to the front. */
const SCENES: Record<string, () => [string, string][]> = {
  encounter: () => [
    ["far", ridge((x) => 24 - Math.abs(x - 24) / 4 + 2 * Math.sin(x / 5))],
    ["sea", box(0, 46, WIDTH, 14)],
    [
      "foam",
      repeat(46, (index) => box(scatter(index, WIDTH), 47 + scatter(index + 90, 12), 3 + (index % 4), 1)),
    ],
    ["near", ridge((x) => Math.min(17, 30 - Math.abs(x - 161) / 1.1) + scatter(x, 2))],
    ["beam", "M160 14L0 2v22zM162 14l160-12v22z"],
    ["wall", box(157, 18, 8, 13) + box(156, 31, 10, 13)],
    ["banner", box(157, 22, 8, 4) + box(156, 32, 10, 4) + box(157, 10, 8, 2) + box(159, 8, 4, 2)],
    ["near", box(155, 17, 12, 1) + box(160, 40, 2, 4)],
    ["lamp", box(158, 12, 6, 5)],
  ],
  campaign: () => [
    ["far", ridge((x) => 12 + 24 * peak(x + 20, 118) + 9 * peak(x, 43))],
    [
      "middle",
      hills(12, 4, 1) +
        repeat(40, (index) => pine(index * 8 + scatter(index, 6), 14 + scatter(index + 7, 8))),
    ],
    [
      "near",
      hills(3, 1, 4) +
        repeat(13, (index) => pine(index * 26 + scatter(index, 14), 14 + scatter(index + 3, 14))),
    ],
  ],
  arena: () => [
    ["stone", box(0, 24, WIDTH, 36) + repeat(40, (index) => box(index * 8, 22, 5, 2))],
    [
      "shadow",
      box(0, 39, WIDTH, 1) +
        repeat(32, (index) => box(index * 10 + 3, 30, 4, 7) + box(index * 10 + 4, 29, 2, 1)),
    ],
    ["shadow", repeat(16, (index) => box(index * 20 + 5, 47, 10, 13) + box(index * 20 + 7, 45, 6, 2))],
    ["banner", repeat(9, (index) => box(index * 40 - 2, 40, 4, 11) + box(index * 40 + 1, 13, 6, 4))],
    ["shadow", repeat(9, (index) => box(index * 40, 13, 1, 9))],
    ["lamp", repeat(8, (index) => box(index * 40 + 19, 46, 2, 3))],
  ],
  traveller: () => [
    ["far", hills(22, 6, 2)],
    ["stone", tower(196, 7, 36) + tower(203, 13, 28) + tower(216, 7, 40)],
    ["lamp", box(199, 28, 1, 2) + box(219, 24, 1, 2) + box(209, 35, 1, 2)],
    ["banner", box(219, 14, 5, 3) + box(219, 17, 1, 3)],
    ["middle", hills(15, 5, 0.3)],
    [
      "near",
      hills(5, 2, 5) +
        repeat(7, (index) => pine(index * 47 + scatter(index, 20), 12 + scatter(index + 5, 7))),
    ],
  ],
};

const wall = (): [string, string][] => [
  ["stone", box(0, 0, WIDTH, HORIZON)],
  [
    "joint",
    repeat(200, (index) =>
      box((index % 20) * 16 + (Math.floor(index / 20) % 2) * 8, Math.floor(index / 20) * 6, 0.5, 6),
    ),
  ],
  ["joint", repeat(10, (row) => box(0, row * 6, WIDTH, 0.5))],
];

const ROOMS: Record<string, () => [string, string][]> = {
  boathouse: () => [
    ["stone", box(0, 0, WIDTH, HORIZON)],
    ["joint", repeat(46, (index) => box(index * 7, 0, 0.6, HORIZON))],
    ["haze", box(136, 24, 48, 36) + box(142, 20, 36, 4)],
    ["sea", box(136, 46, 48, 14)],
    ["foam", repeat(7, (index) => box(137 + scatter(index, 42), 47 + scatter(index + 9, 12), 4, 1))],
    ["shadow", box(0, 14, WIDTH, 3) + repeat(6, (index) => box(index * 62 + 3, 0, 4, HORIZON))],
    ["wall", repeat(3, (index) => box(108 + index * 6, 26, 1, 24) + box(107 + index * 6, 48, 3, 9))],
    ["banner", "M204 28h12v12h-12zM207 31v6h6v-6z"],
  ],
  stair: () => [
    ...wall(),
    ["haze", box(128, 16, 4, 12) + box(232, 30, 4, 12) + box(52, 26, 4, 12)],
    ["shadow", ridge((x) => (x > 110 && x < 216 ? Math.floor((x - 104) / 7) * 4 : 0))],
    [
      "wall",
      repeat(
        15,
        (step) => box(114 + step * 7, 48 - step * 4, 1, 8) + box(111 + step * 7, 47 - step * 4, 7, 1),
      ),
    ],
    ["sea", box(0, 53, WIDTH, 7)],
    ["foam", repeat(30, (index) => box(scatter(index, WIDTH), 53 + scatter(index + 40, 6), 4, 1))],
  ],
  room: () => [
    ...wall(),
    ["haze", repeat(5, (index) => box(index * 70 + 10, 20, 20, 20))],
    ["sea", repeat(5, (index) => box(index * 70 + 10, 34, 20, 6))],
    ["shadow", repeat(5, (index) => box(index * 70 + 19, 20, 2, 20) + box(index * 70 + 8, 40, 24, 2))],
    ["shadow", box(176, 48, 30, 2) + box(178, 50, 2, 10) + box(202, 50, 2, 10) + box(120, 46, 12, 14)],
    ["lamp", box(189, 42, 4, 6) + box(124, 26, 4, 5)],
  ],
  lantern: () => [
    ["haze", box(0, 30, WIDTH, 30)],
    ["stars", repeat(60, (index) => box(scatter(index + 1, WIDTH), scatter(index + 200, 34), 0.6, 0.6))],
    ["sea", box(0, 42, WIDTH, 18)],
    ["wall", "M104 42l4-8v8zM226 42l3-6v6zM250 42l3-6v6z"],
    [
      "near",
      box(0, 53, WIDTH, 7) + box(0, 12, WIDTH, 2) + repeat(9, (index) => box(index * 40 + 19, 0, 2, HORIZON)),
    ],
    ["foam", box(150, 22, 20, 24) + box(147, 27, 26, 14)],
    [
      "near",
      repeat(5, (index) => box(147, 24 + index * 5, 26, 0.6)) + box(153, 46, 14, 8) + box(154, 19, 12, 3),
    ],
    ["lamp", box(158, 31, 4, 6)],
  ],
};

const SCENERY_WORDS: [string, RegExp][] = [
  ["encounter", /\b(landing|shore|beach|coast|harbou?r)\b/i],
  ["boathouse", /\b(boathouse|barn|shed|dock|hold)\b/i],
  ["stair", /\b(stairs?|cellar|crypt|sewer|dungeon)\b/i],
  ["room", /\b(room|hall|chamber|inn|tavern)\b/i],
  ["lantern", /\b(lamp|lantern)\b/i],
];

/** Picks the scenery by the words in a fight's name, or else by the game. */
export function sceneryOf(game: string, fight: string): string {
  // Encounter's own landscape has a lighthouse, which suits few fights.
  const usual = game === "encounter" ? "campaign" : game;
  return SCENERY_WORDS.find(([, words]) => words.test(fight))?.[0] ?? usual;
}

export function Backdrop({ scenery }: { scenery: string }): JSX.Element {
  return useMemo(() => {
    const layers: [string, string][] = ROOMS[scenery]?.() ?? [
      ["haze", box(0, 30, WIDTH, 30) + box(0, 27, WIDTH, 1) + box(0, 23, WIDTH, 1)],
      ["stars", repeat(60, (index) => box(scatter(index + 1, WIDTH), scatter(index + 200, 34), 0.6, 0.6))],
      ["sun", box(118, 9, 6, 10) + box(116, 11, 10, 6) + box(117, 10, 8, 8)],
      ["cloud", cloud(30, 16) + cloud(78, 25) + cloud(182, 13) + cloud(262, 21)],
      ...(SCENES[scenery]?.() ?? []),
    ];
    return (
      <svg
        class="backdrop"
        viewBox={`0 0 ${WIDTH} ${HORIZON}`}
        preserveAspectRatio="xMidYMax slice"
        shape-rendering="crispEdges"
        aria-hidden="true"
      >
        {layers.map(([name, path]) => (
          <path key={path} class={name} d={path} />
        ))}
      </svg>
    );
  }, [scenery]);
}
