"""How a level went, as a player reports it."""

from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError
from warptable.engine.prompts import Answer, Prompt, listed_option
from warptable.engine.wording import quote

RESULTS = ("cleared", "died")


def read_report(prompt: Prompt, answer: object) -> Answer:
    """The plain result, or the result with its 1-UPs if there were any."""
    if not isinstance(answer, dict):
        return listed_option(prompt, answer)
    if "result" not in answer or answer.keys() - {"result", "one_ups"}:
        raise MalformedAnswerError(
            f'A level\'s report has a "result", and may have "one_ups". {quote(answer)} is not one.'
        )
    result = listed_option(prompt, answer["result"])
    one_ups = answer.get("one_ups", 0)
    if type(one_ups) is not int:
        raise MalformedAnswerError(f'1-UPs ("one_ups") are a whole number, not {quote(one_ups)}.')
    if one_ups < 0:
        raise IllegalAnswerError(f'1-UPs ("one_ups") are 0 or more, not {quote(one_ups)}.')
    return {"result": result, "one_ups": one_ups} if one_ups else result


def unpack_report(report: Answer) -> tuple[str, int]:
    return (report, 0) if isinstance(report, str) else (report["result"], report["one_ups"])
