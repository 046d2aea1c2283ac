"""What a report comes to, in plain words. It says no more than the games played can bear."""

from abc import ABC, abstractmethod
from math import ceil, hypot
from typing import NamedTuple

from warptable.engine.wording import count
from warptable.kit.lab_model import Subject
from warptable.lab.estimates import FEWEST_TO_TELL, Estimate, Z
from warptable.lab.naming import change_in_words, names_of
from warptable.lab.reports import Figure, Report

CLOSE_ENOUGH = 0.05
"""To say that nothing differs, a share must be known to 5 points, and a time to 5% of itself."""
MOST_TO_SPELL_OUT = 3


class Finding(NamedTuple):
    headline: str
    details: list[str]


def finding(report: Report, subject: Subject | None = None) -> Finding:
    """About this subject first. With none, about whichever changed, or else the game's usual."""
    games = min(variant.games for variant in report.variants)
    if games < FEWEST_TO_TELL:
        advice = f"The lab needs {FEWEST_TO_TELL} before it says anything, and has {games}."
        return Finding(f"Too few games to tell{'' if report.is_complete else ' yet'}.", [advice])
    time, wins = _Time(report), _Wins(report)
    usual = subject or report.studies[0].model.subject
    first, second = (time, wins) if usual == "time" else (wins, time)
    if not subject and second.has_changed and not first.has_changed:
        first, second = second, first
    headline, *details = first.sentences()
    details.append(second.sentences()[0])
    if not report.is_complete:
        details.append(f"This is from only the first {games:,} games, so it may change.")
    return Finding(headline, details)


class _Subject(ABC):
    """One figure, followed through the variants."""

    what: str

    def __init__(self, report: Report, name: str) -> None:
        self.report, self.model = report, report.studies[0].model
        self.a_game, self.games = self.model.game_names
        self.figures = [variant.figure(name) for variant in report.variants]
        self.has_changed = any(figure.differs for figure in self.figures)

    def sentences(self) -> list[str]:
        if len(self.figures) == 1:
            return self.alone(self.figures[0].estimate)
        base, *others = self.report.studies
        each = [
            self._against_the_base(change_in_words(study, base), figure)
            for study, figure in zip(others, self.figures[1:], strict=True)
        ]
        if len(each) == 1:
            return each[0]
        spelled_out = [" ".join(sentences) for sentences in each if len(each) <= MOST_TO_SPELL_OUT]
        return [self._of_them_all(), *spelled_out]

    def _against_the_base(self, change: str, figure: Figure) -> list[str]:
        before, after = self.figures[0].estimate, figure.estimate
        if figure.differs:
            return self.changed(change, before.mean, after.mean)
        most = self.amount(abs(after.mean - before.mean) + self._margin(figure))
        if self._is_sure(figure):
            no_difference = f"{change} makes no clear difference to {self.what}."
            return [no_difference, f"If there is one, it is {most} at most."]
        whether = f"whether {_mid_sentence(change)} changes {self.what}"
        return [f"Too few games to tell {whether}.", f"The difference could be as much as {most}."]

    def _of_them_all(self) -> str:
        if self.has_changed:
            means = (figure.estimate.mean for figure in self.figures)
            least, *_, most = sorted(zip(means, names_of(self.report.studies), strict=True))
            return self.from_least_to_most(*least, *most)
        if all(map(self._is_sure, self.figures[1:])):
            return f"None of these makes a clear difference to {self.what}."
        return f"Too few games to tell whether any of these changes {self.what}."

    def _margin(self, figure: Figure) -> float:
        return Z * hypot(figure.estimate.error, self.figures[0].estimate.error)

    def _is_sure(self, figure: Figure) -> bool:
        """Would a difference worth having have shown by now?"""
        whole = 1 if figure.is_a_share else self.figures[0].estimate.mean
        return self.report.is_complete and self._margin(figure) <= CLOSE_ENOUGH * whole

    @abstractmethod
    def amount(self, size: float) -> str:
        """A difference of this size, rounded up."""

    @abstractmethod
    def alone(self, estimate: Estimate) -> list[str]:
        """With nothing to compare it with."""

    @abstractmethod
    def changed(self, change: str, before: float, after: float) -> list[str]:
        """When it differs by more than noise."""

    @abstractmethod
    def from_least_to_most(self, least: float, low_name: str, most: float, high_name: str) -> str:
        """Over several variants."""


