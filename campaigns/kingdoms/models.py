import hashlib
import uuid
from functools import cached_property
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.kingdoms.rules._land import DeedKind
from campaigns.kingdoms.rules._provinces import ProvinceKind, Shape
from campaigns.kingdoms.rules.amounts import NOTHING, Points
from campaigns.kingdoms.rules.armies import Choice, Muster, Trait
from campaigns.kingdoms.rules.combat import ROLES, Role
from campaigns.kingdoms.rules.elements import element_types
from campaigns.kingdoms.rules.settings import Rules, read_rules
from campaigns.models import Campaign, Round
from common.models import Authored
from common.text import NAME_LENGTH, REASON_LENGTH

TERRITORY_NAME_LENGTH = 30
# One for each player of the largest map.
COLOURS = (
    *("Blue", "Crimson", "Green", "Amber", "Violet", "Teal", "Rust", "Rose", "Olive", "Slate"),
    *("Sky", "Lime", "Plum", "Brown", "Indigo", "Mint"),
)


class PointsField(models.Field[Points, Points]):
    """Kept as a whole number, since SQLite holds a decimal as binary floating point."""

    def get_internal_type(self) -> str:
        return "BigIntegerField"

    def from_db_value(self, value: int | None, *_: Any) -> Points | None:
        return None if value is None else Points(int(value))

    def get_prep_value(self, value: Points | None) -> int | None:
        return None if value is None else value.parts

    def get_default(self) -> Points:
        return NOTHING


class KingdomsCampaign(Campaign):
    house_rules = models.JSONField(default=dict)
    # Its lists began as the site's own house set, which the pages must say.
    from_starter = models.BooleanField(default=False)

    objects: ClassVar[models.Manager["KingdomsCampaign"]] = models.Manager()

    @cached_property
    def rules(self) -> Rules:
        return read_rules(self.house_rules)

    @property
    def battle_rounds(self) -> models.QuerySet["BattleRound"]:
        return BattleRound.objects.filter(campaign=self)

    @cached_property
    def has_map(self) -> bool:
        """Pages speak of a map and its provinces, or else of the club's own board and its territories."""
        return self.territories.exclude(shape_values={}).exists()

    @property
    def board_word(self) -> str:
        return "map" if self.has_map else "board"

    @property
    def land_word(self) -> str:
        return "province" if self.has_map else "territory"

    @property
    def lands_word(self) -> str:
        return "provinces" if self.has_map else "territories"


class Faction(models.Model):
    """One campaign's list for a faction."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(KingdomsCampaign, on_delete=models.CASCADE, related_name="factions")
    name = models.CharField(max_length=NAME_LENGTH)
    barred = models.JSONField(default=list)
    # The most elements of a type that an army may have.
    most = models.JSONField(default=dict)
    trait_values = models.JSONField(default=list)
    # By type, the names that the builder suggests for an element.
    units = models.JSONField(default=dict)
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def traits(self) -> list[Trait]:
        return [Trait(**values) for values in self.trait_values]

    @property
    def limits(self) -> dict[str, int]:
        """Those that bind. `most` also keeps a barred type's, for when it is allowed again."""
        return {key: most for key, most in self.most.items() if key not in self.barred}

    @property
    def is_empty(self) -> bool:
        return not (self.barred or self.most or self.trait_values or self.note)


