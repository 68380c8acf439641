"""What an army may hold, and the army as it takes the field."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.rules.elements import ElementType, Frozen, element_types, type_id
from campaigns.kingdoms.rules.settings import Rules
from common.refusals import Refusal
from common.text import clean_line, counted

MAX_ELEMENTS = 200
ELEMENT_NAME_LENGTH = 40


class Trait(Frozen):
    name: str
    cost: int = 0
    effect: str = ""


class Choice(Frozen):
    """An element as a player lists it."""

    type: str
    name: str = ""
    general: bool = False
    mercenary: bool = False


def clean_choices(choices: Sequence[Choice]) -> list[Choice]:
    check_size(len(choices))
    order = list(element_types())
    cleaned = [
        Choice(
            type=type_id(choice.type),
            name=clean_line(
                choice.name,
                what="element's name",
                field="elements",
                limit=ELEMENT_NAME_LENGTH,
                required=False,
            ),
            general=choice.general,
            mercenary=choice.mercenary,
        )
        for choice in choices
    ]
    return sorted(cleaned, key=lambda choice: order.index(choice.type))


def check_size(elements: int) -> None:
    if elements > MAX_ELEMENTS:
        raise Refusal(f"An army can have {MAX_ELEMENTS} elements at most.")


@dataclass(frozen=True, kw_only=True)
class Allowance:
    """What an army is judged against. `locked` gives each type that needs a building, and which."""

    budget: Points
    faction: str = ""
    barred: Sequence[str] = ()
    most: Mapping[str, int] = field(default_factory=dict)
    locked: Mapping[str, str] = field(default_factory=dict)
    traits: Sequence[Trait] = ()
    rules: Rules = field(default_factory=Rules)

    @property
    def types(self) -> dict[str, ElementType]:
        return element_types(amended=self.rules.amended_moves)

    def why_closed(self, key: str) -> str:
        name = self.types[key].name
        if key in self.barred:
            return f"The {f'list for {self.faction}' if self.faction else 'list'} marks {name} with an X."
        return f"To field {name}, first build {self.locked[key]}." if key in self.locked else ""


@dataclass(frozen=True, kw_only=True)
class Verdict:
    budget_ap: int
    total_ap: int
    elements: int
    cheap_elements: int
    problems: list[str]
    warnings: list[str]

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def spare_ap(self) -> int:
        return self.budget_ap - self.total_ap


def judge(choices: Sequence[Choice], allowance: Allowance) -> Verdict:
    generals = [choice.type for choice in choices if choice.general]
    return judge_counts(Counter(choice.type for choice in choices), generals, allowance)


def judge_counts(counts: Mapping[str, int], generals: Sequence[str], allowance: Allowance) -> Verdict:
    fielded = {allowance.types[key]: count for key, count in counts.items() if count}
    budget, total = allowance.budget.army_points, sum(kind.ap * count for kind, count in fielded.items())
    elements, cheap = sum(fielded.values()), sum(count for kind, count in fielded.items() if kind.is_cheap)
    costly_ap = sum(kind.ap * count for kind, count in fielded.items() if not kind.is_cheap)
    problems: list[str] = []
    warnings: list[str] = []

    if total > budget:
        problems.append(
            f"The army costs {total:,} AP, which is {total - budget:,} over its budget of {budget:,}."
        )
    if 2 * cheap < elements:
        problems.append(
            f"At least half of the elements must cost 1 or 2 AP: that is {(elements + 1) // 2:,} of "
            f"{counted(elements, 'element')}, and the army has {cheap:,}."
        )
    problems += _about_the_general(generals, fielded, allowance) if fielded else ["The army has no elements."]
    problems += _about_the_list(fielded, allowance)
    if 2 * costly_ap > budget:
        (problems if allowance.rules.hott_limit_binds else warnings).append(
            f"HoTT's own limit is {budget // 2:,} AP, half the budget, on elements of 3 AP or more. "
            f"The army spends {costly_ap:,} on them."
        )
    if "lurkers" in generals:
        warnings.append("The Kingdoms rules allow a Lurker general, but HoTT does not.")
    return Verdict(
        budget_ap=budget,
        total_ap=total,
        elements=elements,
        cheap_elements=cheap,
        problems=problems,
        warnings=warnings,
    )


def _about_the_general(
    generals: Sequence[str], fielded: Mapping[ElementType, int], allowance: Allowance
) -> Iterator[str]:
    if not generals:
        yield "The army needs a general: choose one element that costs 1 or 2 AP."
    elif len(generals) > 1:
        yield f"Exactly one element is the general, and the army has {len(generals)}."
    elif (kind := allowance.types[generals[0]]) not in fielded:
        yield f"The general must be one of the army's elements, and it has no {kind.name}."
    elif not kind.is_cheap:
        yield f"The general must cost 1 or 2 AP, and its type, {kind.name}, costs {kind.ap}."


def _about_the_list(fielded: Mapping[ElementType, int], allowance: Allowance) -> Iterator[str]:
    for kind, count in fielded.items():
        if closed := allowance.why_closed(kind.id):
            yield closed
        elif count > (most := allowance.most.get(kind.id, count)):
            yield f"The list allows {counted(most, 'element')} of {kind.name}, and the army has {count:,}."


class Element(Frozen):
    """`label` tells it from every other in its army."""

    label: str
    choice: Choice
    profile: ElementType

    @property
    def title(self) -> str:
        notes = [self.profile.name] * bool(self.choice.name) + self.marks
        return f"{self.label} ({', '.join(notes)})" if notes else self.label

    @property
    def marks(self) -> list[str]:
        return ["general"] * self.choice.general + ["mercenary"] * self.choice.mercenary


class Muster(Frozen):
    """An army with every figure copied in, so that no later change to a list alters a battle."""

    faction: str
    budget: Points
    cas_a_bound: int
    traits: tuple[Trait, ...]
    elements: tuple[Element, ...]

    @property
    def total_ap(self) -> int:
        return sum(element.profile.ap for element in self.elements)

    @property
    def breaks_at(self) -> int:
        return (self.total_ap + 1) // 2

    @property
    def choices(self) -> list[Choice]:
        return [element.choice for element in self.elements]

    def ap_of(self, places: Sequence[int] | set[int]) -> int:
        return sum(self.elements[place].profile.ap for place in places)


def _numbered(names: Sequence[str]) -> list[str]:
    """Those that occur more than once get a number."""
    return [
        f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


def muster(choices: Sequence[Choice], allowance: Allowance) -> Muster:
    unnamed = _numbered([allowance.types[choice.type].name for choice in choices])
    labels = _numbered([choice.name or label for choice, label in zip(choices, unnamed, strict=True)])
    return Muster(
        faction=allowance.faction,
        budget=allowance.budget,
        cas_a_bound=allowance.rules.cas_a_bound,
        traits=tuple(allowance.traits),
        elements=tuple(
            Element(label=label, choice=choice, profile=allowance.types[choice.type])
            for label, choice in zip(labels, choices, strict=True)
        ),
    )
