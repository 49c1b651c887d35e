version: 1
exercise: random-walk
comments:
  - The challenge is Code Golf Stack Exchange question 62894, "Plumbing Random Paths".
  - No case has an expected picture. exercises/random-walk/checker.py judges each one.
  - The challenge's largest example, 10 10 100, is the last size of the workload "full".
cases:
  - description: special cases
    cases:
      - uuid: 1039dbc7-b72f-40e9-9211-7dbde6d34872
        description: no steps give a blank picture
        property: draw
        input: {w: 2, h: 1, s: 0}
      - uuid: 163923ed-2b4b-4290-9bfc-7e01ffc39d84
        description: one step gives a stub
        property: draw
        input: {w: 2, h: 1, s: 1}
      - uuid: 65b7c7a5-c833-4b97-9c8a-136f9ce82da1
        description: a stub fills the smallest grid
        property: draw
        input: {w: 1, h: 1, s: 1}
      - uuid: bef28d8e-6669-477f-ada3-ae378c4440c0
        description: two steps give two end tiles
        property: draw
        input: {w: 2, h: 1, s: 2}
      - uuid: 9a8f07f1-3235-447d-ac53-40d5c2006ebf
        description: a single column
        property: draw
        input: {w: 1, h: 3, s: 3}

  - description: small examples
    cases:
      - uuid: 8f8e7566-9c48-49a1-afcb-e6b932caebf1
        description: a grid wider than high, filled
        property: draw
        input: {w: 3, h: 2, s: 6}
      - uuid: 9bcbe306-c9d9-4d48-80ed-f8c246038cc5
        description: the shortest walk that can cross itself
        property: draw
        input: {w: 3, h: 3, s: 7}
        comments:
          - Nearly every move here has a dead end beside it, which shows the order of the later choices.
        thorough_samples: 15000
      - uuid: 27ecb88b-0952-49d6-9a9b-0f4fa9a71952
        description: as many steps as a square has cells
        property: draw
        input: {w: 3, h: 3, s: 9}
        comments:
          - Between walls, blind restarting needs 9,216 tries on average, the most outside the dense cases.
      - uuid: 383629cb-9de3-4977-a692-8357de0a9dcc
        description: room for turns and a crossing
        property: draw
        input: {w: 4, h: 4, s: 10}

  - description: uniformity
    comments:
      - docs/uniformity.md has the measured power of these sample counts.
    cases:
      - uuid: 2c33f0bc-3cd1-4402-81df-30344724e5f3
        description: the start cell
        property: draw
        input: {w: 4, h: 3, s: 1}
        samples: 200
        thorough_samples: 1000
      - uuid: 60171c56-7391-468a-a8f5-fa5f417231f7
        description: the first moves
        property: draw
        input: {w: 3, h: 2, s: 3}
        samples: 300
        thorough_samples: 1000
      - uuid: e0da14fd-549d-4132-9b12-b0637fad8763
        description: turns, headings and crossings
        property: draw
        input: {w: 4, h: 4, s: 8}
        comments:
          - With fewer samples, a function that picks one of 256 seeds at import may never repeat a seed.
        samples: 2700
        thorough_samples: 5000

  - description: dense walks
    comments:
      - Blind restarting cannot finish these. Plain backtracking can, with walls or wrapped.
    scenarios: [dense]
    cases:
      - uuid: e53a37e7-663c-44cb-ae00-24d05bce4421
        description: four steps for every five cells
        property: draw
        input: {w: 4, h: 5, s: 16}
      - uuid: caf95d3e-c5bb-49af-9d10-e2d49d64a3ec
        description: as many steps as cells
        property: draw
        input: {w: 4, h: 5, s: 20}
      - uuid: e8d12059-0a4b-4068-99de-261cbe796254
        description: a long column, filled
        property: draw
        input: {w: 1, h: 30, s: 30}
      - uuid: d6473a9c-e6e0-49e7-951b-41972c05801b
        description: a strip two cells high, filled
        property: draw
        input: {w: 8, h: 2, s: 16}
