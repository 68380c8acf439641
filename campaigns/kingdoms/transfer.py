"""A Kingdoms campaign in a file."""

from collections import defaultdict
from datetime import date
from typing import Annotated, Any

from django.apps import apps
from pydantic import AfterValidator, Field

from campaigns.kingdoms import models
from campaigns.kingdoms._first_release import phone_in, trace_deeds
from campaigns.kingdoms.realm import with_forces
from campaigns.kingdoms.rules._provinces import ProvinceKind, Shape
from campaigns.kingdoms.rules.armies import ELEMENT_NAME_LENGTH, MAX_ELEMENTS, Muster, Trait
from campaigns.kingdoms.rules.elements import element_types, type_id
from campaigns.kingdoms.rules.settings import Amount, Rules, SignedAmount
from campaigns.kingdoms.rules.taps import Action
from campaigns.kingdoms.services._replaying import has_a_sealed_bid
from campaigns.kingdoms.services._withdrawn import ReplacedReport
from campaigns.kingdoms.services.journal import audit
from campaigns.kingdoms.services.setup import MAX_UNITS_OF_A_TYPE
from campaigns.kingdoms.services.table import table_as_seen
from campaigns.kingdoms.standings import FINAL_FIGURES, FINAL_LABELS
from campaigns.models import Kind
from campaigns.season.final import restore_final, write_final
from campaigns.services.membership import keeping_for
from campaigns.transfer import _club
from common.api import Body
from common.text import NAME_LENGTH
from common.transfer.columns import EmptyObject, Json, Links, Ref, Refs, Typed, choice_of, line_of
from common.transfer.documents import Node
from common.transfer.tables import Table
from common.users import User
from warbands.rules.lines import Fact

TypeId = Annotated[str, AfterValidator(type_id)]
_UnitName: Any = line_of(ELEMENT_NAME_LENGTH, required=True)
_TYPES = Json(Annotated[list[TypeId], Field(max_length=len(element_types()))])


class _Points(Typed):
    def write(self, value: Any, links: Links) -> Any:
        return value.typed


class _Change(Body):
    by: str
    on: date
    text: str
    kind: str = ""
    facts: dict[str, str] = {}


def _known_types(army: Muster) -> Muster:
    types = element_types()
    if not 0 < len(army.elements) <= MAX_ELEMENTS or any(
        element.choice.type not in types
        or element.profile.id not in types
        or not 0 < element.profile.ap < 100
        for element in army.elements
    ):
        raise ValueError(f"it should have 1 to {MAX_ELEMENTS} elements of HoTT's types")
    return army


_POINTS = _Points(Amount)
_ROUND_NUMBER = Typed(Annotated[int, Field(ge=0, le=10_000)])