class _Time(_Subject):
    def __init__(self, report: Report) -> None:
        super().__init__(report, "minutes")
        self.what = f"how long {self.a_game} takes"

    def _takes(self, minutes: float, how: str = "") -> str:
        return f"{self.a_game.capitalize()} takes {how}{count(round(minutes), 'minute')}"

    def amount(self, size: float) -> str:
        return count(max(ceil(size), 1), "minute")

    def alone(self, estimate: Estimate) -> list[str]:
        variant, unit = self.report.variants[0], self.model.length_unit
        few, many = variant.length_percentiles["10"], variant.length_percentiles["90"]
        spread = f"from {few} to {many}" if few < many else str(few)
        return [
            f"{self._takes(estimate.mean, 'about ')} on average.",
            f"Eight {self.games} in ten last {spread} {unit}.",
        ]

    def changed(self, change: str, before: float, after: float) -> list[str]:
        by = abs(round(after) - round(before))
        amount = f"about {count(by, 'minute')}" if by else "less than a minute"
        return [
            f"{change} {'adds' if after > before else 'saves'} {amount}.",
            f"{self._takes(after)} on average, against {round(before)}.",
        ]

    def from_least_to_most(self, least: float, low_name: str, most: float, high_name: str) -> str:
        return (
            f"{self._takes(least, 'from ')} with “{low_name}” to {round(most)} with “{high_name}”."
        )


class _Wins(_Subject):
    what = "who wins"

    def __init__(self, report: Report) -> None:
        """It follows the first side whose wins have changed, or else the first of all."""
        seats = range(min(len(study.model.sides) for study in report.studies))
        changed = (
            seat
            for seat in seats
            if any(variant.figure(f"win_{seat + 1}").differs for variant in report.variants)
        )
        seat = next(changed, 0)
        super().__init__(report, f"win_{seat + 1}")
        self._side = self.model.sides[seat]

    def amount(self, size: float) -> str:
        return f"{count(max(ceil(100 * size), 1), 'win')} in 100"

    def alone(self, estimate: Estimate) -> list[str]:
        goes_first = ", who goes first," if self.model.first_seat_starts else ""
        wins = f"{self._side}{goes_first} wins about {estimate.mean:.0%} of {self.games}."
        likely = f"The true figure is probably from {estimate.low:.0%} to {estimate.high:.0%}."
        if not goes_first:
            return [wins, likely]
        even = 1 / len(self.model.sides)
        if not estimate.low <= even <= estimate.high:
            how = "That is more than" if estimate.mean > even else "That is less than"
        elif self.report.is_complete and Z * estimate.error <= CLOSE_ENOUGH:
            how = "That is very close to"
        else:
            how = "There are too few games to tell that from"
        return [wins, f"{how} an even share, which is {even:.0%}. {likely}"]

    def changed(self, change: str, before: float, after: float) -> list[str]:
        way = "more" if after > before else "less"
        figures = f"{after:.0%} of {self.games}, against {before:.0%}"
        return [f"{change} makes {_mid_sentence(self._side)} win {way} often: {figures}."]

    def from_least_to_most(self, least: float, low_name: str, most: float, high_name: str) -> str:
        return (
            f"{self._side} wins from {least:.0%} of {self.games} with “{low_name}” "
            f"to {most:.0%} with “{high_name}”."
        )


def _mid_sentence(words: str) -> str:
    """ "The party" loses its capital, and "Player 1", which is a name, does not."""
    return words if words.startswith("Player ") else words[:1].lower() + words[1:]
