"""A Kingdoms campaign's past, for the gazette and the yearbook."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from functools import cached_property
from uuid import UUID

from django.utils import timezone

from campaigns.kingdoms._atlas import Atlas
from campaigns.kingdoms._fortunes import fortunes_in, reported_battles
from campaigns.kingdoms._map_picture import MapPicture
from campaigns.kingdoms.models import Battle, KingdomsCampaign, Outcome
from campaigns.kingdoms.realm import Estate, Realm
from campaigns.kingdoms.rules.armies import Muster
from campaigns.kingdoms.standings import Standing
from campaigns.rules._annals import Annals, Illustration, Listing, Moment, PastRank, Profile, Vocabulary
from campaigns.rules._fortunes import Fortune
from campaigns.rules.scoring import ranks
from campaigns.season._gazette import in_a_sentence
from common.text import listed

_MOST_IN_A_CAPTION = 16


class KingdomAnnals(Annals):
    words = Vocabulary(
        motto="Dispatches from every front",
        side="kingdom",
        game="battle",
        chief="general",
        fallen="The butcher’s bill",
        finds="Spoils of war",
        roll_of_honour="The generals and named companies that were cut down.",
        fell="Lost",
        found="Won",
        loss=("element lost", "elements lost"),
        deaths_are_final=False,
        score_phrases={"Score": "a score of {}", "Land": "land worth {}"},
    )

    def __init__(self, campaign: KingdomsCampaign) -> None:
        self._campaign, self._realm = campaign, Realm(campaign)

    @property
    def score_heading(self) -> str:
        return "Land" if self._campaign.rules.rank_by_land else "Score"

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas(self._realm)

    @cached_property
    def _battles(self) -> list[Battle]:
        return reported_battles(self._campaign)

    def names(self) -> dict[UUID, str]:
        return {key: estate.kingdom.name for key, estate in self._realm.estates.items()}

    def fortunes(self, members: Collection[UUID] | None = None) -> list[Fortune]:
        battles = self._battles if members is None else reported_battles(self._campaign, members)
        found = fortunes_in(self._campaign, battles)
        return [fortune for fortune in found if members is None or fortune.member in members]

    def table_at(self, moment: Moment) -> list[PastRank]:
        rows = {estate.kingdom.pk: Standing(estate) for estate in self._realm.playing}
        if self._campaign.rules.rank_by_land:
            land = self._atlas.land_at(moment)
            for key, standing in rows.items():
                standing.past_land = land[key]
        for battle in self._battles:
            if not moment.has_seen(battle.pk, battle.played_on or date.max):
                continue
            forces = list(battle.sides.values())
            for force, enemy in zip(forces, reversed(forces), strict=True):
                if row := rows.get(force.kingdom_id):
                    row.wins += battle.outcome == force.role
                    row.draws += battle.outcome == Outcome.DRAW
                    row.losses += battle.outcome == enemy.role
                    row.ap_destroyed += enemy.ap_lost
        present = [
            row
            for row in rows.values()
            if row.battles or timezone.localdate(row.kingdom.founded) < moment.until
        ]
        table = [
            PastRank(row.kingdom.pk, rank, row.headline, row.battles)
            for rank, row in zip(ranks([row.merit for row in present]), present, strict=True)
        ]
        return sorted(table, key=lambda placed: placed.rank)

    def illustration(self, moment: Moment) -> Illustration | None:
        """A column is too narrow for names, so the caption is the key."""
        if self._atlas.survey is None:
            return None
        plate, frame = self._atlas.at(moment), self._atlas.survey.frame
        holders = [holding.arms for holding in plate.holdings if holding.arms and holding.drawn]
        key = "; ".join(
            f"{arms.letters}:\u00a0{in_a_sentence(arms.name)}" for arms in holders[:_MOST_IN_A_CAPTION]
        )
        changed = [land.name for land in plate.changed if land.is_drawn]
        named = f": {listed(changed)}" if len(changed) <= _MOST_IN_A_CAPTION else ""
        sentences = [
            f"The map after round {moment.round_number}." if moment.round_number else "The map.",
            f"{key}." if key else "",
            f"A flag marks what changed hands{named}." if changed else "",
        ]
        svg = MapPicture(plate, has_names=False).as_file()
        return Illustration(svg, " ".join(filter(None, sentences)), frame.width, frame.height)

    def profiles(self) -> dict[UUID, Profile]:
        in_order = sorted(self._battles, key=lambda battle: battle.played_on or date.min)
        last = {
            force.kingdom_id: force
            for battle in in_order
            for force in battle.forces.all()
            if force.army_values
        }
        return {
            key: Profile(
                emblem="crown",
                roster=Listing("Its last army", _elements(last[key].army if key in last else None)),
                belongings=_holdings(estate),
            )
            for key, estate in self._realm.estates.items()
        }


def _elements(army: Muster | None) -> list[tuple[str, str]]:
    elements = sorted(army.elements if army else (), key=lambda element: not element.choice.general)
    alike = Counter((each.choice.name, each.profile.name, *each.marks) for each in elements)
    return [
        ((name or what) + f" ×{count}" * (count > 1), ", ".join([what] * bool(name) + marks))
        for (name, what, *marks), count in alike.items()
    ]


def _holdings(estate: Estate) -> list[tuple[str, str]]:
    holdings = {
        "Stronghold": estate.kingdom.stronghold,
        "Lands": ", ".join(territory.name for territory in estate.territories),
        "Buildings": ", ".join(building.name for building in estate.buildings),
    }
    return [(heading, names) for heading, names in holdings.items() if names]
