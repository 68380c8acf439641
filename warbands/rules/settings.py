"""Each house rule in words, grouped as the form and the page of differences show them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from common.numbers import plain
from warbands.rules.rulebook import Rules, XpLine, load_rules, values_of

_NO_LIMIT = "Blank for no limit."


@dataclass(frozen=True)
class Setting:
    """`name` is a field of Rules, or a dotted path into one."""

    name: str
    label: str
    help: str = ""
    options: Mapping[str, str] = field(default_factory=dict)

    def value_in(self, values: Mapping[str, Any]) -> Any:
        first, _, rest = self.name.partition(".")
        return values[first].get(rest) if rest else values[first]

    def written(self, value: Any) -> str:
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(value, list):
            return ", ".join(map(str, value)) or "None"
        if value is None:
            return "No limit"
        return self.options.get(value, value) if isinstance(value, str) else plain(value)


EXPERIENCE = "Experience"
CAMPAIGN = "Campaign"

GROUPS = {
    EXPERIENCE: [
        Setting(
            "xp_cap_per_game", "Most experience from one game", f"Awards count towards this cap. {_NO_LIMIT}"
        )
    ],
    "Supplements": [
        Setting(
            "books", "Books in play", "Each book adds its soldiers, spells, items, treasure and scenarios."
        ),
        Setting("options", "Optional rules", "An optional rule applies only while its book is in play."),
    ],
    "Levels": [
        Setting("xp_per_level", "Experience per level"),
        Setting("stat_caps.fight", "Highest Fight"),
        Setting("stat_caps.shoot", "Highest Shoot"),
        Setting("stat_caps.will", "Highest Will"),
        Setting("stat_caps.health", "Highest Health"),
        Setting("min_casting_number", "Lowest casting number"),
        Setting(
            "stats_per_game", "Stats raised after a game", f"Each stat can still go up only once. {_NO_LIMIT}"
        ),
        Setting(
            "spells_per_game",
            "Spells improved after a game",
            f"Each spell can still improve only once. {_NO_LIMIT}",
        ),
        Setting("grimoire_waits_a_game", "A new grimoire waits a game before it is learned"),
        Setting("learning_uses_grimoire", "Learning a spell uses up its grimoire"),
        Setting(
            "transcendence",
            "Transcendence can be found",
            "Only by a wizard who knows all their school's spells.",
        ),
    ],
    "Starting kit": [
        Setting(
            "starting_gold",
            "Starting gold",
            "The starting kit goes to new warbands, and to any that start again after a wizard dies.",
        ),
        Setting("starting_xp", "Starting experience"),
        Setting(
            "starting_items",
            "Starting items",
            "One on each line, such as Potion of Healing or Scroll of Fog.",
        ),
        Setting("own_school_spells", "Spells from the wizard's own school"),
        Setting("min_neutral_spells", "Fewest neutral spells"),
        Setting("max_neutral_spells", "Most neutral spells", "Set both the same to require an exact number."),
    ],
    "Roster": [
        Setting("max_soldiers", "Soldier limit, with an apprentice"),
        Setting("max_soldiers_without_apprentice", "Soldier limit, without an apprentice"),
        Setting("max_specialists", "Specialist limit", _NO_LIMIT),
        Setting("apprentice_price", "An apprentice's price at level 0"),
        Setting("apprentice_price_per_level", "Added to an apprentice's price per wizard level"),
        Setting(
            "wounded_keep_their_place",
            "A Badly Wounded soldier keeps their place",
            "Otherwise a stand-in can be hired.",
        ),
        Setting("phantom_takes_a_place", "An Illusionary Soldier takes a place"),
        Setting("big_companions_are_specialists", "Bears and snow leopards are specialists"),
    ],
    "Wounds": [
        Setting("badly_wounded_fee", "Fee for a Badly Wounded caster to play"),
        Setting("apothecary_discount", "Apothecary's discount on the Badly Wounded fee"),
        Setting("fee_may_cause_debt", "A warband may go into debt for the Badly Wounded fee"),
        Setting("apothecary_niggling_discount", "Discount per apothecary on a Niggling Injury's fee"),
        Setting("wizard_survival_bonus", "The wizard's optional bonus to survival"),
        Setting("injury_on_a_six", "The injury on a roll of 6", "The rulebook's ranges overlap at 6."),
        Setting("injury_misses_a_game", "A permanent injury also costs the next game"),
        Setting("apprentice_shares_injuries", "The wizard's injuries lower the apprentice's stats too"),
        Setting(
            "creatures_roll_survival",
            "Companions and constructs roll for survival",
            "Otherwise they are lost.",
        ),
        Setting("dead_soldiers_lose_items", "A dead soldier's items are lost"),
        Setting("dead_casters_lose_items", "A dead caster's items are lost"),
        Setting(
            "close_call_keeps",
            "Ordinary gear kept after a Close Call",
            options={"all": "All of it", "free": "What came free", "none": "None"},
        ),
    ],
    "A wizard's death": [
        Setting(
            "wizard_death",
            "When the wizard dies",
            "The warband's earned experience always survives.",
            options={
                "book": "Promote the apprentice, or start again",
                "injury": "It counts as a permanent injury",
                "heir": "A new wizard may inherit everything",
            },
        ),
        Setting("promotion_min_level", "Lowest wizard level for the apprentice to take over"),
        Setting("promotion_level_loss", "Levels lost when the apprentice takes over"),
        Setting("promotion_casting_penalty", "Added to casting numbers when the apprentice takes over"),
        Setting("promotion_keeps_experience", "Banked experience passes to the promoted apprentice"),
    ],
    "Items": [
        Setting("wizard_slots", "The wizard's item slots"),
        Setting("apprentice_slots", "The apprentice's item slots"),
        Setting("two_handed_slots", "Slots for a two-handed weapon"),
        Setting("first_dagger_is_free", "A figure's first dagger takes no slot"),
        Setting(
            "two_weapon_bonus", "Fight bonus for a hand weapon with a dagger", "For casters and captains."
        ),
        Setting("casters_may_wear_armour", "Casters may use armour and shields"),
        Setting("soldiers_need_matching_gear", "A soldier takes magic gear only of a kind they already have"),
        Setting("one_item_of_each_type", "A figure carries one ring, one staff and so on"),
        Setting("max_armour", "Highest Armour", _NO_LIMIT),
    ],
    "Treasure and trade": [
        Setting("central_treasure_reroll", "The central treasure may be re-rolled"),
        Setting("spell_column_starts", "Rolls at which the four spell columns start", "Separated by commas."),
        Setting("sell_only_known_grimoires", "A grimoire sells only once its spell is known"),
        Setting("sell_only_known_scrolls", "A scroll sells only if its spell is known"),
        Setting(
            "black_market_rolls",
            "Black market rolls after a game",
            "4 is usual, and only the items rolled are for sale. Set 0 to buy freely from the shop.",
        ),
        Setting("black_market_percent", "Black market prices, as a percentage"),
        Setting("black_market_sells_once", "Each black market offer sells once"),
        Setting("black_market_lapses", "Black market offers expire at the next game"),
        Setting("may_change_base", "A warband may move to another base"),
        Setting("new_base_keeps_resources", "Resources move to the new base"),
    ],
    "Out-of-game spells": [
        Setting("spell_attempts", "Attempts per caster, per spell, per game"),
        Setting(
            "out_of_game_empowering",
            "Points of empowering allowed",
            "Empowering is free between games, so these points are always added.",
        ),
        Setting("scrolls_work_between_games", "A scroll casts an out-of-game spell with no roll"),
        Setting("scrolls_make_any_construct", "A scroll of Animate Construct makes any size"),
        Setting("greater_potions_empowered", "Empowering helps to brew a greater potion"),
        Setting("familiar_stays", "A familiar stays until its caster goes down"),
    ],
    "At the table": [
        Setting("table_treasures", "Treasures on the table"),
        Setting("treasures_per_player", "Extra treasures per player"),
        Setting(
            "loose_treasure_roll",
            "Roll for the last side standing to claim a loose treasure",
            "Set 1 to claim them all.",
        ),
        Setting(
            "treasure_hinders_the_lightly_armed",
            "Treasure costs every carrier 1 Fight",
            "Otherwise only a carrier with a shield, staff, two-handed weapon, bow or crossbow.",
        ),
        Setting("easy_casting_number", "Casting numbers up to this earn no experience"),
        Setting("health_to_empower", "Health cost per point of empowering"),
        Setting("most_empowered", "Highest result that empowering can reach", _NO_LIMIT),
        Setting("max_support_bonus", "Highest bonus for supporting figures", _NO_LIMIT),
        Setting("support_cancels_out", "The two sides' supporting figures cancel out"),
        Setting("max_roll_bonus", "Highest total bonus to a roll", _NO_LIMIT),
        Setting("large_target_bonus", "Large target's penalty against shooting"),
        Setting("critical_hits", "A natural 20 wins, and doubles the damage", "An optional rule."),
        Setting(
            "wounded_at",
            "Health at which a figure is wounded",
            "An optional rule: one action, and −2 to rolls. 4 is usual; 0 is off.",
        ),
        Setting(
            "encounter_roll",
            "Roll needed for a random encounter",
            "An optional rule, for when a treasure is first picked up. 10 is usual; 0 is off.",
        ),
    ],
    "Captains": [
        Setting("captain_price", "A captain's price"),
        Setting("captain_takes_a_place", "A captain takes a soldier's place"),
        Setting("captain_is_specialist", "A captain counts as a specialist"),
        Setting("captain_share", "A captain's percentage of treasure gold"),
        Setting("captain_max_level", "A captain's highest level"),
        Setting("captain_xp_per_level", "Experience per captain level"),
        Setting("captain_xp_game", "A captain's experience for playing"),
        Setting("captain_xp_standing", "A captain's experience for not being put out of action"),
        Setting("captain_xp_kill", "A captain's experience for killing a soldier or creature"),
        Setting("captain_xp_caster", "A captain's experience for killing a spellcaster"),
    ],
    CAMPAIGN: [
        Setting(
            "players_may_adjust", "Players may adjust their own warbands", "Otherwise only organisers can."
        ),
        Setting(
            "dice_required",
            "Survival and treasure must be entered as dice rolls",
            "Otherwise players may type a result instead, such as “dead” or “190 gc”.",
        ),
    ],
}


@dataclass(frozen=True)
class Comparison:
    group: str
    label: str
    book: str
    ours: str
    unconfirmed: bool = False

    @property
    def differs(self) -> bool:
        return self.book != self.ours


def compare_with_book(rules: Rules) -> Iterator[Comparison]:
    book = load_rules(rules.edition, rulings=rules.rulings)
    for key, line in rules.xp.items():
        if line.each or (key in book.xp and book.xp[key].each):
            yield Comparison(EXPERIENCE, line.label, _worth(book.xp.get(key)), _worth(line))
    book_values, our_values = values_of(book), values_of(rules)
    for group, settings in GROUPS.items():
        for setting in settings:
            theirs, ours = (setting.written(setting.value_in(values)) for values in (book_values, our_values))
            # The book knows nothing of organisers, so that setting is never a departure from it.
            theirs = ours if group == CAMPAIGN else theirs
            yield Comparison(group, setting.label, theirs, ours, setting.name in rules.unconfirmed)


def _worth(line: XpLine | None) -> str:
    if line is None or not line.each:
        return "Nothing"
    return f"{line.each} each" + ("" if line.max_per_game is None else f", up to {line.max_per_game}")
