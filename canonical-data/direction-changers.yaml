version: 1
exercise: direction-changers
comments:
  - "Spaces are cells, so every row is quoted. A solution gets the rows joined by newlines."
cases:
  - description: published cases
    comments:
      - "From Code Golf Stack Exchange question 179083, \"Draw a path made by direction changers\" (CC BY-SA):"
      - "https://codegolf.stackexchange.com/q/179083"
      - "Their spacing was reconstructed from a copy in which runs of spaces had collapsed."
      - "Six are exact. The other eight, marked below, are each one of several spacings that fit."
    cases:
      - uuid: "c8832e1a-083c-46cc-ae87-fe667ea618a2"
        description: straight up
        comments:
          - "One of 8 spacings that fit."
        property: trace
        input:
          grid:
            - "+----------+"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   U      |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|   *      |"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   U      |"
          - "+----------+"

      - uuid: "907d61c5-1dd7-46f1-969e-ff82ef7b4720"
        description: right turn
        property: trace
        input:
          grid:
            - "+----------+"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   r      |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   U      |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|   r.....*|"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   U      |"
          - "+----------+"

      - uuid: "c0d05748-0a41-4d06-8052-07af54666f6e"
        description: crossroads
        comments:
          - "One of 3 spacings that fit."
        property: trace
        input:
          grid:
            - "+----------+"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   r  d   |"
            - "|          |"
            - "| u    l   |"
            - "|          |"
            - "|          |"
            - "|   U      |"
            - "+----------+"
        expected:
          - "+----------+"
          - "| *        |"
          - "| .        |"
          - "| .        |"
          - "| . r..d   |"
          - "| . .  .   |"
          - "| u....l   |"
          - "|   .      |"
          - "|   .      |"
          - "|   U      |"
          - "+----------+"

      - uuid: "dc716e1d-e301-48d5-97d3-8657e2f79058"
        description: four crossing paths
        comments:
          - "One of 21 spacings that fit."
        property: trace
        input:
          grid:
            - "+----------+"
            - "|      D   |"
            - "|          |"
            - "|          |"
            - "|R         |"
            - "|          |"
            - "|         L|"
            - "|          |"
            - "|          |"
            - "|   U      |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|   *  D   |"
          - "|   .  .   |"
          - "|   .  .   |"
          - "|R........*|"
          - "|   .  .   |"
          - "|*........L|"
          - "|   .  .   |"
          - "|   .  .   |"
          - "|   U  *   |"
          - "+----------+"

      - uuid: "3d632d2d-c93e-4f53-bd7f-4b5903672783"
        description: loop
        comments:
          - "One of 10 spacings that fit."
        property: trace
        input:
          grid:
            - "+----------+"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   r  d   |"
            - "|          |"
            - "|   u  l   |"
            - "|          |"
            - "|          |"
            - "|   U      |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|   r..d   |"
          - "|   .  .   |"
          - "|   u..l   |"
          - "|   .      |"
          - "|   .      |"
          - "|   U      |"
          - "+----------+"

      - uuid: "a4603762-82e2-47ee-8e1c-2540f5a9d59b"
        description: start acts as a changer
        property: trace
        input:
          grid:
            - "+----------+"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   L      |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   U      |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|*..L      |"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   U      |"
          - "+----------+"

      - uuid: "89469aa7-59a4-478c-99de-f083daeb0bd4"
        description: straight loop
        comments:
          - "One of 10 spacings that fit."
        property: trace
        input:
          grid:
            - "+----------+"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   r  l   |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   U      |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|   r..l   |"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   U      |"
          - "+----------+"

      - uuid: "1ccd984c-a021-429b-8bda-d07ddee5e246"
        description: tight knot
        comments:
          - "One of 5 spacings that fit."
        property: trace
        input:
          grid:
            - "+----------+"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|  d  l    |"
            - "|   r u    |"
            - "|  r u     |"
            - "|          |"
            - "|          |"
            - "|   U      |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|    *     |"
          - "|    .     |"
          - "|    .     |"
          - "|  d..l    |"
          - "|  .r.u    |"
          - "|  r.u     |"
          - "|   .      |"
          - "|   .      |"
          - "|   U      |"
          - "+----------+"

      - uuid: "76e302b1-e795-4ce8-b3fe-8f24e88b3af2"
        description: obstacle
        comments:
          - "One of 3 spacings that fit."
        property: trace
        input:
          grid:
            - "+----------+"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   r    X |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|   U      |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|   r...*X |"
          - "|   .      |"
          - "|   .      |"
          - "|   .      |"
          - "|   U      |"
          - "+----------+"

      - uuid: "eb6f0932-3e5d-429e-956b-726bad4aa8fb"
        description: S shape
        property: trace
        input:
          grid:
            - "+----------+"
            - "|r     d   |"
            - "|          |"
            - "|  XXXXXXXX|"
            - "| d      l |"
            - "|ul        |"
            - "|XXXXXXX   |"
            - "|          |"
            - "|R       u |"
            - "|          |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|r.....d   |"
          - "|.     *   |"
          - "|. XXXXXXXX|"
          - "|.d......l |"
          - "|ul      . |"
          - "|XXXXXXX . |"
          - "|        . |"
          - "|R.......u |"
          - "|          |"
          - "+----------+"

      - uuid: "bfc58471-8adf-45fa-a4ab-8d0ad94bc318"
        description: four-way knot
        property: trace
        input:
          grid:
            - "+----------+"
            - "|      D   |"
            - "|          |"
            - "|   r      |"
            - "|R    d    |"
            - "|          |"
            - "|    u    L|"
            - "|      l   |"
            - "|          |"
            - "|   U      |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|    * D   |"
          - "|    . .   |"
          - "|   r.....*|"
          - "|R....d.   |"
          - "|   ....   |"
          - "|   .u....L|"
          - "|*.....l   |"
          - "|   . .    |"
          - "|   U *    |"
          - "+----------+"

      - uuid: "735a1ecc-2cf2-42ed-b715-e1cee2415da5"
        description: busy junctions
        property: trace
        input:
          grid:
            - "+----------+"
            - "|rrrrr rrrd|"
            - "| rlrl     |"
            - "|ul rrd    |"
            - "|ruX X     |"
            - "|udl ll    |"
            - "|ull       |"
            - "|rlr       |"
            - "|rdr  d    |"
            - "|Uruull    |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|rrrrr.rrrd|"
          - "|.rlrl    .|"
          - "|ul rrd   .|"
          - "|ruX.X.   .|"
          - "|udl.ll   .|"
          - "|ull.     .|"
          - "|rlr.     .|"
          - "|rdr..d   .|"
          - "|Uruull   *|"
          - "+----------+"

      - uuid: "058acb11-2080-422b-9f63-93eefe50e88a"
        description: start facing the wall
        comments:
          - "One of 8 spacings that fit."
        property: trace
        input:
          grid:
            - "+----------+"
            - "|   U      |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "+----------+"
        expected:
          - "+----------+"
          - "|   U      |"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|          |"
          - "|          |"
          - "+----------+"

      - uuid: "ebd2b513-aec7-4e2e-a2ac-2902894d709a"
        description: crossing the end of another path
        property: trace
        input:
          grid:
            - "+----------+"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|      R   |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|          |"
            - "|         U|"
            - "+----------+"
        expected:
          - "+----------+"
          - "|         *|"
          - "|         .|"
          - "|         .|"
          - "|      R..*|"
          - "|         .|"
          - "|         .|"
          - "|         .|"
          - "|         .|"
          - "|         U|"
          - "+----------+"

  - description: sizes
    comments:
      - "The published cases are all 10×9. This group and those after it were written for golfbed."
    cases:
      - uuid: "bdb0a1aa-9a81-41f6-8190-71e7306e32ce"
        description: one space
        property: trace
        input:
          grid:
            - "+-+"
            - "| |"
            - "+-+"
        expected:
          - "+-+"
          - "| |"
          - "+-+"

      - uuid: "e58bbab7-b7d2-4857-a803-73050b9e52d5"
        description: one start
        property: trace
        input:
          grid:
            - "+-+"
            - "|R|"
            - "+-+"
        expected:
          - "+-+"
          - "|R|"
          - "+-+"

      - uuid: "6f2f6897-6444-47d0-b0b3-9691fb07df44"
        description: one obstacle
        property: trace
        input:
          grid:
            - "+-+"
            - "|X|"
            - "+-+"
        expected:
          - "+-+"
          - "|X|"
          - "+-+"

      - uuid: "d7f2cf35-870a-4b26-8235-7bc0115f84f0"
        description: a single row
        property: trace
        input:
          grid:
            - "+--------+"
            - "|  L R   |"
            - "+--------+"
        expected:
          - "+--------+"
          - "|*.L R..*|"
          - "+--------+"

      - uuid: "08848839-13a5-4561-99a4-f948f81c868d"
        description: a single column
        property: trace
        input:
          grid:
            - "+-+"
            - "| |"
            - "| |"
            - "|U|"
            - "| |"
            - "|D|"
            - "| |"
            - "| |"
            - "| |"
            - "+-+"
        expected:
          - "+-+"
          - "|*|"
          - "|.|"
          - "|U|"
          - "| |"
          - "|D|"
          - "|.|"
          - "|.|"
          - "|*|"
          - "+-+"

      - uuid: "f4a20b39-d863-4539-b370-d055375e03f3"
        description: wider than 64
        property: trace
        input:
          grid:
            - "+----------------------------------------------------------------------+"
            - "|R                                                                    d|"
            - "|                                                                      |"
            - "|  X                                                                  l|"
            - "+----------------------------------------------------------------------+"
        expected:
          - "+----------------------------------------------------------------------+"
          - "|R....................................................................d|"
          - "|                                                                     .|"
          - "|  X*.................................................................l|"
          - "+----------------------------------------------------------------------+"

      - uuid: "7b8a5224-b740-46e9-9813-3dba9008e89f"
        description: taller than 64
        property: trace
        input:
          grid:
            - "+---+"
            - "|D  |"
            - "|  X|"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|   |"
            - "|r u|"
            - "+---+"
        expected:
          - "+---+"
          - "|D  |"
          - "|. X|"
          - "|. *|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|. .|"
          - "|r.u|"
          - "+---+"

  - description: starts
    cases:
      - uuid: "fc46b542-8a13-4722-a642-21c03abcd479"
        description: no start
        property: trace
        input:
          grid:
            - "+----+"
            - "|r  d|"
            - "| X  |"
            - "|u  l|"
            - "+----+"
        expected:
          - "+----+"
          - "|r  d|"
          - "| X  |"
          - "|u  l|"
          - "+----+"

      - uuid: "2d0762ce-e4e2-4f5e-b9f7-9c455d4184b5"
        description: several starts with each letter
        property: trace
        input:
          grid:
            - "+-------+"
            - "| D D   |"
            - "|R      |"
            - "|      L|"
            - "|R      |"
            - "|      L|"
            - "|  U U  |"
            - "+-------+"
        expected:
          - "+-------+"
          - "| D*D*  |"
          - "|R.....*|"
          - "|*.....L|"
          - "|R.....*|"
          - "|*.....L|"
          - "| *U*U  |"
          - "+-------+"

      - uuid: "d9db5f37-129d-4416-be14-cafa6a9ff37b"
        description: equal rows
        property: trace
        input:
          grid:
            - "+---+"
            - "|R  |"
            - "|R  |"
            - "|R  |"
            - "+---+"
        expected:
          - "+---+"
          - "|R.*|"
          - "|R.*|"
          - "|R.*|"
          - "+---+"

      - uuid: "08d3509b-f7d6-49ec-88fd-5e858ae47020"
        description: a changer that no path meets stays idle
        property: trace
        input:
          grid:
            - "+----+"
            - "|R   |"
            - "| d  |"
            - "|    |"
            - "+----+"
        expected:
          - "+----+"
          - "|R..*|"
          - "| d  |"
          - "|    |"
          - "+----+"

      - uuid: "6104678e-c99b-4537-ac73-4372ba9e1839"
        description: a start in front of an obstacle
        property: trace
        input:
          grid:
            - "+----+"
            - "| RX |"
            - "+----+"
        expected:
          - "+----+"
          - "| RX |"
          - "+----+"

      - uuid: "08b62755-6222-4936-9f86-236c88401268"
        description: paths that merge
        property: trace
        input:
          grid:
            - "+------+"
            - "| D D  |"
            - "|      |"
            - "|Rr r d|"
            - "|      |"
            - "+------+"
        expected:
          - "+------+"
          - "| D D  |"
          - "| . .  |"
          - "|Rr.r.d|"
          - "|     *|"
          - "+------+"

  - description: ends
    cases:
      - uuid: "8380a374-3e5d-41b7-9eee-37f607c89d85"
        description: a path that ends on a changer leaves no star
        property: trace
        input:
          grid:
            - "+-----+"
            - "|R  uX|"
            - "+-----+"
        expected:
          - "+-----+"
          - "|R..uX|"
          - "+-----+"

      - uuid: "fc6c52b6-7928-4bdc-8d49-f984f9a2f173"
        description: a path that ends on a start leaves no star
        property: trace
        input:
          grid:
            - "+----+"
            - "|R  R|"
            - "+----+"
        expected:
          - "+----+"
          - "|R..R|"
          - "+----+"

      - uuid: "ddbfcd37-84d7-41df-812b-97eb3e4650b8"
        description: a star on the trail of an earlier start
        property: trace
        input:
          grid:
            - "+---+"
            - "| D |"
            - "|R X|"
            - "|   |"
            - "+---+"
        expected:
          - "+---+"
          - "| D |"
          - "|R*X|"
          - "| * |"
          - "+---+"

      - uuid: "f34de8c5-0da7-4730-b71a-030a6662bec9"
        description: a star on the trail of a later start
        property: trace
        input:
          grid:
            - "+---+"
            - "|   |"
            - "|R X|"
            - "| U |"
            - "+---+"
        expected:
          - "+---+"
          - "| * |"
          - "|R*X|"
          - "| U |"
          - "+---+"

      - uuid: "46670fad-2c46-4ea6-b41b-8bb78f4c0c5f"
        description: a star on the path's own trail
        property: trace
        input:
          grid:
            - "+---+"
            - "| D |"
            - "|X l|"
            - "| ru|"
            - "+---+"
        expected:
          - "+---+"
          - "| D |"
          - "|X*l|"
          - "| ru|"
          - "+---+"

      - uuid: "5edb3d37-71ff-485e-98f9-ee44fcabce42"
        description: a path passes through a star and turns
        property: trace
        input:
          grid:
            - "+----+"
            - "| r  |"
            - "|R X |"
            - "| U  |"
            - "+----+"
        expected:
          - "+----+"
          - "| r.*|"
          - "|R*X |"
          - "| U  |"
          - "+----+"

      - uuid: "5b6d1cc2-ff18-46a2-99c9-f109f79eb72e"
        description: two paths end in one cell
        property: trace
        input:
          grid:
            - "+---+"
            - "|  D|"
            - "|   |"
            - "|R  |"
            - "+---+"
        expected:
          - "+---+"
          - "|  D|"
          - "|  .|"
          - "|R.*|"
          - "+---+"

      - uuid: "efdc0345-d59d-4318-8128-dda15ab05099"
        description: obstacles on all four sides
        property: trace
        input:
          grid:
            - "+-------+"
            - "|   X   |"
            - "|       |"
            - "|   U   |"
            - "|X L R X|"
            - "|   D   |"
            - "|       |"
            - "|   X   |"
            - "+-------+"
        expected:
          - "+-------+"
          - "|   X   |"
          - "|   *   |"
          - "|   U   |"
          - "|X*L R*X|"
          - "|   D   |"
          - "|   *   |"
          - "|   X   |"
          - "+-------+"

  - description: loops
    cases:
      - uuid: "5b1960f4-4a74-4f68-abd3-a7ceedf45d64"
        description: back to its own start
        property: trace
        input:
          grid:
            - "+----+"
            - "|R  d|"
            - "|    |"
            - "|u  l|"
            - "+----+"
        expected:
          - "+----+"
          - "|R..d|"
          - "|.  .|"
          - "|u..l|"
          - "+----+"

      - uuid: "f5f72c57-b6b8-4384-b05a-94c97f0c8ae8"
        description: turned straight back
        property: trace
        input:
          grid:
            - "+------+"
            - "| R  l |"
            - "+------+"
        expected:
          - "+------+"
          - "| R..l |"
          - "+------+"

      - uuid: "a99f996e-bcff-4ac4-821e-730f8e342e79"
        description: two starts face each other
        property: trace
        input:
          grid:
            - "+-----+"
            - "|R   L|"
            - "+-----+"
        expected:
          - "+-----+"
          - "|R...L|"
          - "+-----+"

      - uuid: "0661b3b3-9791-4090-ae25-befffb7bebe9"
        description: a loop with no space in it
        property: trace
        input:
          grid:
            - "+----+"
            - "|R rd|"
            - "|  ul|"
            - "+----+"
        expected:
          - "+----+"
          - "|R.rd|"
          - "|  ul|"
          - "+----+"

      - uuid: "7d8c4dc9-9b49-4ac0-b9ad-e7b2f9fdebb2"
        description: a start after a looping one
        property: trace
        input:
          grid:
            - "+---+"
            - "|R l|"
            - "|   |"
            - "|R  |"
            - "+---+"
        expected:
          - "+---+"
          - "|R.l|"
          - "|   |"
          - "|R.*|"
          - "+---+"

  - description: long paths
    cases:
      - uuid: "e7fdc23f-0f9a-429e-b515-0c48780a02f9"
        description: a spiral
        property: trace
        input:
          grid:
            - "+---------+"
            - "|R       d|"
            - "|r      d |"
            - "| r    d  |"
            - "|  X   l  |"
            - "| u     l |"
            - "|u       l|"
            - "+---------+"
        expected:
          - "+---------+"
          - "|R.......d|"
          - "|r......d.|"
          - "|.r....d..|"
          - "|..X*..l..|"
          - "|.u.....l.|"
          - "|u.......l|"
          - "+---------+"

      - uuid: "ee57a91c-3043-4829-9243-51d239b38def"
        description: a path that winds through the whole grid and crosses itself
        comments:
          - "It takes over 1,000 steps, more than the grid has characters."
        property: trace
        input:
          grid:
            - "+------------------------+"
            - "| rdrdrdrdrdrdrdrdrdrdrd |"
            - "|R                      d|"
            - "|d                      l|"
            - "|r                      d|"
            - "|d                      l|"
            - "|r                      d|"
            - "|d                      l|"
            - "|r                      d|"
            - "|d                      l|"
            - "|r                      d|"
            - "|d                      l|"
            - "|r                      d|"
            - "|d                      l|"
            - "|r                      d|"
            - "|d                      l|"
            - "|r                      d|"
            - "|d                      l|"
            - "|r                      d|"
            - "|d                      l|"
            - "|r                      d|"
            - "|d                      l|"
            - "|r                      d|"
            - "|d                      l|"
            - "|rururururururururururu  |"
            - "+------------------------+"
        expected:
          - "+------------------------+"
          - "| rdrdrdrdrdrdrdrdrdrdrd |"
          - "|R......................d|"
          - "|d......................l|"
          - "|r......................d|"
          - "|d......................l|"
          - "|r......................d|"
          - "|d......................l|"
          - "|r......................d|"
          - "|d......................l|"
          - "|r......................d|"
          - "|d......................l|"
          - "|r......................d|"
          - "|d......................l|"
          - "|r......................d|"
          - "|d......................l|"
          - "|r......................d|"
          - "|d......................l|"
          - "|r......................d|"
          - "|d......................l|"
          - "|r......................d|"
          - "|d......................l|"
          - "|r......................d|"
          - "|d......................l|"
          - "|rururururururururururu* |"
          - "+------------------------+"

  - description: invalid grids
    comments:
      - "Judged under the strict rules only. Any message will do."
    cases:
      - uuid: "c12c9753-b32c-4591-a1ec-5a732f0043c3"
        description: no frame
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "R  "
            - "   "
        expected:
          error: "the frame is broken"

      - uuid: "e250fd29-bb4a-4d0b-ab3c-1263ffa8ce53"
        description: a wrong corner
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+---+"
            - "|R  |"
            - "+----"
        expected:
          error: "the frame is broken"

      - uuid: "dc4e6ead-2d13-443d-9233-2f7043e07a9a"
        description: a gap in the top
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+- -+"
            - "| U |"
            - "+---+"
        expected:
          error: "the frame is broken"

      - uuid: "9c5b72e5-293d-41d2-a7e3-7f783c3bf741"
        description: a gap in the left side
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+---+"
            - "|R  |"
            - "    |"
            - "+---+"
        expected:
          error: "the frame is broken"

      - uuid: "3c8ecfa4-de40-405d-80fd-addba86ac50a"
        description: a gap in the right side
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+---+"
            - "|R   "
            - "+---+"
        expected:
          error: "the frame is broken"

      - uuid: "aee6c98e-3725-4934-af05-c574313464aa"
        description: no bottom
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+---+"
            - "|R  |"
        expected:
          error: "the frame is broken"

      - uuid: "a8f7ebe8-64c7-4beb-bbb4-12d2283b984a"
        description: nothing but a top
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+---+"
        expected:
          error: "the frame is broken"

      - uuid: "13f71f31-7134-4b45-9a53-8ffab98ce999"
        description: a short row
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+---+"
            - "|R |"
            - "+---+"
        expected:
          error: "the rows differ in length"

      - uuid: "98647cb2-bafa-4560-924d-daff2b641a9b"
        description: ragged rows with as many cells as a rectangle
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+---+"
            - "|R |"
            - "|    |"
            - "+---+"
        expected:
          error: "the rows differ in length"

      - uuid: "d430411d-2eac-4ee0-a804-ffba102be5ad"
        description: an unknown letter
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+---+"
            - "|R x|"
            - "+---+"
        expected:
          error: "unknown character"

      - uuid: "79c955ff-b078-4824-af4c-29aeddeea3f2"
        description: a piece of frame inside
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+----+"
            - "|R | |"
            - "+----+"
        expected:
          error: "unknown character"

      - uuid: "c567e3f6-6d92-4c31-a6ef-50457fdac39f"
        description: a path already drawn
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+---+"
            - "|R.*|"
            - "+---+"
        expected:
          error: "unknown character"

      - uuid: "1cf0aedd-f1c2-4397-9985-39bbe3997737"
        description: a character beyond ASCII
        scenarios: [input-validation]
        property: trace
        input:
          grid:
            - "+---+"
            - "|R é|"
            - "+---+"
        expected:
          error: "unknown character"
