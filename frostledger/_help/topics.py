"""Which part of the manual each page's Help opens."""

# Each "chapter#heading", with its routes. A bare namespace, such as "warbands:", stands for the rest of its
# routes. A route that ends in "@kingdoms" is that page in a Kingdoms campaign. No topic is the index.
TOPICS = {
    "": "home help:",
    "players": "warbands:",
    "players#founding-a-warband": "warbands:found warbands:free_spell campaigns:found",
    "players#joining-a-campaign": "campaigns:list campaigns:join campaigns:claim",
    "players#the-roster": "warbands:roster warbands:hire warbands:figure warbands:dismiss warbands:reorder",
    "players#before-a-game": "warbands:before_game",
    "players#after-a-game": "warbands:post_game warbands:game warbands:treasure",
    "players#levels": "warbands:levels",
    "players#items-bases-and-captains": """
        warbands:vault warbands:item warbands:shop warbands:base warbands:hire_captain""",
    "players#when-the-wizard-dies": "warbands:succession warbands:fresh_start warbands:heir",
    "players#careers": "warbands:fallen",
    "players#the-journal": "warbands:journal warbands:undo warbands:adjust",
    "players#printing-and-sharing": "warbands:share shared:",
    "players#copying-archiving-and-deleting": "warbands:manage warbands:delete",
    "players#offline": "offline:",
    "players#your-account": "accounts:",
    "players#without-an-account": "accounts:sign_up accounts:delete_warbands",
    "players#tools": "spells: odds",
    "companion": "warbands:play",
    "companion#who-plays": "table:",
    "printing": "warbands:print shared:print",
    "books#choosing-books": "warbands:books campaigns:books",
    "books#between-games": "warbands:between_games warbands:rite",
    "books#the-reference": "reference:",
    "books#what-the-site-does-for-a-book": "reference:books reference:book",
    "books#custom-numbers": "warbands:numbers campaigns:numbers campaigns:whose_numbers",
    "moving-in": "warbands:from_file",
    "moving-in#from-paper": "warbands:from_paper",
    "stories": "warbands:story campaigns:gallery campaigns:crest campaigns:portrait",
    "stories#writing-a-story": "campaigns:account campaigns:remove_account",
    "stories#taking-a-picture-down": "warbands:take_down_photo campaigns:take_down",
    "rules#points-conversion": "converter",
    "house-rules#changing-the-rules": """
        warbands:rules warbands:edit_rules campaigns:rules campaigns:edit_rules""",
    "house-rules#custom-content": "library: warbands:updates",
    "house-rules#when-a-book-has-one-of-the-same-name": "library:swap",
    "house-rules#packs": "library:import",
    "organisers#setting-up": "campaigns:",
    "organisers#looking-after-players": "campaigns:club",
    "organisers#when-a-player-goes": "campaigns:remove campaigns:removals campaigns:leave campaigns:lift_bar",
    "organisers#who-may-do-what": "campaigns:organisers campaigns:appointment",
    "organisers#games": "campaigns:games campaigns:game campaigns:add_game campaigns:edit_game",
    "organisers#rounds": "campaigns:rounds campaigns:add_round campaigns:edit_round",
    "organisers#paper-sheets": "campaigns:sheet",
    "organisers#standings": "campaigns:table campaigns:season campaigns:entrant campaigns:scoring",
    "organisers#corrections": "warbands:correct",
    "organisers#void-games": "campaigns:void_game campaigns:reinstate_game",
    "organisers#printing-and-sharing": "campaigns:print_round",
    "organisers#settings-and-ending": "campaigns:settings campaigns:end",
    "club-night#finding-your-way": "campaigns:standings campaigns:organise",
    "club-night#a-night": "campaigns:tonight campaigns:night campaigns:attendance campaigns:pair",
    "club-night#one-game-recorded-twice": "campaigns:join_reports",
    "club-night#news": "campaigns:news campaigns:take_down_notice",
    "club-night#the-public-page": "public: campaigns:public_roster",
    "seasons#starting-the-next": "campaigns:next_season",
    "seasons#invitations": "campaigns:season_invitation campaigns:season_players",
    "seasons#the-hall-of-fame": "campaigns:hall_of_fame",
    "gazette": "campaigns:gazettes campaigns:gazette public:gazette",
    "gazette#what-an-organiser-does": "campaigns:gazette_leader campaigns:post_gazette",
    "chat": "campaigns:chat campaigns:chat_posts campaigns:chat_test campaigns:chat_disconnect",
    "files": "campaigns:import",
    "kingdoms#joining-a-campaign": "kingdoms:found kingdoms:claim campaigns:join@kingdoms",
    "kingdoms#building-an-army": "armies: kingdoms:muster",
    "kingdoms#setting-up-a-campaign": "kingdoms:",
    "kingdoms#a-kingdoms-page": "kingdoms:kingdom kingdoms:build kingdoms:manage",
    "kingdoms#the-treasury": "kingdoms:pay kingdoms:adjust kingdoms:undo",
    "kingdoms#rounds-and-battles": """
        kingdoms:battles kingdoms:battle kingdoms:add_battle kingdoms:edit_battle kingdoms:agree
        kingdoms:report kingdoms:add_round kingdoms:edit_round kingdoms:run_round campaigns:table@kingdoms""",
    "kingdoms#correcting-a-battle": "kingdoms:reinstate",
    "kingdoms#at-the-table": "kingdoms:table",
    "kingdoms-map#the-island": "kingdoms:roll_map",
    "kingdoms-map#a-clubs-own-board": "kingdoms:add_territory kingdoms:territory",
    "kingdoms-map#reading-the-map": "kingdoms:board kingdoms:province",
    "kingdoms-map#conquest": "kingdoms:aim",
}
_BY_ROUTE = {route: topic for topic, routes in TOPICS.items() for route in routes.split()}


def topic_for(route: str, kind: str = "") -> str | None:
    """Return a route's topic, given the `kind` of the campaign that it shows, or None if it has none."""
    namespace = route.partition(":")[0]
    for key in (f"{route}@{kind}", route, f"{namespace}:"):
        if key in _BY_ROUTE:
            return _BY_ROUTE[key]
    return None
