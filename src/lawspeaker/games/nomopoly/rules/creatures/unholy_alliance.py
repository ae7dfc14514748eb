"""A player who has some ME and shares a square with a twin of theirs forms an Unholy Alliance with it, unless they have
an ally already. The twin leaves its gang with one member's share of the treasury. It joins no other, and never attacks
its player.

Wherever the ally goes, the player may act as if they were there too. They get the effect of each colour that it lands
on, and gain or lose the laps that it does, but meet none of its dangers. Its purse pays whatever part of a price their
own money cannot.

The alliance has an upkeep of {upkeep_multiple} times a player's hourly ME. It is no spell, and it outlasts death. The
player may end it when the two are apart, and it ends at once if their ME falls below zero. Either way they take a
wound, the twin keeps its purse, and the two must part before they can ally again."""

from lawspeaker.engine import CANCEL, EVERYONE, Action, Cancel, Event, Game, Player, Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.nomopoly.rules.board import boards, colors
from lawspeaker.games.nomopoly.rules.board.boards import NULL, Purpose, Square
from lawspeaker.games.nomopoly.rules.board.colors import Colour
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins, gangs, twin_beatings
from lawspeaker.games.nomopoly.rules.creatures.creatures import KEEPER, POSITION, Creature
from lawspeaker.games.nomopoly.rules.creatures.evil_twins import PURSE
from lawspeaker.games.nomopoly.rules.creatures.gangs import GANG, TREASURY
from lawspeaker.games.nomopoly.rules.fighting import wounds
from lawspeaker.games.nomopoly.rules.magic import mana, realm_casting
from lawspeaker.games.nomopoly.rules.things import pizza
from lawspeaker.games.nomopoly.rules.travel import landing, laps
from lawspeaker.procedure import money
from lawspeaker.procedure.money import MONEY, Balance
from lawspeaker.procedure.shares import share

rule = Rule(
    "nomopoly/unholy-alliance",
    "Unholy Alliances",
    needs=[evil_twins.rule, gangs.rule, mana.rule, wounds.rule, laps.rule, colors.rule],
)
UPKEEP_MULTIPLE = rule.parameter("upkeep_multiple", 2, most=1000)
ALLY = rule.attribute("ally", of=Player, holds=Creature | None, seen_by=EVERYONE)
ESTRANGED = rule.attribute("_estranged", of=Creature, holds=bool, default=False, seen_by=EVERYONE)


@rule.action(
    "cancel the alliance", "cancel [the] [my] [unholy] alliance", "end [the] [my] [unholy] alliance", seen_by=EVERYONE
)
class CancelAlliance(Action):
    """End your Unholy Alliance, at the cost of a wound."""


@rule.event("{player} forms an Unholy Alliance with {twin}.", seen_by=EVERYONE)
class Formed(Event):
    player: Player
    twin: Creature


@rule.event("{twin} leaves the {gang} gang with {loot}.", seen_by=EVERYONE)
class Quit(Event):
    twin: Creature
    gang: Colour
    loot: Balance


@rule.event("The Unholy Alliance of {player} ends.", seen_by=EVERYONE)
class Ended(Event):
    player: Player
    twin: Creature


def _ally_of(game: View, creature: Creature) -> Player | None:
    player = game[KEEPER, creature]
    return player if player and game[ALLY, player] == creature else None


def _together(game: View, player: Player, twin: Creature) -> bool:
    return game[POSITION, twin] in boards.locations(game, player, "exposed")


@remembered
def _willing(game: View, player: Player) -> Creature | None:
    """The twin that would ally with a player now, if they had the ME."""
    for square in () if game[ALLY, player] else boards.locations(game, player, "exposed"):
        for twin in game.where(POSITION, square):
            if game[KEEPER, twin] == player and evil_twins.is_twin(game, twin) and not game[ESTRANGED, twin]:
                return twin
    return None


def _ally_if_they_can(game: Game, player: Player) -> None:
    if twin := _willing(game, player):
        if mana.mana(game, player) > 0:
            game.happen(Formed(player, twin))
        else:
            mana.look_ahead(game, player)


def _end(game: Game, player: Player) -> None:
    if twin := game[ALLY, player]:
        game.happen(Ended(player, twin))


def _spare_purse(game: View, player: Player) -> int:
    twin = game[ALLY, player]
    return max(game[PURSE, twin], 0) if twin else 0


@rule.after(creatures.Walked, after=[evil_twins.its_move_is_told])
def a_twins_move_counts_laps_or_brings_them_together(game: Game, walked: creatures.Walked) -> None:
    if player := _ally_of(game, walked.creature):
        laps.count(game, player, walked.origin, walked.path, walked.heading)
    elif player := game[KEEPER, walked.creature]:
        _ally_if_they_can(game, player)


