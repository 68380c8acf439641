"""Accounts and photos in a random campaign of either kind."""

from contextlib import suppress

from campaigns.models import Campaign
from campaigns.season._accounts import Stories, light_pictures
from campaigns.season._gazette import Chronicle
from campaigns.services import _accounts as accounts
from common.refusals import Refusal
from tests.stories.support import photo


def story_move(campaign, random, organiser):
    """Write, illustrate, take down or move an account at random, and check what that promises.

    It changes nothing but accounts and photos, and does nothing if there is no side to write for.
    """
    campaign = Campaign.objects.get(pk=campaign.pk)
    stories = Stories(campaign, organiser)
    places = [(game.id, member) for game in stories.games.values() for member in game.members]
    places += campaign.accounts.values_list("game", "member")  # whose games may have gone
    sides = [(game, stories.members[member]) for game, member in places]
    sides = [(game, member) for game, member in sides if member.kept_for or member.owner.is_active]
    if sides:
        game, member = random.choice(sides)
        moves = random.choices([_write, _add_photo, _take_down, _remove, _move], [3, 5, 3, 1, 2], k=3)
        for move in moves:
            with suppress(Refusal):  # its game has gone, or it is full
                move(member, game, random, organiser)
    check_the_stories(campaign, organiser)


def _writer(member, organiser):
    return organiser if member.kept_for else member.owner


def _text(member, game):
    account = accounts.account_of(member, game)
    return account.text if account else ""


def _photos(member, game):
    return list(accounts.photos_of(member, game).values_list("pk", flat=True))


def _write(member, game, random, organiser):
    text, photos = random.choice(["We *won*.", "# Dusk\n\nWe ran.", ""]), _photos(member, game)
    accounts.write_account(member=member, game=game, text=text, by=_writer(member, organiser))
    assert (_text(member, game), _photos(member, game)) == (text, photos)


def _add_photo(member, game, random, organiser):
    before, picture, is_public = _photos(member, game), photo(random.randrange(6)), random.random() < 0.5
    details = {"member": member, "game": game, "by": _writer(member, organiser)}
    first, again = (accounts.add_photo(picture=picture, is_public=is_public, **details) for _ in range(2))
    assert first == again
    assert set(_photos(member, game)) == {*before, first.pk}


def _take_down(member, game, random, organiser):
    if photos := list(accounts.photos_of(member, game)):
        text, by = _text(member, game), random.choice([organiser, _writer(member, organiser)])
        picture = photos.pop(random.randrange(len(photos)))
        for _ in range(2):
            accounts.take_down(picture=picture, by=by)
        assert (_text(member, game), _photos(member, game)) == (text, [each.pk for each in photos])
        if not accounts.may_write(by, member):
            assert accounts.account_of(member, game).photos_taken_down, "Its player is told."


def _remove(member, game, random, organiser):
    by = random.choice([organiser, _writer(member, organiser)])
    accounts.remove_account(member=member, game=game, by=by)
    assert (_text(member, game), _photos(member, game)) == ("", [])


def _move(member, game, random, organiser):
    games = member.campaign.its_kind.games(member.campaign)
    if others := [other.id for other in games if other.id != game and member.id in other.members]:
        to = random.choice(others)
        texts, photos = [_text(member, game), _text(member, to)], _photos(member, game) + _photos(member, to)
        accounts.move_account(member=member, game=game, to=to, by=_writer(member, organiser))
        assert accounts.account_of(member, game) is None
        assert set(_photos(member, to)) == set(photos)
        assert all(text in _text(member, to) for text in texts)


def check_the_stories(campaign, organiser):
    """Every photo is in an account, and the gazette prints only those that belong in it."""
    campaign = Campaign.objects.get(pk=campaign.pk)
    stories, pictures = Stories(campaign, organiser), light_pictures(campaign).in_bulk()
    assert {each.pk for view in stories.accounts for each in view.pictures} == pictures.keys()
    for for_public in (False, True) if pictures else ():
        chronicle = Chronicle(campaign, for_public=for_public)
        games = {game.id: game for game in chronicle.games}
        for place in range(len(chronicle.periods)):
            for printed in chronicle.write(place).photos:
                picture = pictures[printed.id]
                assert picture.is_public or not for_public
                assert picture.member in games[picture.game].members
