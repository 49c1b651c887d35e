from golfbed.authoring import Input, Outcome, Rejected

from .rules import divides


def check(given: Input, answer: object) -> Outcome:
    if not divides(answer, given["n"]):
        raise Rejected("not a factor")
    return answer
