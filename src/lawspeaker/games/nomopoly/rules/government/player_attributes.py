"""Each player has a profile: an alignment, a character, a home number that is nobody else's, a preferred tree, the
first word that they associate with one that the Admin draws, and an invention. Each part may be chosen once, before the
player's next turn. As that turn starts, whatever is unset is drawn at random, and the words are left blank. A player
sees the others' associations only once their own is settled.

A player whose home is destroyed chooses another in the same way. If none is free, they are bankrupt for good, and can
pay for nothing whatever their balance."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

from lawspeaker.engine import EVERYONE, Action, Attribute, Event, Game, Player, Prose, Rule, Stage, View, core
from lawspeaker.engine.audience import Crowd
from lawspeaker.games.nomopoly.rules.board import square_changes
from lawspeaker.games.nomopoly.rules.board.boards import NUMBERS
from lawspeaker.games.nomopoly.rules.government import players
from lawspeaker.games.nomopoly.rules.things import trees
from lawspeaker.games.nomopoly.rules.travel import turns
from lawspeaker.procedure import money

rule = Rule("nomopoly/player-attributes", "Profiles", needs=[players.rule, turns.rule, trees.rule, square_changes.rule])

Alignment = Literal[
    "lawful good", "neutral good", "chaotic good", "lawful neutral", "true neutral", "chaotic neutral",
    "lawful evil", "neutral evil", "chaotic evil",
]  # fmt: skip
Character = Literal["fighter", "wizard", "cleric", "rogue"]
PROMPTS = ("anchor", "biscuit", "candle", "dragon", "engine", "feather", "harbour", "lantern", "mirror", "thunder")


SETTLED = "That part of your profile is settled."


def _those_who_have_answered(game: View, about: Player) -> list[Player] | Crowd:
    answered = [player for player in game.players if game[ANSWERED, player]]
    return EVERYONE if len(answered) == len(game.players) else answered


PROMPT = rule.variable("prompt", holds=str, default="", seen_by=EVERYONE)
ALIGNMENT = rule.attribute("alignment", of=Player, holds=Alignment | None, seen_by=EVERYONE)
CHARACTER = rule.attribute("character", of=Player, holds=Character | None, seen_by=EVERYONE)
HOME = rule.attribute("home", of=Player, holds=int | None, seen_by=EVERYONE)
PREFERRED_TREE = rule.attribute("preferred_tree", of=Player, holds=trees.Sort | None, seen_by=EVERYONE)
ASSOCIATION = rule.attribute("association", of=Player, holds=str | None, seen_by=_those_who_have_answered)
INVENTION = rule.attribute("invention", of=Player, holds=Prose | None, seen_by=EVERYONE)
RUINED = rule.attribute("bankrupt_for_good", of=Player, holds=bool, default=False, seen_by=EVERYONE)
ANSWERED = rule.attribute("_answered", of=Player, holds=bool, default=False, seen_by=EVERYONE)
CLOSED = rule.attribute("_closed", of=Player, holds=bool, default=False, seen_by=EVERYONE)
EVICTED = rule.attribute("_evicted", of=Player, holds=bool, default=False, seen_by=EVERYONE)


@rule.action("profile alignment {value}", text="{actor} is {value}.", seen_by=EVERYONE)
class SetAlignment(Action):
    """Choose your alignment."""

    value: Alignment


@rule.action("profile character {value}", text="{actor} is a {value}.", seen_by=EVERYONE)
class SetCharacter(Action):
    """Choose your character."""

    value: Character


@rule.action("profile home {value}", text="{actor} is at home on number {value}.", seen_by=EVERYONE)
class SetHome(Action):
    """Choose your home number."""

    value: int


@rule.action("profile tree {value}", text="{actor} prefers the {value}.", seen_by=EVERYONE)
class SetTree(Action):
    """Choose your preferred tree."""

    value: trees.Sort


@rule.action(
    "profile word {value}", text="{actor} gives the association {value}.", seen_by=lambda game, said: [said.actor]
)
class SetAssociation(Action):
    """Give the first word that the Admin's word brings to mind."""

    value: str


@rule.action("profile invention {name}: {description}", text="{actor} invents {name}: {description}", seen_by=EVERYONE)
class SetInvention(Action):
    """Name an invention, and say what it does."""

    name: str
    description: Prose


@rule.event('Profiles are open. The word to associate with is "{prompt}".', seen_by=EVERYONE)
class Prompted(Event):
    prompt: str


