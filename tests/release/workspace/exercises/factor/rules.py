def divides(answer, n):
    return type(answer) is int and answer > 1 and n % answer == 0
