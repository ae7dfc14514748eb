"""The gangs' territory, and the Church, which is nobody's."""

from lawspeaker.engine import CANCEL, EVERYONE, Cancel, Game, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, colors, features
from lawspeaker.games.nomopoly.rules.board.boards import NUMBERS, Square
from lawspeaker.games.nomopoly.rules.board.colors import COLOUR, Colour
from lawspeaker.games.nomopoly.rules.board.features import FEATURE
from lawspeaker.games.nomopoly.rules.creatures import evil_twins, gang_fights, gangs
from lawspeaker.games.nomopoly.rules.creatures.creatures import Creature
from lawspeaker.games.nomopoly.rules.creatures.gangs import GANG
from lawspeaker.games.nomopoly.rules.creatures.mafia import families
from lawspeaker.games.nomopoly.rules.creatures.mafia.families import FAMILIES
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.games.nomopoly.rules.things import stores

rule = Rule("nomopoly/mafia-turf", "Turf", needs=[colors.rule, features.rule], includes=[families.rule])
MISSIONARY_HOURS = rule.hours("missionary_hours", 48)
CHURCH = rule.add(features.FEATURES, features.Feature("church", "Church", "m", rebuilds_itself=True))


@rule.event("The missionary arrives.", seen_by=EVERYONE, awaited="A missionary builds a new Church")
class MissionaryArrives(calendar.Expiry):
    pass


@rule.query
def turf(game: View, square: Square) -> Colour | None:
    """The gang whose territory it is. None is neutral."""
    colour = colors.active_colour(game, square)
    return colour if colour in FAMILIES else None


@rule.adjust(gang_fights.ground_bonus)
def the_leader_backs_its_own_turf(game: View, added: int, twin: Creature, square: Square) -> int:
    gang = turf(game, square)
    if gang and gang == game[GANG, twin]:
        return added + game[evil_twins.MOJO, gangs.leaders(game, gang)[0]]
    return added


@rule.after(gang_fights.FightWon)
def turf_goes_to_the_winner(game: Game, won: gang_fights.FightWon) -> None:
    gang = game[GANG, won.winner]
    if gang and turf(game, won.square) not in (None, gang):
        game.happen(colors.Painted(won.square, gang))


@rule.on_enact
def the_first_church(game: Game) -> None:
    features.site_at_random(game, CHURCH, "m")


@rule.replace(gang_fights.Fight)
def no_fighting_in_church(game: Game, fight: gang_fights.Fight) -> Cancel | None:
    return CANCEL if game[FEATURE, fight.square] == CHURCH else None


@rule.replace(colors.Painted)
def no_paint_sticks_to_it(game: Game, painted: colors.Painted) -> Cancel | None:
    return CANCEL if game[FEATURE, painted.square] == CHURCH else None


@rule.refuse(stores.UsePaintCan)
def no_paint_is_wasted_on_it(game: View, use: stores.UsePaintCan) -> str | None:
    square = use.square or game[boards.SQUARE, use.actor]
    return "The Church cannot be painted." if game[FEATURE, square] == CHURCH else None


@rule.whenever(FEATURE, COLOUR)
def there_is_always_a_bare_church(game: Game) -> None:
    churches = game.where(FEATURE, CHURCH)
    for square in churches:
        game[COLOUR, square] = None
    if churches:
        game.cancel(MissionaryArrives())
    elif not game.is_scheduled(MissionaryArrives()):
        game.schedule(MissionaryArrives(), hours=game[MISSIONARY_HOURS])


@rule.carry_out(MissionaryArrives)
def a_new_church_or_doom(game: Game, arrives: MissionaryArrives) -> None:
    if not features.site_at_random(game, CHURCH, "m"):
        game_end.lose(game, "Doom")


@rule.whenever(COLOUR, NUMBERS, FEATURE, GANG, after=[families.ties_then_traitors_then_endings])
def the_whole_board_wins(game: Game) -> None:
    for gang in FAMILIES:
        squares = (boards.square_at("m", number) for number in game[NUMBERS])
        if all(game[COLOUR, square] == gang or game[FEATURE, square] == CHURCH for square in squares):
            owners = {evil_twins.player_of(game, twin) for twin in gangs.members(game, gang)}
            game_end.win(game, [player for player in game.players if player in owners], "claiming the whole M board")