class Building(models.Model):
    """One that the club has defined. A kingdom has it while the entry that paid for it stands."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(KingdomsCampaign, on_delete=models.CASCADE, related_name="buildings")
    name = models.CharField(max_length=NAME_LENGTH)
    cost = PointsField()
    income = PointsField()
    budget = PointsField()
    unlocks = models.JSONField(default=list)
    requires = models.ManyToManyField("self", symmetrical=False, related_name="leads_to")
    note = models.CharField(max_length=REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["cost", "name"]

    def __str__(self) -> str:
        return self.name


class Kingdom(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(KingdomsCampaign, on_delete=models.CASCADE, related_name="kingdoms")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="kingdoms")
    name = models.CharField(max_length=NAME_LENGTH)
    faction = models.ForeignKey(Faction, on_delete=models.RESTRICT, related_name="kingdoms")
    stronghold = models.CharField(max_length=NAME_LENGTH, blank=True)
    colour = models.CharField(max_length=10, choices=[(name.lower(), name) for name in COLOURS])
    has_left = models.BooleanField(default=False)
    founded = models.DateTimeField(default=timezone.now)

    # For a player with no account, whose kingdom an organiser owns until it is claimed.
    kept_for = models.CharField(max_length=NAME_LENGTH, blank=True)
    claim_token = models.CharField(max_length=32, blank=True)

    # Its player had deleted their account when the campaign was exported, so its owner does not play it.
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["founded"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("kingdoms:kingdom", args=[self.campaign_id, self.pk])

    @property
    def player(self) -> str:
        return self.kept_for or self.owner.get_username()

    @property
    def has_no_player(self) -> bool:
        return self.retired or not (self.kept_for or self.owner.is_active)

    @property
    def has_no_keeper(self) -> bool:
        """It is kept for a player, by someone who has deleted their account. The organisers answer for it."""
        return not (self.is_gone or self.owner.is_active)

    @property
    def is_gone(self) -> bool:
        """It has left, or its player has deleted their account, so nothing may wait for it."""
        return self.has_left or self.has_no_player


class Territory(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(KingdomsCampaign, on_delete=models.CASCADE, related_name="territories")
    name = models.CharField(max_length=TERRITORY_NAME_LENGTH)
    income = PointsField()
    holder = models.ForeignKey(Kingdom, null=True, on_delete=models.SET_NULL, related_name="territories")
    # Its place on the board, counted from 1.
    place = models.PositiveIntegerField()
    kind = models.CharField(
        max_length=10,
        choices=[(kind.value, kind.name.title()) for kind in ProvinceKind],
        default=ProvinceKind.PROVINCE.value,
    )
    neighbours = models.ManyToManyField("self")
    # Those with the same number go together to a new kingdom.
    homeland = models.PositiveSmallIntegerField(null=True)
    # Empty unless it is drawn on a map.
    shape_values = models.JSONField(default=dict)

    class Meta:
        ordering = ["place"]

    def __str__(self) -> str:
        return self.name

    @property
    def shape(self) -> Shape | None:
        return Shape.model_validate(self.shape_values) if self.shape_values else None

    @property
    def is_capital(self) -> bool:
        return self.kind == ProvinceKind.CAPITAL

    @property
    def worth(self) -> int:
        """What it counts for in a ranking by land."""
        return ProvinceKind(self.kind).worth


class BattleRound(Round):
    size = PointsField()
    income_paid = models.BooleanField(default=False)


class Outcome(models.TextChoices):
    ATTACKER = "attacker"
    DEFENDER = "defender"
    DRAW = "draw"


class Ending(models.TextChoices):
    GENERAL_LOST = "general_lost", "The loser's general was lost"
    HALF_LOST = "half_lost", "The loser lost half its AP"
    STRONGHOLD_CAPTURED = "stronghold_captured", "The stronghold was captured"
    CONCEDED = "conceded", "The loser conceded"
    TIME = "time", "Time ran out"
    OTHER = "other", "By the scenario, or by agreement"


class ChangeKind(models.TextChoices):
    STAKE_CHANGED = "stake_changed"
    STAKE_LAPSED = "stake_lapsed"
    STAKE_RESTORED = "stake_restored"
    CORRECTED = "corrected"
    WITHDRAWN = "withdrawn"
    REINSTATED = "reinstated"
    DISCARDED = "discarded"
    SECOND_ACCOUNT = "second_account"
    BUILDING_UNDONE = "building_undone"


class BattleQuerySet(models.QuerySet["Battle"]):
    def not_begun(self) -> "BattleQuerySet":
        """One whose report was withdrawn counts as begun, so that it is there to be reinstated."""
        return self.filter(outcome="", withdrawn_outcome="").exclude(taps__taken_back=False)

    def never_begun(self) -> "BattleQuerySet":
        """Those that a player can call off. Taking back every step does not make one so."""
        return self.not_begun().filter(taps=None)


class Battle(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(KingdomsCampaign, on_delete=models.CASCADE, related_name="battles")
    round = models.ForeignKey(BattleRound, null=True, on_delete=models.SET_NULL, related_name="battles")
    table_number = models.PositiveIntegerField(null=True)  # in its round
    size = PointsField()
    territory = models.ForeignKey(Territory, null=True, on_delete=models.RESTRICT, related_name="battles")
    # The territory that was at stake until it went to a third kingdom. Cleared once both sides agree again.
    lapsed_stake = models.ForeignKey(Territory, null=True, on_delete=models.SET_NULL, related_name="+")
    # Each side fights for a province of its own, and `territory` is the one that the winner took.
    is_conquest = models.BooleanField(default=False)
    # One of its players arranged it, so either can call it off.
    is_challenge = models.BooleanField(default=False)
    # What the loser pays the winner.
    wager = PointsField()
    one_phone = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    # The report. The outcome is empty until there is one.
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    # The outcome of a withdrawn report, until it is reinstated or discarded, or another is made.
    withdrawn_outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    spoils = PointsField()
    played_on = models.DateField(null=True)
    story = models.TextField(blank=True)
    reported_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    reported_at = models.DateTimeField(null=True)
    # Each has who made it (`by`), when (`on`), its `text`, and a `ChangeKind` with its `facts`.
    changes = models.JSONField(default=list)

    objects = BattleQuerySet.as_manager()

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return " v ".join(force.kingdom.name for force in self.sides.values())

    def get_absolute_url(self) -> str:
        return reverse("kingdoms:battle", args=[self.campaign_id, self.pk])

    @property
    def sides(self) -> dict[Role, "Force"]:
        forces = {force.role: force for force in self.forces.all()}
        return {role: forces[role] for role in ROLES}

    @property
    def has_a_report(self) -> bool:
        """Standing or withdrawn."""
        return bool(self.outcome or self.withdrawn_outcome)

    @property
    def winner(self) -> "Force | None":
        return next((force for force in self.forces.all() if force.role == self.outcome), None)

    @property
    def loser(self) -> "Force | None":
        return self.winner and next(force for force in self.forces.all() if force.role != self.outcome)

    @property
    def stake(self) -> str:
        """As the API and the battle's notes word it. Pages use `stake_shown`."""
        return self._stake("province")

    @property
    def stake_shown(self) -> str:
        return self._stake(self.campaign.land_word)

    def _stake(self, land_word: str) -> str:
        land = f"a {land_word}" if self.is_conquest and not self.outcome else self.territory
        return " and ".join(str(part) for part in (land, self.wager) if part)

    @property
    def terms_seen(self) -> str:
        """Sent back with a form, so that nobody acts on terms or armies that have changed since."""
        attacker, defender = (force.kingdom_id for force in self.sides.values())
        armies = " ".join(force.army_seen for force in self.sides.values())
        return f"{attacker} {defender} {self.size.parts} {self.territory_id} {self.wager.parts} {armies}"

    def has_terms_of(self, terms_seen: str) -> bool:
        """Whether the sides, size and stake are the same, whatever the armies."""
        return terms_seen.split()[:5] == self.terms_seen.split()[:5]

    def mustered_since(self, terms_seen: str) -> list["Force"]:
        seen = dict(zip(ROLES, terms_seen.split()[5:], strict=False))
        return [force for role, force in self.sides.items() if seen.get(role) != force.army_seen]

    def has_sides_of(self, terms_seen: str) -> bool:
        return terms_seen.split()[:2] == self.terms_seen.split()[:2]

    @property
    def gone(self) -> list[Kingdom]:
        return [force.kingdom for force in self.sides.values() if force.kingdom.is_gone]

    @property
    def yet_to_agree(self) -> list["Force"]:
        return [force for force in self.sides.values() if not (force.agreed or force.kingdom.is_gone)]

    @property
    def standing_taps(self) -> "models.QuerySet[Tap]":
        return self.taps.filter(taken_back=False)

    @property
    def has_had_a_step(self) -> bool:
        """Even one that was taken back."""
        return self.taps.exists()

    @property
    def is_mustered(self) -> bool:
        return all(force.army_values for force in self.forces.all())


