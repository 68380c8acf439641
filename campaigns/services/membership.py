"""Joining and leaving, organisers, players without accounts, and the end of a campaign."""

from contextlib import suppress

from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Avg, Q, QuerySet
from django.utils import timezone

from campaigns._locks import lock_in_order
from campaigns.models import TOTALS, Campaign, Enrolment, EventKind, Kind, Status
from campaigns.season._news import announce, withdraw
from campaigns.season._series import Series
from campaigns.season._worth import valuations
from campaigns.season.final import Final, discard_final, store_final
from campaigns.services import _veterans, claims, removals
from campaigns.services._awaiting import pairings_of, review_enrolment, review_warband, withdraw_from_games
from campaigns.services._invitations import note_kept_player
from campaigns.services._portraits import keep_portraits
from campaigns.services.flags import MOST_FLAGS, changes_since, flags_for
from campaigns.services.setup import locked, running
from common.confirming import Loss
from common.refusals import Refusal
from common.text import clean_line, listed, quoted
from common.unguessable import new_secret
from common.users import User
from warbands.meetings import open_meetings
from warbands.models import Action, RulesRevision, Variant, Warband
from warbands.rules.lines import LineKind
from warbands.services.founding import Plan, found_warband
from warbands.services.house_rules import library_of, new_revision, take_rules
from warbands.services.journal import Change, changing, locked_warband

_FINAL = (*TOTALS, "games_played")
_CROSSINGS = {
    LineKind.JOINED: "Joined {}",
    LineKind.LEFT: "Left {}",
    LineKind.REMOVED: "Removed from {}",
    LineKind.FINISHED: "{} ended",
}


def active_enrolment(warband: Warband) -> Enrolment | None:
    return Enrolment.objects.active().filter(warband=warband).select_related("campaign").first()


def cannot_join(campaign: Campaign, warband: Warband, series: Series | None = None) -> str:
    """Pass the campaign's `series` when asking for many warbands."""
    if campaign.ended_on:
        return f"{campaign.name} has ended."
    if enrolment := active_enrolment(warband):
        return f"{warband.name} is already in {enrolment.campaign.name}."
    if warband.archived:
        return f"{warband.name} is archived. Restore it first."
    if warband.revision.edition != campaign.frostgrave.edition:
        edition = campaign.frostgrave.rules.title.lower()
        return f"{campaign.name} is for the {edition}, and {warband.name} is not."
    return _veterans.why_out_of_season(campaign, warband, series or Series(campaign))


def catch_up_level(campaign: Campaign) -> int:
    """Where a late joiner starts: the average level, rounded down."""
    if not campaign.catch_up:
        return 0
    return int(campaign.enrolments.active().aggregate(level=Avg("warband__level"))["level"] or 0)


@transaction.atomic
def join_campaign(*, campaign: Campaign, warband: Warband, by: User) -> Enrolment:
    """Joining again changes nothing, so an invitation can be opened twice."""
    lock_in_order([warband.pk], campaigns=[campaign.pk])
    campaign, joiner = locked(campaign), locked_warband(warband)
    enrolment = campaign.enrolments.filter(warband=joiner).first()
    if enrolment and enrolment.is_active:
        return enrolment
    series = Series(campaign)
    if reason := cannot_join(campaign, joiner, series):
        raise Refusal(reason, field="warband")
    removals.admit(campaign, joiner.owner, joiner.name)
    enrolment = _enrol(campaign, joiner, enrolment, series, by)
    warband.refresh_from_db()
    return enrolment