@rule.after(landing.Arrives)
def it_forms_before_the_rest_of_a_landing(game: Game, arrives: landing.Arrives) -> None:
    _ally_if_they_can(game, arrives.player)


@rule.whenever(
    boards.SQUARE, POSITION, pizza.BELLY, mana.MANA, ESTRANGED, before=[realm_casting.mana_is_never_negative]
)
def it_forms_and_ends_by_itself(game: Game) -> None:
    for player in game.players:
        if game[ALLY, player] and mana.mana(game, player) < 0:
            _end(game, player)
        _ally_if_they_can(game, player)
    for twin in game.where(ESTRANGED, True):
        game[ESTRANGED, twin] = _together(game, evil_twins.player_of(game, twin), twin)


@rule.adjust(mana.watched)
def the_first_me_would_form_it(game: View, watched: bool, player: Player) -> bool:
    return watched or (game[mana.MANA, player] <= 0 < game[mana.HOURLY_INCOME] and _willing(game, player) is not None)


@rule.carry_out(Formed)
def they_are_bound(game: Game, formed: Formed) -> None:
    game[ALLY, formed.player] = formed.twin
    mana.look_ahead(game, formed.player)
    if gang := game[GANG, formed.twin]:
        game.happen(Quit(formed.twin, gang, share(game[TREASURY, gang], 1, len(gangs.members(game, gang)))))


@rule.carry_out(Quit)
def it_takes_its_share(game: Game, quitting: Quit) -> None:
    game[GANG, quitting.twin] = None
    game[TREASURY, quitting.gang] -= quitting.loot
    game[PURSE, quitting.twin] += quitting.loot


@rule.replace(gangs.Joins)
def an_ally_joins_no_gang(game: Game, joins: gangs.Joins) -> Cancel | None:
    return CANCEL if _ally_of(game, joins.twin) else None


@rule.replace(twin_beatings.BeatsUp)
def an_ally_spares_its_player(game: Game, beating: twin_beatings.BeatsUp) -> Cancel | None:
    return CANCEL if game[ALLY, beating.player] == beating.twin else None


@rule.adjust(boards.locations)
def one_may_act_where_it_is(
    game: View, squares: tuple[Square, ...], player: Player, purpose: Purpose
) -> tuple[Square, ...]:
    twin = game[ALLY, player] if purpose == "acting" else None
    return squares if twin is None or game[POSITION, twin] in (*squares, NULL) else (*squares, game[POSITION, twin])


@rule.after(creatures.Alighted)
def its_colours_are_the_players(game: Game, alighted: creatures.Alighted) -> None:
    if player := _ally_of(game, alighted.creature):
        colors.apply(game, player, alighted.square)


@rule.adjust(money.spendable)
def its_purse_may_be_spent(game: View, spendable: int, player: Player) -> int:
    purse = _spare_purse(game, player)
    return max(spendable, 0) + purse if purse else spendable


@rule.replace(money.Spent)
def the_purse_makes_up_the_rest(game: Game, spent: money.Spent) -> Event | None:
    twin = game[ALLY, spent.player]
    borrowed = min(spent.amount - max(game[MONEY, spent.player], 0), _spare_purse(game, spent.player))
    if twin is None or borrowed <= 0:
        return None
    game[PURSE, twin] -= borrowed
    return spent.but(amount=spent.amount - borrowed)


@rule.adjust(mana.upkeep)
def it_drains_mana(game: View, upkeep: float, player: Player) -> float:
    return upkeep + game[UPKEEP_MULTIPLE] * game[mana.HOURLY_INCOME] if game[ALLY, player] else upkeep


@rule.after(mana.RanDry)
def it_ends_when_the_mana_does(game: Game, ran_dry: mana.RanDry) -> None:
    _end(game, ran_dry.player)


@rule.bar(CancelAlliance)
def only_when_apart(game: View, player: Player) -> str | None:
    twin = game[ALLY, player]
    if twin is None:
        return "You are in no Unholy Alliance."
    return "You cannot end the alliance while you share its square." if _together(game, player, twin) else None


@rule.carry_out(CancelAlliance)
def the_player_ends_it(game: Game, cancel: CancelAlliance) -> None:
    _end(game, cancel.actor)


@rule.carry_out(Ended)
def the_parting_wounds(game: Game, ended: Ended) -> None:
    game[ALLY, ended.player], game[ESTRANGED, ended.twin] = None, True
    mana.look_ahead(game, ended.player)
    wounds.inflict(game, ended.player, 1, "the end of an alliance")


@rule.after(creatures.Removed)
def a_lost_ally_leaves_no_wound(game: Game, removed: creatures.Removed) -> None:
    for player in game.where(ALLY, removed.creature):
        game[ALLY, player] = None
        mana.look_ahead(game, player)