CAMPAIGN = Table(
    models.KingdomsCampaign,
    "name created ended_on rules_text from_starter",
    house_rules=Json(Rules, sparse=True),
)
_TERRITORIES = Table(
    models.Territory,
    "name place homeland",
    kind="territory",
    income=_POINTS,
    holder=Ref("kingdom"),
    stored_as={"shape": "shape_values", "province_kind": "kind"},
    shape=Json(Shape | EmptyObject),
    province_kind=Typed(choice_of(*map(str, ProvinceKind))),
)
# The links between the rows of a table, and what those rows are called.
_LINKS = {"buildings": ("requires", "building"), "territories": ("neighbours", "territory")}
# In an order in which each can be saved: its name in the file, and the way from its rows to their campaign.
TABLES: dict[str, tuple[Table[Any], str]] = {
    "factions": (
        Table(
            models.Faction,
            "name note",
            kind="faction",
            barred=_TYPES,
            most=Json(dict[TypeId, Annotated[int, Field(ge=0, le=MAX_ELEMENTS)]]),
            stored_as={"traits": "trait_values"},
            units=Json(dict[TypeId, Annotated[list[_UnitName], Field(max_length=MAX_UNITS_OF_A_TYPE)]]),
            traits=Json(Annotated[list[Trait], Field(max_length=50)]),
        ),
        "campaign",
    ),
    "buildings": (
        Table(
            models.Building,
            "name note",
            kind="building",
            cost=_POINTS,
            income=_POINTS,
            budget=_POINTS,
            unlocks=_TYPES,
        ),
        "campaign",
    ),
    "kingdoms": (
        Table(
            models.Kingdom,
            "name stronghold colour has_left founded kept_for retired",
            kind="kingdom",
            faction=Ref("faction"),
        ),
        "campaign",
    ),
    "territories": (
        _TERRITORIES,
        "campaign",
    ),
    "rounds": (
        Table(
            models.BattleRound,
            "number starts_on ends_on scenario place briefing income_paid",
            kind="round",
            starts_at=_club.CLOCK_TIME,
            size=_POINTS,
        ),
        "campaign",
    ),
    "battles": (
        Table(
            models.Battle,
            "table_number one_phone created outcome withdrawn_outcome ending played_on story reported_at "
            "is_conquest is_challenge",
            kind="battle",
            round=Ref("round"),
            territory=Ref("territory"),
            lapsed_stake=Ref("territory"),
            size=_POINTS,
            wager=_POINTS,
            spoils=_POINTS,
            changes=Json(list[_Change]),
        ),
        "campaign",
    ),
    "forces": (
        Table(
            models.Force,
            "role agreed asked_again mustered_at ap_lost",
            limit=20_000,
            battle=Ref("battle"),
            kingdom=Ref("kingdom"),
            aim=Ref("territory"),
            stored_as={"army": "army_values"},
            army=Json(Annotated[Muster, AfterValidator(_known_types)] | EmptyObject),
            lost=Json(list[Annotated[int, Field(ge=0)]]),
        ),
        "battle__campaign",
    ),
    "taps": (
        Table(
            models.Tap,
            "position summary phone_of taken_back",
            limit=300_000,
            battle=Ref("battle"),
            action=Json(Action),
        ),
        "battle__campaign",
    ),
    "journal": (
        Table(
            models.Entry,
            "cause kind summary land by_name created",
            facts=Json(dict[str, Fact]),
            kind="entry",
            limit=100_000,
            round_number=_ROUND_NUMBER,
            amount=_Points(SignedAmount),
            kingdom=Ref("kingdom"),
            building=Ref("building"),
            territory=Ref("territory"),
            battle=Ref("battle"),
            undoes=Ref("entry"),
        ),
        "kingdom__campaign",
    ),
    "deeds": (
        Table(
            models.Deed,
            "kind",
            limit=200_000,
            round_number=_ROUND_NUMBER,
            amount=_POINTS,
            territory=Ref("territory"),
            kingdom=Ref("kingdom"),
            battle=Ref("battle"),
            attackers_prize=Ref("territory"),
            defenders_prize=Ref("territory"),
            replaced_in=Ref("battle"),
            stored_as={"report": "report_values"},
            report=Json(ReplacedReport | EmptyObject),
        ),
        "campaign",
    ),
}


def write_campaign(campaign: models.KingdomsCampaign) -> dict[str, Any]:
    links = Links()
    rows = {name: table.model.objects.filter(**{way: campaign.pk}) for name, (table, way) in TABLES.items()}
    rows["kingdoms"] = rows["kingdoms"].select_related("owner")
    rows["journal"] = rows["journal"].select_related("by")
    rows["taps"] = _without_sealed_bids(list(rows["taps"]), campaign)
    for name, (link, _) in _LINKS.items():
        rows[name] = rows[name].prefetch_related(link)
    parts = {name: table.write(rows[name], links) for name, (table, _) in TABLES.items()}
    for name, (link, _) in _LINKS.items():
        for written, row in zip(parts[name], rows[name], strict=True):
            written[link] = [str(other.pk) for other in getattr(row, link).all()]
    for written, kingdom in zip(parts["kingdoms"], rows["kingdoms"], strict=True):
        written["kept_for"] = kingdom.player[:NAME_LENGTH]
        written["retired"] = kingdom.has_no_player
    for written, entry in zip(parts["journal"], rows["journal"], strict=True):
        written["by_name"] = entry.author
    parts |= _club.write_club(campaign, links)
    return {"campaign": CAMPAIGN.write_row(campaign, links), **parts, "final_table": write_final(campaign)}


