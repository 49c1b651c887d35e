lambda n:n
