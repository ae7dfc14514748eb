"""On their turn, the owner of a territory may name it, for free. A name has at most {longest_name} characters, and
holds no digit and no number word. It outlives a capture, and the new owner may change it. Orders may give a name, in
quotes, in place of a number."""

import re

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View
from lawspeaker.engine.notation import LONGEST_NAME
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/territory-names", "Names for territories", needs=[units.rule])
LONGEST = rule.parameter("longest_name", 40, least=1, most=LONGEST_NAME)

NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion
    trillion"""

NAME = rule.attribute("name", of=Territory, holds=str | None, seen_by=EVERYONE)


@rule.action("name {territory} [as] {name}", text='{actor} gives {territory} the name "{name}".', seen_by=EVERYONE)
class Name(turns.Order):
    """Name a territory of yours."""

    territory: Territory
    name: str


@rule.options(Name, "territory")
def own_territories(game: View, player: Player) -> list[Territory]:
    return units.territories(game, player)


@rule.refuse(Name)
def an_owner_gives_a_name_without_numbers(game: View, order: Name) -> str | None:
    if len(order.name) > game[LONGEST]:
        return f"A name may have at most {game[LONGEST]} characters."
    if any(character.isnumeric() for character in order.name):
        return "A name may hold no digits."
    for word in re.findall(r"[^\W_]+", order.name.casefold()):
        if word in NUMBER_WORDS.split():
            return f'A name may hold no number word, such as "{word}".'
    return units.unless_held(game, order.actor, order.territory)


@rule.carry_out(Name)
def name_it(game: Game, order: Name) -> None:
    game[NAME, order.territory] = order.name


@rule.adjust(hex_map.called)
def a_territory_is_called_by_its_name(game: View, called: str, territory: Territory) -> str:
    name = game[NAME, territory]
    return f"{name} ({hex_map.TERRITORIES.spell(territory)})" if name else called


@rule.adjust(hex_map.known_as)
def orders_may_use_it(game: View, found: tuple[Territory, ...], name: str) -> tuple[Territory, ...]:
    return (*found, *(t for t, given in game.items(NAME) if given and given.casefold() == name.casefold()))