class Force(models.Model):
    """One side of a battle."""

    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="forces")
    role: "models.CharField[Role, Role]" = models.CharField(
        max_length=10, choices=[(role, role.title()) for role in ROLES]
    )
    kingdom = models.ForeignKey(Kingdom, on_delete=models.CASCADE, related_name="forces")
    # Whether its player has accepted the battle and its stake, or an organiser has for them.
    agreed = models.BooleanField(default=False)
    # Whether the terms have changed since they were first put to it. It matters only until it agrees.
    asked_again = models.BooleanField(default=False)
    # In a conquest, the province that it has chosen to take if it wins.
    aim = models.ForeignKey(Territory, null=True, on_delete=models.SET_NULL, related_name="+")
    army_values = models.JSONField(default=dict)
    mustered_at = models.DateTimeField(null=True)
    mustered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    # Places in the army.
    lost = models.JSONField(default=list)
    ap_lost = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["role"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "role"], name="one_force_for_a_role"),
            models.UniqueConstraint(fields=["battle", "kingdom"], name="a_kingdom_cannot_fight_itself"),
        ]

    @property
    def attacks(self) -> bool:
        return self.role == "attacker"

    @property
    def army(self) -> Muster | None:
        return Muster.model_validate(self.army_values) if self.army_values else None

    @property
    def army_seen(self) -> str:
        """Changes when a place in the army comes to mean another element."""
        choices = self.army.choices if self.army else []
        return hashlib.sha256(repr(choices).encode(errors="replace")).hexdigest()[:12]


class Tap(models.Model):
    """One step of a battle at the table. `action` may hold a sealed bid; `summary` never does."""

    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="taps")
    position = models.PositiveIntegerField()
    action = models.JSONField()
    summary = models.TextField()
    # The username of whoever tapped for a side that is not theirs. The summary then ends with `tapped_by`.
    phone_of = models.CharField(max_length=150, blank=True)
    taken_back = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["battle", "position"], name="one_tap_for_a_position")]


