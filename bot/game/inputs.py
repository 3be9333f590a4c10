"""How a game takes its words, as far as the user has said."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

INPUTS = DRAG, CLICK, TYPE = "drag", "click", "type"
BY_ENTER, AGAIN = "enter", "again"
SUBMIT_FORMS = "enter, again or X,Y in pixels, such as 120,340"

Submit = str | tuple[float, float]


@dataclass(frozen=True)
class Inputs:
    """None is to be found out. Where words are typed, a point is their text box."""

    input: str | None = None
    submit: Submit | None = None

    def over(self, other: "Inputs") -> "Inputs":
        """A `submit` belongs to the way that it was given with."""
        is_same_way = self.way in (None, other.way) or self.input is None
        return Inputs(self.input or other.input, self.submit or (other.submit if is_same_way else None))

    @property
    def way(self) -> str | None:
        return self.input or (CLICK if self.submit else None)

    @property
    def fault(self) -> str:
        if self.input == DRAG and self.submit:
            return "A dragged word is handed in by its release, so `submit` goes only with the inputs click and type."
        return "A typed word is handed in by Enter, not `again`." if (self.input, self.submit) == (TYPE, AGAIN) else ""

    def to_json(self) -> dict[str, str]:
        submit = "{:.0f},{:.0f}".format(*self.submit) if isinstance(self.submit, tuple) else self.submit
        return {key: value for key, value in (("input", self.input), ("submit", submit)) if value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Inputs":
        """Raises ValueError."""
        way, submit = data.get("input"), data.get("submit")
        if way not in (None, *INPUTS):
            raise ValueError(f"'input' must be one of {', '.join(INPUTS)}, not {way!r}.")
        if submit is not None and not parse_submit(submit):
            raise ValueError(f"'submit' must be {SUBMIT_FORMS}, not {submit!r}.")
        if (inputs := cls(way, parse_submit(submit))).fault:
            raise ValueError(inputs.fault)
        return inputs


def parse_point(text: str) -> tuple[float, float] | None:
    match = re.fullmatch(r"(\d{1,6}(?:\.\d+)?), ?(\d{1,6}(?:\.\d+)?)", text)
    return (float(match[1]), float(match[2])) if match else None


def parse_submit(value: object) -> Submit | None:
    text = str(value).lower()
    return text if text in (BY_ENTER, AGAIN) else parse_point(text)