def _enrol(
    campaign: Campaign, warband: Warband, earlier: Enrolment | None, series: Series, by: User
) -> Enrolment:
    """A veteran is judged against how it finished its last season, and one that rejoins, how it left."""
    last_season = None if earlier else _veterans.latest_enrolment(warband, series.earlier)
    last_seen = earlier or last_season
    is_native = not warband.has_own_rules  # founded under the campaign's rules a moment ago
    own = _rules_to_leave_with(warband) if is_native else warband.revision
    gained = {name: getattr(warband, name) - (last_seen.final[name] if last_seen else 0) for name in _FINAL}
    changes = changes_since(warband, last_seen.final["position"], last_seen.campaign) if last_seen else []
    with changing(warband, Action.MEMBERSHIP, by=by) as change:
        _cross_over(change, LineKind.JOINED, campaign, campaign.frostgrave)
        if last_season:
            _veterans.carry_content(change, last_season, campaign, series)
        elif not earlier:  # or leaving and rejoining would pay
            _catch_up(change, catch_up_level(campaign), change.rules.xp_per_level)
    enrolment = earlier or _new_enrolment(campaign, warband, by)
    catch_up_xp = change.entry.xp
    if last_season:
        head_start = _veterans.head_start_of_veteran(warband, last_season)
        enrolment.flags, enrolment.head_start = (
            last_season.flags,
            head_start.model_dump(exclude_defaults=True),
        )
        gained["xp_earned"] = max(0, gained["xp_earned"])
        _veterans.note_arrival(enrolment)
    elif not earlier:
        head_start = _veterans.head_start_of_newcomer(campaign, catch_up_xp, change.rules.xp_per_level)
        enrolment.head_start = head_start.model_dump(exclude_defaults=True)
        catch_up_xp -= head_start.xp
    enrolment.warband, enrolment.status, enrolment.own_revision = warband, Status.ACTIVE, own
    enrolment.xp_brought += (0 if is_native else gained["xp_earned"]) + catch_up_xp
    # One that comes back as it left keeps its flags, or its acceptance.
    if not is_native and (last_seen is None or changes or any(gained.values())):
        flags = flags_for(warband, own_rules=own.rules, xp=gained["xp_earned"], games=gained["games_played"])
        new = [flag for flag in flags if flag not in enrolment.flags]
        enrolment.flags = [*enrolment.flags, *changes, *new][-MOST_FLAGS:]
    enrolment.save()
    review_enrolment(enrolment)
    return enrolment


def _new_enrolment(campaign: Campaign, warband: Warband, by: User) -> Enrolment:
    """A kept warband stays its player's wherever it plays.

    A campaign's organisers see its claim links, so it gets one here only if one of them entered it.
    """
    enrolment = Enrolment(campaign=campaign, warband=warband)
    if (last := warband.enrolments.order_by("joined", "pk").last()) and last.kept_for:
        enrolment.kept_for = last.kept_for
        enrolment.claim_token = new_secret() if campaign.organisers.contains(by) else ""
    return enrolment


def _rules_to_leave_with(native: Warband) -> RulesRevision:
    """The books that it was founded with, and none of the campaign's other house rules."""
    theirs = native.revision
    books = {name: value for name, value in theirs.house_rules.items() if name in ("books", "options")}
    library = library_of(native.owner, theirs.edition)
    return library.revisions.create(edition=theirs.edition, house_rules=books, rulings=theirs.rulings)


def _cross_over(change: Change, kind: LineKind, campaign: Campaign, revision: RulesRevision) -> None:
    """Note that the warband joins or leaves a campaign, and move it onto the rules that it then has."""
    summary = _CROSSINGS[kind].format(campaign.name)
    change.note(summary, kind, name=campaign.name)
    change.summarise(summary)
    take_rules(change, revision, summary)