@rule.event("{player} has lost their home, and is bankrupt for good.", seen_by=EVERYONE)
class Ruined(Event):
    player: Player


PARTS: dict[type[Action], Attribute[Player, Any]] = {
    SetAlignment: ALIGNMENT,
    SetCharacter: CHARACTER,
    SetHome: HOME,
    SetTree: PREFERRED_TREE,
}


@rule.options(SetHome, "value")
def free_numbers(game: View, player: Player) -> list[int]:
    return [number for number in game[NUMBERS] if not game.where(HOME, number)]


def _declare(action: type[Action], part: Attribute[Player, Any]) -> None:
    @rule.bar(action)
    def each_part_is_chosen_once(game: View, player: Player) -> str | None:
        return None if game[part, player] is None else SETTLED

    @rule.carry_out(action)
    def it_is_noted(game: Game, chosen: Any) -> None:
        game[part, chosen.actor] = chosen.value


for _action, _part in PARTS.items():
    _declare(_action, _part)


@rule.on_enact
def the_admin_draws_a_word(game: Game) -> None:
    game[PROMPT] = game.pick(PROMPTS)
    game.happen(Prompted(game[PROMPT]))


@rule.refuse(SetHome)
def first_come_first_served(game: View, home: SetHome) -> str | None:
    return None if home.value in free_numbers(game, home.actor) else "That number is taken, or does not exist."


@rule.bar(SetAssociation)
def one_association(game: View, player: Player) -> str | None:
    return SETTLED if game[ANSWERED, player] else None


@rule.refuse(SetAssociation)
def of_one_word(game: View, association: SetAssociation) -> str | None:
    return "Give a single word." if " " in association.value else None


@rule.carry_out(SetAssociation)
def the_word_is_noted(game: Game, association: SetAssociation) -> None:
    game[ASSOCIATION, association.actor], game[ANSWERED, association.actor] = association.value, True


@rule.bar(SetInvention)
def one_invention(game: View, player: Player) -> str | None:
    return SETTLED if game[INVENTION, player] or game[CLOSED, player] else None


@rule.carry_out(SetInvention)
def the_invention_is_noted(game: Game, invention: SetInvention) -> None:
    game[INVENTION, invention.actor] = f"{invention.name}: {invention.description}"


@rule.after(turns.TurnBegan)
def the_rest_is_left_to_chance(game: Game, began: turns.TurnBegan) -> None:
    player = began.player
    if not game[CLOSED, player]:
        game[CLOSED, player] = game[ANSWERED, player] = True
        _draw(game, player, ALIGNMENT, get_args(Alignment))
        _draw(game, player, CHARACTER, get_args(Character))
        _draw(game, player, PREFERRED_TREE, trees.SORTS)
    if game[HOME, player] is None:
        _ruin_if_none_is_free(game, player)
        _draw(game, player, HOME, free_numbers(game, player))


def _draw(game: Game, player: Player, part: Attribute[Player, Any], options: Sequence[Any]) -> None:
    if game[part, player] is None and options:
        game[part, player] = game.pick(options)


def _ruin_if_none_is_free(game: Game, player: Player) -> None:
    if game[EVICTED, player] and not game[RUINED, player] and not free_numbers(game, player):
        game.happen(Ruined(player))


@rule.after(square_changes.Destroyed)
def a_home_goes_with_its_number(game: Game, destroyed: square_changes.Destroyed) -> None:
    for player in game.where(HOME, destroyed.number):
        game[HOME, player], game[EVICTED, player] = None, True
        _ruin_if_none_is_free(game, player)


@rule.carry_out(Ruined)
def there_is_no_way_back(game: Game, ruined: Ruined) -> None:
    game[RUINED, ruined.player] = True


@rule.adjust(money.bankrupt, stage=Stage.LIMIT)
def the_ruined_are_bankrupt(game: View, bankrupt: bool, player: Player) -> bool:
    return bankrupt or game[RUINED, player]


@rule.adjust(money.spendable, stage=Stage.LIMIT)
def the_ruined_spend_nothing(game: View, spendable: int, player: Player) -> int:
    return min(spendable, 0) if game[RUINED, player] else spendable


@rule.adjust(core.owed)
def a_profile_is_wanted(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    is_open = player in game.players and not game[CLOSED, player]
    unset = is_open and any(game[part, player] is None for part in PARTS.values())
    return (*owed, "Fill in your profile before your turn, or leave it to chance") if unset else owed
