"""The demo's crests, banners, and accounts of games with their photos."""

from itertools import cycle
from random import Random

from campaigns.kinds import Member
from campaigns.models import Campaign
from campaigns.rules._summaries import GameSummary, Stage
from campaigns.rules.results import Outcome
from campaigns.services import _accounts as accounts
from campaigns.services import _portraits as portraits
from common.users import User
from frostledger.demo import _scenes as scenes
from warbands.services.photos import set_small_photo
from warbands.state import State

_CLOAKS = ("#2f6f5e", "#b5432b", "#3556a8", "#7a3f96", "#b0852a", "#a02c52", "#3c7f9c")
_STORIES = (
    "Nobody remembers who first called them **{name}**, and those who asked did not ask twice.\n\n"
    "They came for one season, and have yet to unpack.",
    "**{name}** keep three rules:\n\n- Never be first through a door.\n- Never be last.\n- Count twice.",
    "Driven out of the south over *a misunderstanding about a bell tower*, **{name}** mean to go home rich.",
)
_WON = (
    "We took the high ground early and **never gave it back**. {rival} came on bravely, one at a time.",
    "A plan that worked, for once. {rival} went left, we went right, and the dice stayed on the table.",
)
_NOT_WON = (
    "It began well. Then came the third turn, of which we do not speak. *Next time*, {rival}.",
    "Let the record show that we were **robbed**. {rival} know what they did.",
)
_CAPTIONS = (
    "The lines meet",
    "Just before it all went wrong",
    "Both sides go for the chest",
    "The last turn",
)


def add_stories(organiser: User, random: Random) -> None:
    """Add them to each campaign that the demo's organiser runs, once its games have been played."""
    campaigns = Campaign.objects.filter(organisers=organiser).order_by("name")
    for campaign, field in zip(campaigns, cycle(("#7a1f2b", "#1f5a4a", "#1f3f7a"))):
        frozen = not campaign.is_kingdoms
        crest = scenes.crest(field, frozen=frozen)
        portraits.set_crest(campaign=campaign, picture=crest, by=organiser)
        members = [each for each in campaign.its_kind.members(campaign=campaign.pk) if not each.has_left]
        cloaks = {member.id: cloak for member, cloak in zip(members, cycle(_CLOAKS))}
        for member, story in zip(members, cycle(_STORIES)):
            _portray(member, story, cloaks[member.id], random)
        decided = [game for game in campaign.its_kind.games(campaign) if game.stage == Stage.DECIDED]
        for game in decided[-4:]:
            for member in (each for each in members if each.id in game.members):
                theirs = next((cloaks.get(other) for other in game.members if other != member.id), None)
                _write_up(game, member, (cloaks[member.id], theirs or "#555555"), random)


def _portray(member: Member, story: str, cloak: str, random: Random) -> None:
    banner = scenes.group_photo(random, cloak, frozen=not member.campaign.is_kingdoms)
    portraits.set_banner(member=member, picture=banner, by=member.owner)
    portraits.write_story(member=member, text=story.format(name=member.name), by=member.owner)
    warband = portraits.playing_warband(member)
    if warband and (wizard := State(warband).wizard):
        photo = scenes.miniature(random, cloak)
        set_small_photo(
            warband=warband, figure=wizard.pk, jpeg=photo.jpeg, large=photo.large, by=member.owner
        )


def _write_up(game: GameSummary, member: Member, cloaks: tuple[str, str], random: Random) -> None:
    has_won = any(side.member == member.id and side.outcome == Outcome.WIN for side in game.sides)
    rival = next((side.name for side in game.sides if side.member != member.id), "The creatures")
    text = random.choice(_WON if has_won else _NOT_WON).format(rival=rival)
    accounts.write_account(member=member, game=game.id, text=text, by=member.owner)
    for caption in random.sample(_CAPTIONS, random.choice((1, 3)) if has_won else random.randint(0, 1)):
        photo = scenes.skirmish(random, *cloaks, frozen=not member.campaign.is_kingdoms)
        accounts.add_photo(
            member=member, game=game.id, picture=photo, caption=caption, is_public=has_won, by=member.owner
        )
