"""The two gangs: their leaders, their traitors, and the end of the war between them."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards, colors
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.board.colors import Colour
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins, gang_fights, gangs
from lawspeaker.games.nomopoly.rules.creatures.creatures import POSITION, Creature
from lawspeaker.games.nomopoly.rules.creatures.evil_twins import MOJO
from lawspeaker.games.nomopoly.rules.creatures.gangs import GANG, TREASURY
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.procedure.money import Balance
from lawspeaker.procedure.shares import share

rule = Rule("nomopoly/mafia-families", "The two gangs", needs=[gangs.rule, gang_fights.rule, game_end.rule])
WAR_SIZE = rule.parameter("war_size", 4)
# Past a third, a traitor could leave its own gang too small, and they would cross back and forth for ever.
TRAITOR_SHARE = rule.parameter("traitor_share", 25, most=33)
AT_WAR = rule.variable("at_war", holds=bool, default=False, seen_by=EVERYONE)

FAMILIES = (colors.RED, colors.BLUE)


@rule.event("{twin} and {rival} tie for the lead of the {gang} gang.", seen_by=EVERYONE)
class Challenged(Event):
    twin: Creature
    rival: Creature
    gang: Colour


@rule.event("Both gangs have taken root, and the war between them begins.", seen_by=EVERYONE)
class WarBegan(Event):
    pass


@rule.event("{twin} betrays the {gang} gang, and takes {loot} to the {rival} gang.", seen_by=EVERYONE)
class Betrayed(Event):
    twin: Creature
    gang: Colour
    rival: Colour
    loot: Balance


@rule.event("{twin} flees to {square}.", seen_by=EVERYONE)
class Fled(Event):
    twin: Creature
    square: Square


@rule.query
def don(game: View, gang: Colour) -> Player | None:
    return next((game[creatures.KEEPER, leader] for leader in gangs.leaders(game, gang)), None)


@rule.adjust(gangs.gang_colours)
def only_red_and_blue(game: View, colours: tuple[Colour, ...]) -> tuple[Colour, ...]:
    return tuple(colour for colour in colours if colour in FAMILIES)


@rule.adjust(gangs.fee)
def changing_sides_is_free(game: View, fee: int | None, twin: Creature) -> int | None:
    return None if game[GANG, twin] else fee


@rule.adjust(gangs.leaders)
def the_oldest_leads_until_a_tie_is_settled(
    game: View, leaders: tuple[Creature, ...], gang: Colour
) -> tuple[Creature, ...]:
    return leaders[:1]


@rule.whenever(GANG, MOJO, after=[gangs.a_gang_without_a_colour_disbands])
def ties_then_traitors_then_endings(game: Game) -> None:
    _settle_ties(game)
    sizes = [len(gangs.members(game, gang)) for gang in FAMILIES]
    if not game[AT_WAR] and all(sizes) and sum(sizes) >= game[WAR_SIZE]:
        game.happen(WarBegan())
    if game[AT_WAR] and not _a_traitor_crosses(game):  # after a traitor, all this is checked afresh
        _end_the_war(game)


def _settle_ties(game: Game) -> None:
    for gang in FAMILIES if game[evil_twins.MOJO_LIMIT] else ():  # with no Mojo to win, a fight settles nothing
        while len(tied := gangs.foremost(game, gang)) > 1:
            if not game.happen(Challenged(tied[0], tied[1], gang)):
                break


def _a_traitor_crosses(game: Game) -> bool:
    small, large = sorted(FAMILIES, key=lambda gang: len(gangs.members(game, gang)))
    few, many = len(gangs.members(game, small)), gangs.members(game, large)
    if 100 * few >= game[TRAITOR_SHARE] * (few + len(many)) or len(many) < 2:
        return False
    traitor = game.pick([twin for twin in many if twin not in gangs.leaders(game, large)])
    return game.happen(Betrayed(traitor, large, small, share(game[TREASURY, large], 1, len(many)))) is not None


def _end_the_war(game: Game) -> None:
    left = [gang for gang in FAMILIES if gangs.members(game, gang)]
    if not left:
        game_end.lose(game, "the end of both gangs")
    elif len(left) == 1:
        _the_don_wins(game, left[0], "leading the last gang")


def _the_don_wins(game: Game, gang: Colour, feat: str) -> None:
    if winner := don(game, gang):
        game_end.win(game, [winner], feat)


@rule.carry_out(Challenged)
def they_fight_on_no_ground(game: Game, challenged: Challenged) -> None:
    gang_fights.contest(game, challenged.twin, challenged.rival, None)


@rule.carry_out(WarBegan)
def there_is_no_going_back(game: Game, began: WarBegan) -> None:
    game[AT_WAR] = True


@rule.carry_out(Betrayed)
def it_changes_sides_and_hides(game: Game, betrayed: Betrayed) -> None:
    game[TREASURY, betrayed.gang] -= betrayed.loot
    game[TREASURY, betrayed.rival] += betrayed.loot
    game.happen(gangs.Joins(betrayed.twin, betrayed.rival))
    watched = {game[POSITION, twin] for twin in gangs.members(game, betrayed.gang)}
    if hideouts := [square for square in boards.track(game, "m") if square not in watched]:
        game.happen(Fled(betrayed.twin, game.pick(hideouts)))
    else:
        _the_don_wins(game, betrayed.gang, "leaving a traitor nowhere to hide")


@rule.carry_out(Fled)
def it_does_not_land(game: Game, fled: Fled) -> None:
    creatures.put(game, fled.twin, fled.square)
