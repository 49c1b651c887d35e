version: 1
exercise: flower-field
comments:
  - "The exercise is Exercism's flower-field. These cases were written for golfbed."
  - "Spaces are cells, so every row is quoted."
cases:
  - description: small gardens
    cases:
      - uuid: "af57e39f-399f-42ef-b24d-1ac7129df7aa"
        description: a few flowers
        property: annotate
        input:
          garden:
            - " *   "
            - "   * "
            - " **  "
            - "     "
        expected:
          - "1*211"
          - "234*1"
          - "1**21"
          - "1221 "

      - uuid: "6ef3aaf2-c004-4c85-bb7a-7f590cc09809"
        description: no rows
        property: annotate
        input:
          garden: []
        expected: []

      - uuid: "e157c2f1-3099-45a7-8afd-6eef3c655355"
        description: no columns
        property: annotate
        input:
          garden:
            - ""
        expected:
          - ""

      - uuid: "6b75cdd9-92bc-447c-b00d-4f04f3bc7a20"
        description: one empty cell
        property: annotate
        input:
          garden:
            - " "
        expected:
          - " "

      - uuid: "a27d8484-cc3d-480b-a3d3-49d812fa4155"
        description: one flower
        property: annotate
        input:
          garden:
            - "*"
        expected:
          - "*"

      - uuid: "5b944a85-0f5f-42f7-85c4-8b93a77f1783"
        description: no flowers
        property: annotate
        input:
          garden:
            - "    "
            - "    "
        expected:
          - "    "
          - "    "

      - uuid: "32f1b60a-0b8a-4987-9279-dbbfc31d512f"
        description: nothing but flowers
        property: annotate
        input:
          garden:
            - "****"
            - "****"
        expected:
          - "****"
          - "****"

      - uuid: "491ff5bf-e18f-4230-8bf9-54b21c696300"
        description: a single row
        property: annotate
        input:
          garden:
            - "*  * *   "
        expected:
          - "*11*2*1  "

      - uuid: "235571a9-d703-495f-b53d-08f1d13985d3"
        description: a single column
        property: annotate
        input:
          garden:
            - " "
            - " "
            - " "
            - "*"
            - " "
            - "*"
            - " "
            - " "
            - "*"
        expected:
          - " "
          - " "
          - "1"
          - "*"
          - "2"
          - "*"
          - "1"
          - "1"
          - "*"

      - uuid: "72bb90a3-6014-404c-a4bc-74731cfdaa81"
        description: diagonal neighbours
        property: annotate
        input:
          garden:
            - "* "
            - " *"
        expected:
          - "*2"
          - "2*"

  - description: counts
    cases:
      - uuid: "afbb2810-cb1e-41f4-aceb-27507d3452f2"
        description: a flower touches eight cells and no more
        property: annotate
        input:
          garden:
            - "     "
            - "     "
            - "  *  "
            - "     "
            - "     "
        expected:
          - "     "
          - " 111 "
          - " 1*1 "
          - " 111 "
          - "     "

      - uuid: "758784ba-66fc-4e26-b219-1a7294f784e0"
        description: five neighbours
        property: annotate
        input:
          garden:
            - "** "
            - "* *"
            - " * "
        expected:
          - "**2"
          - "*5*"
          - "2*2"

      - uuid: "ce0292f9-a1d4-4f1a-b8d9-9fa4322aa8ba"
        description: six neighbours
        property: annotate
        input:
          garden:
            - "***"
            - "   "
            - "***"
        expected:
          - "***"
          - "464"
          - "***"

      - uuid: "e7502761-e1e2-45bb-b9db-49ec9c3e20f1"
        description: seven neighbours
        property: annotate
        input:
          garden:
            - "***"
            - "* *"
            - "** "
        expected:
          - "***"
          - "*7*"
          - "**2"

      - uuid: "80b5aeb4-06b9-4f71-ac2e-fc89b293b1fb"
        description: eight neighbours
        property: annotate
        input:
          garden:
            - "*****"
            - "* * *"
            - "*****"
        expected:
          - "*****"
          - "*8*8*"
          - "*****"

      - uuid: "a12110c9-1979-4205-8b9d-a235e4d7c659"
        description: every digit
        property: annotate
        input:
          garden:
            - "***********      "
            - "* * * *        * "
            - "***** ** *       "
        expected:
          - "***********1  111"
          - "*8*8*7*65431  1*1"
          - "*****4**2*1   111"

      - uuid: "a744e1b8-5a63-4233-8a04-8905050fe0ab"
        description: flowers are never replaced by counts
        property: annotate
        input:
          garden:
            - "    "
            - " ** "
            - " ** "
            - "    "
        expected:
          - "1221"
          - "2**2"
          - "2**2"
          - "1221"

  - description: borders
    cases:
      - uuid: "6e80f639-953a-49e1-ad93-a80249677b8b"
        description: the top left corner does not wrap round
        property: annotate
        input:
          garden:
            - "*   "
            - "    "
            - "    "
            - "    "
        expected:
          - "*1  "
          - "11  "
          - "    "
          - "    "

      - uuid: "aecf4c39-b001-4bf2-b56c-68122a774dc5"
        description: the bottom right corner does not wrap round
        property: annotate
        input:
          garden:
            - "    "
            - "    "
            - "    "
            - "   *"
        expected:
          - "    "
          - "    "
          - "  11"
          - "  1*"

      - uuid: "af606809-45e0-4bff-ad2d-23860ef4f71c"
        description: the end of a row does not touch the next row
        property: annotate
        input:
          garden:
            - "    *"
            - "     "
            - "     "
            - "*    "
        expected:
          - "   1*"
          - "   11"
          - "11   "
          - "*1   "

      - uuid: "2cbd94a4-4ced-48c8-970e-0e1bb63704a2"
        description: blank first and last rows are kept
        property: annotate
        input:
          garden:
            - "   "
            - "   "
            - " * "
            - "   "
            - "   "
        expected:
          - "   "
          - "111"
          - "1*1"
          - "111"
          - "   "

  - description: repetition
    cases:
      - uuid: "2202a541-56c0-4edf-9e79-50e4bab90c60"
        description: equal rows get different counts
        property: annotate
        input:
          garden:
            - "*  "
            - "*  "
            - "*  "
            - "   "
            - "*  "
        expected:
          - "*2 "
          - "*3 "
          - "*2 "
          - "22 "
          - "*1 "

      - uuid: "ff9170ac-60d5-44b3-97ff-f0fe7c9c517e"
        description: equal columns get different counts
        property: annotate
        input:
          garden:
            - "*** *"
            - "     "
            - "     "
        expected:
          - "***2*"
          - "23221"
          - "     "

  - description: large gardens
    cases:
      - uuid: "3a295546-fe45-4e3b-9345-35fec3fdee8a"
        description: wider than 64
        property: annotate
        input:
          garden:
            - "      *    * *  ***  * * ** **  *   *    ****** * **  *  * *  * * *** "
            - "*   **  *   * **  *  *****  **   *    * *  *    * * *        * **    *"
            - "**  *     * *   *   * *     *   *       *      *        **  *  * *****"
        expected:
          - "11 123*2111*3*33***22*5*5**3**21*211*2122******3*4**22*11*2*22*4*3***2"
          - "*312**22*224*4**45*33*****34**223*1112*3*44*4334*4*4*21233323*4**5566*"
          - "**12*31112*3*323*212*4*43212*311*21  113*2111 1*221211 1**11*23*4*****"

      - uuid: "d4bbf848-59b9-4212-b86c-f4e818e3b5be"
        description: taller than 64
        property: annotate
        input:
          garden:
            - "** "
            - "*  "
            - "* *"
            - " * "
            - "* *"
            - "* *"
            - " * "
            - "   "
            - "  *"
            - "*  "
            - "   "
            - "* *"
            - "*  "
            - "*  "
            - "* *"
            - "* *"
            - "   "
            - "*  "
            - " * "
            - " * "
            - "*  "
            - "*  "
            - "* *"
            - "  *"
            - "** "
            - "*  "
            - "   "
            - "* *"
            - " **"
            - "  *"
            - "  *"
            - "*  "
            - "  *"
            - "   "
            - "   "
            - " **"
            - " **"
            - " * "
            - "  *"
            - "  *"
            - "   "
            - "** "
            - " **"
            - "   "
            - "*  "
            - "  *"
            - " * "
            - "  *"
            - "* *"
            - "  *"
            - " **"
            - "***"
            - "   "
            - "* *"
            - "   "
            - "** "
            - "*  "
            - "   "
            - "* *"
            - "  *"
            - "** "
            - "*  "
            - "* *"
            - "* *"
            - "  *"
            - " * "
            - "** "
        expected:
          - "**1"
          - "*52"
          - "*4*"
          - "3*3"
          - "*5*"
          - "*5*"
          - "2*2"
          - "122"
          - "12*"
          - "*21"
          - "231"
          - "*3*"
          - "*41"
          - "*41"
          - "*5*"
          - "*4*"
          - "231"
          - "*21"
          - "3*2"
          - "3*2"
          - "*31"
          - "*41"
          - "*4*"
          - "35*"
          - "**2"
          - "*31"
          - "231"
          - "*4*"
          - "2**"
          - "14*"
          - "13*"
          - "*32"
          - "12*"
          - " 11"
          - "122"
          - "2**"
          - "3**"
          - "2*4"
          - "13*"
          - " 2*"
          - "232"
          - "**3"
          - "3**"
          - "232"
          - "*21"
          - "23*"
          - "1*3"
          - "24*"
          - "*4*"
          - "25*"
          - "3**"
          - "***"
          - "353"
          - "*2*"
          - "342"
          - "**1"
          - "*31"
          - "231"
          - "*3*"
          - "35*"
          - "**2"
          - "*52"
          - "*5*"
          - "*5*"
          - "24*"
          - "3*3"
          - "**2"

  - description: invalid gardens
    comments:
      - "Judged under the strict rules only. Any message will do."
    cases:
      - uuid: "a5317cd3-7177-4606-bf7f-d29a5a35eac6"
        description: a short row
        scenarios: [input-validation]
        property: annotate
        input:
          garden:
            - "*  "
            - "* "
            - "  *"
        expected:
          error: "the rows differ in length"

      - uuid: "e2908d91-763f-4885-a80c-ff20da7c87d4"
        description: a long last row
        scenarios: [input-validation]
        property: annotate
        input:
          garden:
            - "* "
            - " *"
            - "*  "
        expected:
          error: "the rows differ in length"

      - uuid: "6515e5e2-a2e3-434f-bdbd-7b7258a9050e"
        description: ragged rows with as many cells as a rectangle
        scenarios: [input-validation]
        property: annotate
        input:
          garden:
            - "*  "
            - " *"
            - "*  *"
        expected:
          error: "the rows differ in length"

      - uuid: "7e8ac7b3-6e3a-499e-af96-a06a2879e5ca"
        description: an empty first row
        scenarios: [input-validation]
        property: annotate
        input:
          garden:
            - ""
            - "*"
        expected:
          error: "the rows differ in length"

      - uuid: "df53489d-88d5-4c84-b2cd-96832a06bbd8"
        description: a letter
        scenarios: [input-validation]
        property: annotate
        input:
          garden:
            - "* "
            - " X"
        expected:
          error: "unknown character"

      - uuid: "1b32a4f8-55f3-4fe6-8165-d97a49821bcb"
        description: a digit
        scenarios: [input-validation]
        property: annotate
        input:
          garden:
            - "*1"
        expected:
          error: "unknown character"

      - uuid: "a1ae0178-f787-4ec2-bbc4-56d72ce883bb"
        description: a character beyond ASCII
        scenarios: [input-validation]
        property: annotate
        input:
          garden:
            - "*é "
        expected:
          error: "unknown character"
