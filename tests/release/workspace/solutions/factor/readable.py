def factor(n):
    if n < 2:
        raise ValueError("too small")
    return next(each for each in range(2, n + 1) if n % each == 0)
