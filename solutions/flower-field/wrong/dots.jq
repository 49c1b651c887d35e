split("\n")[:-1]
| . as $garden
| [ keys[] as $y
    | .[$y] / ""
    | [ keys[] as $x
        | if .[$x] == "*" then "*"
          else
            [([""] + $garden)[$y:$y + 3][] | (" " + .)[$x:$x + 3] | scan("[*]")]
            | if length > 0 then length else "." end
          end
      ]
    | join("")
  ]