def _without_sealed_bids(taps: list[models.Tap], campaign: models.KingdomsCampaign) -> list[models.Tap]:
    """An organiser may be a player too, so a sealed bid is marked as taken back, to be made again."""
    standing = defaultdict(list)
    for tap in (tap for tap in taps if not tap.taken_back):
        standing[tap.battle_id].append(tap)
    bidding = [key for key, theirs in standing.items() if theirs[-1].action["do"] == "bid"]
    for battle in with_forces(campaign.battles.filter(pk__in=bidding)):
        if has_a_sealed_bid(battle, standing[battle.pk]):
            standing[battle.pk][-1].taken_back = True
    for tap in taps:
        if tap.taken_back and tap.action["do"] == "bid":
            tap.action["plus"] = 0
    return taps


def restore_campaign(document: Node, by: User) -> models.KingdomsCampaign:
    document.only("format", "version", "kind", "campaign", "final_table", *TABLES, *_club.PARTS)
    campaign = CAMPAIGN.read_row(document["campaign"], links := Links(), kind=Kind.KINGDOMS)
    campaign.save()
    restored = {}
    has_deeds = "deeds" in document.fields
    for name, (table, way) in TABLES.items():
        if name == "deeds" and not has_deeds:
            continue
        fixed: dict[str, Any] = {"campaign": campaign} if way == "campaign" else {}
        if table.has_random_ids:
            table.declare(document[name], links)
        restored[name] = table.restore(
            document[name],
            links,
            also=_LINKS.get(name, ())[:1],
            **fixed | ({"owner": by} if name == "kingdoms" else {}),
        )
    for name, (link, kind) in _LINKS.items():
        for row, node in zip(restored[name], document[name].each(len(restored[name])), strict=True):
            # Added and not set, so that a border that only one side lists works both ways.
            getattr(row, link).add(*set(Refs(kind).read(node.get(link, []), links)) - {row.pk})
    for kingdom in restored["kingdoms"]:
        if not kingdom.retired:
            kingdom.kept_for, kingdom.claim_token = keeping_for(kingdom.kept_for, by)
            kingdom.save()
    for tap in restored["taps"]:
        if not tap.phone_of and (name := phone_in(tap.summary)):
            tap.phone_of = name
            tap.save(update_fields=["phone_of"])
    _check(campaign, document)
    _recount_losses(campaign)
    if not has_deeds:
        trace_deeds(apps, campaign.pk)
    if faults := audit(campaign):
        document["territories"].refuse(faults[0])
    restore_final(
        campaign, document.get("final_table"), links, by=by, figures=FINAL_FIGURES, labels=FINAL_LABELS
    )
    _club.restore_club(campaign, document, links, by)
    return campaign


def _recount_losses(campaign: models.KingdomsCampaign) -> None:
    """In a file that was edited by hand, the lost elements count, and not the sum beside them."""
    for force in models.Force.objects.filter(battle__campaign=campaign):
        if force.ap_lost != (lost := army.ap_of(force.lost) if (army := force.army) else 0):
            force.ap_lost = lost
            force.save(update_fields=["ap_lost"])


def _check(campaign: models.KingdomsCampaign, document: Node) -> None:
    """What the rest of the site takes for granted, and no constraint says."""
    for battle in with_forces(campaign.battles.all()):
        if len(battle.forces.all()) != 2:
            document["forces"].refuse("each battle needs an attacker and a defender")
        if not all(deed.report_values and battle.has_a_report for deed in battle.replaced_deeds.all()):
            document["deeds"].refuse(f"a replaced report of {battle} needs its details, and one in its place")
        if battle.has_a_report and not (battle.reported_at and battle.played_on and battle.ending):
            document["battles"].refuse(f"the report of {battle} needs its ending and dates")
        for force in battle.forces.all():
            if force.lost and max(force.lost) >= (len(force.army.elements) if force.army else 0):
                document["forces"].refuse(f"{force.kingdom} has lost an element that it does not have")
        if battle.standing_taps.exists():
            with document["taps"].blamed():
                table_as_seen(battle)
    if (
        models.Entry.objects.standing()
        .filter(kingdom__campaign=campaign, cause=models.Cause.BUILDING, building=None)
        .exists()
    ):
        document["journal"].refuse("an entry for a building should name it")
