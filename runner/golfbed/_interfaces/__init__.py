"""How a case goes into a solution, and how an answer comes out."""