class Cause(models.TextChoices):
    FOUNDING = "founding"
    INCOME = "income"
    BUILDING = "building"
    PAYMENT = "payment"
    ADJUSTMENT = "adjustment"
    BATTLE = "battle"
    TERRITORY = "territory"
    UNDO = "undo"


class EntryKind(models.TextChoices):
    """What an entry says, where its `Cause` is why. No entry's facts or wording hold a username."""

    FOUNDED = "founded"
    INCOME = "income"
    INCOME_MOVED = "income_moved"
    BUILT = "built"
    PAID = "paid"
    ADJUSTED = "adjusted"
    SPOILS = "spoils"
    WAGER_WON = "wager_won"
    WAGER_LOST = "wager_lost"
    LAND_GAINED = "land_gained"
    LAND_LOST = "land_lost"
    TAKEN_BACK = "taken_back"


class EntryQuerySet(models.QuerySet["Entry"]):
    def standing(self) -> "EntryQuerySet":
        return self.filter(undoes=None, undone_by=None)


class Entry(Authored):
    """A line of a kingdom's append-only journal. The treasury is the sum of the amounts."""

    kingdom = models.ForeignKey(Kingdom, on_delete=models.CASCADE, related_name="entries")
    cause = models.CharField(max_length=12, choices=Cause)
    # Empty in an entry from before there were kinds. Code reads these two, and never the summary.
    kind = models.CharField(max_length=20, choices=EntryKind, blank=True)
    facts = models.JSONField(default=dict)
    summary = models.TextField()
    amount = PointsField()
    # 1 for a territory gained, and -1 for one lost.
    land = models.SmallIntegerField(default=0)
    # The round that the chart counts it in, or 0 before the first.
    round_number = models.PositiveIntegerField()
    building = models.ForeignKey(Building, null=True, on_delete=models.SET_NULL, related_name="entries")
    territory = models.ForeignKey(Territory, null=True, on_delete=models.SET_NULL, related_name="entries")
    battle = models.ForeignKey(Battle, null=True, on_delete=models.SET_NULL, related_name="entries")
    undoes = models.OneToOneField("self", null=True, on_delete=models.CASCADE, related_name="undone_by")
    created = models.DateTimeField(default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["id"]


class Deed(models.Model):
    """One step in the history of the board. In the order of their ids, they decide who holds what."""

    campaign = models.ForeignKey(KingdomsCampaign, on_delete=models.CASCADE, related_name="deeds")
    kind = models.CharField(max_length=12, choices=[(kind.value, kind.name.title()) for kind in DeedKind])
    territory = models.ForeignKey(Territory, null=True, on_delete=models.SET_NULL, related_name="deeds")
    kingdom = models.ForeignKey(Kingdom, null=True, on_delete=models.CASCADE, related_name="deeds")
    battle = models.OneToOneField(Battle, null=True, on_delete=models.CASCADE, related_name="+")
    # In a conquest, what each side stood to take when it was reported. A correction goes by these.
    attackers_prize = models.ForeignKey(Territory, null=True, on_delete=models.SET_NULL, related_name="+")
    defenders_prize = models.ForeignKey(Territory, null=True, on_delete=models.SET_NULL, related_name="+")
    # A withdrawn report whose battle has been reported afresh has these two, and no `battle` or `kingdom`.
    replaced_in = models.ForeignKey(
        Battle, null=True, on_delete=models.CASCADE, related_name="replaced_deeds"
    )
    report_values = models.JSONField(default=dict)
    # What the territory paid, for a deed of income, or the spoils of a report that was replaced.
    amount = PointsField()
    round_number = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]

    def prize_of(self, outcome: str) -> Territory | None:
        return {"attacker": self.attackers_prize, "defender": self.defenders_prize}.get(outcome)

    def set_prize(self, role: Role, territory: Territory | None) -> None:
        setattr(self, f"{role}s_prize", territory)


class Army(models.Model):
    """A saved list. With a kingdom it is judged by that kingdom's list, and otherwise by `barred`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="armies")
    kingdom = models.ForeignKey(Kingdom, null=True, on_delete=models.SET_NULL, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    budget = PointsField()
    barred = models.JSONField(default=list)
    element_values = models.JSONField(default=list)
    archived = models.BooleanField(default=False)
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-changed"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("armies:edit", args=[self.pk])

    @property
    def choices(self) -> list[Choice]:
        return [Choice(**values) for values in self.element_values]

    @property
    def total_ap(self) -> int:
        return sum(element_types()[choice.type].ap for choice in self.choices)