def _catch_up(change: Change, level: int, xp_per_level: int) -> None:
    warband = change.warband
    if (behind := level - warband.level - max(0, warband.xp_banked) // xp_per_level) > 0:
        change.note(
            f"Catching up to level {level}, free of the limits after each game",
            LineKind.CATCH_UP,
            xp=behind * xp_per_level,
            level=level,
        )
        change.set(warband, catch_up_levels=level - warband.level)


@transaction.atomic
def found_in_campaign(
    *, campaign: Campaign, plan: Plan, by: User, kept_for: str | None = None, dice_seed: str = ""
) -> Warband:
    """With the campaign's starting kit, picks and content. `kept_for` names a player who has no account."""
    warband = found_warband(plan=plan, revision=running(campaign).frostgrave, by=by, dice_seed=dice_seed)
    enrolment = join_campaign(campaign=campaign, warband=warband, by=by)
    if kept_for is not None:
        keep_for(enrolment=enrolment, player=kept_for, by=by)
    return warband


@transaction.atomic
def keep_for(*, enrolment: Enrolment, player: str, by: User) -> None:
    """Makes a warband another player's in the standings, with a link by which they can claim it."""
    member = claims.lock_everywhere(enrolment.campaign.its_kind.member(enrolment))
    if member.owner != by:
        raise Refusal(f"Only the owner of {enrolment.warband.name} can keep it for someone else.")
    # A claim would make its new owner a member of those too.
    if other := enrolment.warband.enrolments.exclude(pk=enrolment.pk).filter(kept_for="").first():
        raise Refusal(
            f"{enrolment.warband.name} has been in {other.campaign.name} as yours. Download it, import "
            "the file as a copy, and keep the copy for them."
        )
    was_kept = bool(member.kept_for)
    enrolment.kept_for = clean_line(player, what="player's name", field="player")
    enrolment.claim_token = new_secret()
    enrolment.save(update_fields=["kept_for", "claim_token"])
    if was_kept:
        claims.change_keeping(member=member, player=player, new_link=True)
        enrolment.refresh_from_db(fields=["claim_token"])
    else:
        note_kept_player(enrolment.campaign, enrolment.kept_for)


def keeping_for(player: str, importer: User) -> tuple[str, str]:
    """The `kept_for` and claim token of a side in an imported campaign. The importer's own need neither."""
    return ("", "") if player in ("", importer.get_username()) else (player, new_secret())


def awaiting_claim(token: str) -> Enrolment:
    enrolment: Enrolment = claims.awaiting(token, kind=Kind.FROSTGRAVE).row
    return enrolment


def took_over(claimant: str, player: str) -> str:
    return f"{claimant} took over the warband kept for {player}"


def claim_warband(*, token: str, by: User) -> Warband:
    warband: Warband = claims.claim(token=token, by=by, kind=Kind.FROSTGRAVE).row.warband
    return warband


def hand_over(*, enrolment: Enrolment, to: User) -> None:
    """The warband's part in a claim."""
    warband = enrolment.warband
    kept = warband.enrolments.latest("joined", "pk").own_revision  # the link may be an earlier season's
    own = new_revision(library_of(to, kept.edition), kept.house_rules, rulings=kept.rulings)
    with changing(warband, Action.MEMBERSHIP, by=to) as change:
        change.entry.variant = Variant.CLAIM
        player, kept_for = to.get_username(), enrolment.kept_for
        change.note(took_over(player, kept_for), LineKind.CLAIMED, player=player, kept_for=kept_for)
        change.set(change.warband, owner=to)
        if change.warband.has_own_rules:
            change.set(change.warband, revision=own)
    warband.enrolments.update(own_revision=own, kept_for="", claim_token="")
    review_warband(warband)


def _release(enrolment: Enrolment, status: Status, kind: LineKind, by: User) -> None:
    warband = enrolment.warband
    with changing(warband, Action.MEMBERSHIP, by=by) as change:
        items = [list(each) for each in valuations(change.state)]  # while it has the campaign's rules
        _cross_over(change, kind, enrolment.campaign, enrolment.own_revision)
    enrolment.status = status
    enrolment.final = {name: getattr(warband, name) for name in _FINAL}
    enrolment.final |= {"position": change.entry.position, "items": items}
    enrolment.save()


def preview_withdrawal(*, enrolment: Enrolment) -> list[str]:
    """What becomes of the games that wait for a warband, once nobody waits for it."""
    pairings = {side.game_id for side in pairings_of(enrolment.campaign, enrolment.warband)}
    return [
        f"Its place in a game that is not played yet: {meeting.title}"
        if meeting.id in pairings
        else f"Its chance to report a game: {meeting.title}. It counts there as a side with no treasure"
        for meeting in (open_meetings(enrolment.warband) if enrolment.is_active else ())
    ]


def preview_leaving(*, enrolment: Enrolment) -> tuple[list[str], list[str]]:
    """What would go, and what would stay."""
    going = [
        "Its place in the standings",
        *preview_withdrawal(enrolment=enrolment),
        *["The campaign's rules. It goes back to its own"] * enrolment.is_active,
    ]
    return going, ["All that the warband has gained", "The games that it has reported"]


@transaction.atomic
def leave_campaign(*, campaign: Campaign, warband: Warband, by: User) -> None:
    """The warband keeps all that it has gained, and goes back to its own rules. Its unplayed games go."""
    current = locked(campaign)
    enrolment = current.enrolments.listed().filter(warband=warband).first()
    if enrolment is None or current.ended_on:
        raise Refusal(f"{warband.name} is not in {campaign.name}.")
    if enrolment.is_active:
        _release(enrolment, Status.LEFT, LineKind.LEFT if by == warband.owner else LineKind.REMOVED, by)
    else:  # it went to another campaign while this one had ended
        enrolment.status = Status.LEFT
        enrolment.save(update_fields=["status"])
    withdraw_from_games(campaign, warband)
    removals.tell_its_player(campaign, enrolment, by)
    warband.refresh_from_db()


@transaction.atomic
def end_campaign(*, campaign: Campaign, by: User) -> None:
    """The standings are fixed as they are, and the warbands are free to play on elsewhere."""
    current = running(campaign)
    keep_portraits(current)
    for enrolment in current.enrolments.active().order_by("warband"):
        _release(enrolment, Status.FINISHED, LineKind.FINISHED, by)
    store_final(current, final := current.its_kind.final_table(current))
    _announce_the_end(current, final)
    campaign.ended_on = timezone.localdate()
    campaign.save(update_fields=["ended_on"])


def _announce_the_end(campaign: Campaign, final: Final) -> None:
    winners = [row.name for row in final.champions]
    text = f"{campaign.name} has ended."
    if winners:
        text += f" {listed(winners)} {'won it' if len(winners) == 1 else 'share first place'}."
    announce(campaign, EventKind.SEASON, text, facts={"happening": "ended", "winners": winners})


@transaction.atomic
def reopen_campaign(*, campaign: Campaign, by: User) -> None:
    """A warband that is in another campaign, or has been in a later season, stays as it finished."""
    entrants = list(campaign.enrolments.listed().values_list("warband", flat=True))
    lock_in_order(entrants, campaigns=[campaign.pk])
    current = locked(campaign)
    series = Series(current)
    for enrolment in current.enrolments.filter(status=Status.FINISHED).order_by("warband"):
        warband = locked_warband(enrolment.warband)
        if active_enrolment(warband) or _veterans.latest_enrolment(warband, series.later):
            review_enrolment(enrolment)
        else:
            _enrol(current, warband, enrolment, series, by)
    withdraw(current.events.filter(kind=EventKind.SEASON, facts__happening="ended"))
    discard_final(campaign)
    campaign.ended_on = None
    campaign.save(update_fields=["ended_on"])


@transaction.atomic
def follow_account(*, user: User) -> None:
    """After an account is deactivated, games stop waiting for its warbands. Reactivating it undoes that."""
    own = Enrolment.objects.active().filter(warband__owner=user, kept_for="")
    lock_in_order(list(own.values_list("warband", flat=True)))
    for warband in Warband.objects.filter(enrolments__in=own):
        warband.owner = user  # who may not be saved yet
        review_warband(warband)


def accept_warband(*, enrolment: Enrolment) -> None:
    enrolment.flags = []
    enrolment.save(update_fields=["flags"])


def members_of(campaign: Campaign) -> QuerySet[User]:
    kind = campaign.its_kind
    owners = kind.present().filter(campaign=campaign.pk).values(kind.owner_path)
    users = get_user_model().objects.filter(Q(pk__in=owners) | Q(pk__in=campaign.organisers.all()))
    return users.order_by("username")


@transaction.atomic
def set_organiser(*, campaign: Campaign, username: str, organises: bool, by: User | None = None) -> None:
    """Any user can be appointed, so that a referee need not play. Appointing yourself accepts the post."""
    campaign = locked(campaign)
    name = clean_line(username, what="username", field="username", limit=150)
    # One who has been deactivated can still be stood down.
    user = (not organises and campaign.organisers.filter(username=name).first()) or _user_called(name)
    if not organises:
        _step_down(campaign, user)
    elif user == by:
        _accept(campaign, user)
    elif not campaign.organisers.contains(user):
        campaign.organisers.add(user)
        campaign.appointees.add(user)


def preview_step_down(*, campaign: Campaign, username: str) -> Loss:
    kind = campaign.its_kind
    plays = kind.present().filter(campaign=campaign.pk, **{f"{kind.owner_path}__username": username}).exists()
    going = ["Their rights as an organiser, which only another organiser can give back"]
    if not plays:
        going.append(f"Their access to the campaign's pages, since they have no {kind.member_word} in it")
    question = f"Should {username} stop organising {campaign.name}?"
    return Loss(question=question, action="Step down", going=going, staying=["All that they have set up"])


def _user_called(name: str) -> User:
    with suppress(ObjectDoesNotExist):
        if (user := get_user_model().objects.get_by_natural_key(name)).is_active:
            return user
    raise Refusal(f"Nobody on this site has the username {quoted(name)}.", field="username")


def _accept(campaign: Campaign, user: User) -> None:
    if not campaign.organisers.contains(user) and not campaign.needs_an_organiser:
        raise Refusal(f"{campaign.name} has an organiser, who can appoint you.")
    campaign.organisers.add(user)
    campaign.appointees.remove(user)


def _step_down(campaign: Campaign, user: User) -> None:
    is_last = not campaign.organisers.filter(is_active=True).exclude(pk=user.pk).exists()
    if is_last and not campaign.appointees.contains(user):
        raise Refusal("A campaign needs an organiser. Appoint another first.")
    campaign.organisers.remove(user)
    campaign.appointees.remove(user)
