from golfbed.authoring import Rejected


def check(given, answer):
    if len(answer) != given["n"] or answer.strip("ht"):
        raise Rejected("not that many tosses")
    return answer
