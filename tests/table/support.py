"""Phones at a table, and random logs of taps."""

from itertools import count

from django.urls import reverse

from tests.support import signed_in
from warbands.rules.taps import Tap
from warbands.services.games import record_game
from warbands.services.play import current_play

_ids = count(10**8)
STATS = {"move": 6, "fight": 2, "shoot": 0, "armour": 10, "will": 0, "health": 8}


def tap(text="A tap", **changes):
    number = next(_ids)
    return {"id": str(number), "clock": number - 10**8 + 1, "text": text, **changes}


def blow(striker, target, damage, **more):
    return tap(add={f"health/{target}": -damage}, hits={target: striker}, **more)


def arrival(key, kind):
    return tap(set={f"summoned/{key}": {"name": kind, "kind": kind, "stats": STATS}})


class Phone:
    """Of a warband that has a game in progress."""

    def __init__(self, band):
        self.band, self.web, self.play = band, signed_in(band.by), current_play(band.warband)
        self.match, self.place = self.play.seat.match, self.play.seat.place
        self.log = reverse("table:log", args=[self.match.pk])

    def key(self, who):
        return f"{self.place}-{self.band.state.figure(self.band.card(who).id).number}"

    def post(self, *taps, have=0):
        body = {"play": str(self.play.pk), "have": have, "taps": taps}
        return self.web.post(self.log, body, "application/json")

    def send(self, *taps):
        response = self.post(*taps)
        assert response.status_code == 200, response.content

    def poll(self, **held):
        return self.web.get(self.log, {"play": self.play.pk, **held}).json()

    def tally(self, **counts):
        self.send(tap(add={f"side/{self.place}/tally/{key}": count for key, count in counts.items()}))


def post_game(band, **query):
    """The report as its page opens."""
    return signed_in(band.by).get(band.url("post_game"), query).context["form"].game()


def tallies(game):
    return {key: count for key, count in game.tallies.items() if count}


def confirm_post_game(band):
    return band.do(record_game, game=post_game(band))


def random_sides():
    roles = ["wizard", "apprentice", "captain", "soldier", "soldier"]
    bounties = {
        "Boar": {"claim": "boarskilled", "has_own_xp": False},
        "Lich": {"claim": "lich", "has_own_xp": True},
    }
    return [
        {
            "figures": [
                {"key": f"{place}-{n}", "role": role, "stats": STATS} for n, role in enumerate(roles, 1)
            ],
            "bounties": bounties,
        }
        for place in range(2)
    ] + [{"figures": [], "bounties": {}}]


def random_taps(random, how_many=60):
    """From phones that have not seen each other's, so that clocks tie and taps contradict."""
    figures = [figure["key"] for side in random_sides() for figure in side["figures"]]
    figures += ["w-s1", "w-s2", "0-s3"]
    pick, taps = random.choice, []
    makers = [
        *[lambda: blow(pick(figures), pick(figures), random.randint(1, 9))] * 4,
        lambda: tap(add={f"health/{pick(figures)}": random.randint(-3, 6)}),
        lambda: tap(set={f"down/{(key := pick(figures))}": random.randint(0, 1)}, hits={key: pick(figures)}),
        lambda: tap(hits={pick(figures): pick(figures)}),
        lambda: tap(set={f"left/{pick(figures)}": random.randint(0, 2)}),
        lambda: arrival(pick(figures[-3:]), pick(["Boar", "Lich", "Wolf", ""])),
        lambda: tap(
            add={f"slew/{pick(figures)}/{pick(['wizard', 'soldier', 'creature'])}": pick([1, 1, -1])}
        ),
        lambda: tap(add={f"side/{random.randrange(3)}/tally/treasure_recovered": pick([1, 2, -1])}),
        lambda: tap(add={"treasure/extra": pick([1, -1])}),
        lambda: tap(
            set={f"side/{random.randrange(3)}/claimed": random.randrange(3), "turn": random.randrange(9)}
        ),
        lambda: tap(undoes=pick(taps).id) if taps else tap(),
    ]
    for made in range(how_many):
        placed = {"id": f"{random.getrandbits(64):016x}", "clock": made // 3 + random.randint(1, 3)}
        taps.append(Tap.model_validate(pick(makers)() | placed))
    return taps
