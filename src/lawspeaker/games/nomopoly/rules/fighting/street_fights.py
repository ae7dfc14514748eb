"""How a gang mugs a player. Two rival amendments enact it."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.board.colors import Colour
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins, gangs, graffiti, twin_beatings
from lawspeaker.games.nomopoly.rules.creatures.creatures import Creature
from lawspeaker.games.nomopoly.rules.creatures.gangs import TREASURY
from lawspeaker.games.nomopoly.rules.fighting import ax_duels, wounds
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.things.items import Holder, Item
from lawspeaker.games.nomopoly.rules.travel import landing
from lawspeaker.procedure.chance import comes_up
from lawspeaker.procedure.money import MONEY, Balance, Dollars

rule = Rule(
    "nomopoly/street-fights", "Street fights", needs=[gangs.rule, graffiti.rule, ax_duels.rule, wounds.rule, items.rule]
)
MUGGING_CHANCE = rule.parameter("mugging_chance", 10, most=100)
PILE_SIZE = rule.parameter("pile_size", 100, least=1)
MOST_PILES = rule.parameter("most_piles", 10, least=1, most=100)
PILES_TAKEN = rule.parameter("piles_taken", 2, most=100)

LAW = """\
Gangs may own items, which nobody can use. A player who lands among gang members is mugged with a chance of \
{mugging_chance}%% for each of them, and then fights them one by one, until dead or done.

The player rolls their duel dice. The member rolls a twelve-sided die, adds a die for each point of Mojo above zero or \
takes one off for each below, %s. The player's own twin then doubles its total. The player wins a tie.

A member that loses gives up a point of Mojo, and its gang pays spoils. One that wins gains a point, wounds the \
player, and takes spoils for its gang. With the player's own twin, all of that happens twice.

For spoils, the loser's money is laid out in piles of ${pile_size} or, if that would make more than {most_piles}, \
evenly in that many. Each item is another pile. The winner takes {piles_taken} piles at random."""


@rule.event("{player} is mugged on {square}.", seen_by=EVERYONE)
class Mugged(Event):
    player: Player
    square: Square


@rule.event("{player} fights {member}, and rolls {own} against {other}.", seen_by=EVERYONE)
class Brawled(Event):
    player: Player
    member: Creature
    own: int
    other: int


@rule.event("{player} takes {spoils} from the {gang} gang.", seen_by=EVERYONE)
class WonSpoils(Event):
    player: Player
    gang: Colour
    spoils: str


@rule.event("The {gang} gang takes {spoils} from {player}.", seen_by=EVERYONE)
class LostSpoils(Event):
    player: Player
    gang: Colour
    spoils: str


@rule.query
def extra_dice(game: View, member: Creature) -> int:
    return 0


@rule.query
def money_piles(game: View, amount: Balance) -> tuple[Dollars, ...]:
    size, most = game[PILE_SIZE], game[MOST_PILES]
    if amount > size * most:
        each, over = divmod(amount, most)
        return (each + 1,) * over + (each,) * (most - over)
    whole, rest = divmod(max(amount, 0), size)
    return (size,) * whole + ((rest,) if rest else ())


def hoard(gang: Colour) -> Holder:
    return f"gang:{gang}"


@rule.after(landing.Meets, after=[twin_beatings.each_twin_sets_upon_them], before=[ax_duels.the_armed_pick_a_fight])
def the_more_members_the_likelier(game: Game, meets: landing.Meets) -> None:
    chance = game[MUGGING_CHANCE] * len(gangs.members_on(game, meets.square))
    if chance and landing.is_there(game, meets) and comes_up(game, chance):
        game.happen(Mugged(meets.player, meets.square))


@rule.carry_out(Mugged)
def one_at_a_time(game: Game, mugged: Mugged) -> None:
    player = mugged.player
    for member in gangs.members_on(game, mugged.square):
        if landing.is_there(game, landing.Meets(player, mugged.square)):
            own = sum(game.dice(ax_duels.duel_dice(game, player)))
            other = _total_of(game, member, mugged.square) * _times(game, player, member)
            game.happen(Brawled(player, member, own, other))


def _times(game: View, player: Player, member: Creature) -> int:
    return 2 if evil_twins.player_of(game, member) == player else 1


def _total_of(game: Game, member: Creature, square: Square) -> int:
    mojo = game[evil_twins.MOJO, member]
    total = game.roll(12) + sum(game.roll() for _ in range(abs(mojo))) * (1 if mojo > 0 else -1)
    return total + sum(game.roll() for _ in range(extra_dice(game, member))) + graffiti.bonus(game, member, square)


@rule.carry_out(Brawled)
def mojo_then_a_wound_then_spoils(game: Game, brawl: Brawled) -> None:
    player, member, is_won, is_dead = brawl.player, brawl.member, brawl.own >= brawl.other, False
    for _ in range(_times(game, player, member)):
        evil_twins.change_mojo(game, member, -1 if is_won else 1)
        if not (is_won or is_dead):
            is_dead = wounds.inflict(game, player, 1, creatures.creature_name(game, member))
        if gang := game[gangs.GANG, member]:
            _pay_spoils(game, player, gang, to_the_player=is_won)


def _pay_spoils(game: Game, player: Player, gang: Colour, *, to_the_player: bool) -> None:
    loser, winner = (hoard(gang), player) if to_the_player else (player, hoard(gang))
    amount, taken = _draw_piles(game, game[TREASURY, gang] if to_the_player else game[MONEY, player], loser)
    if not (amount or taken):
        return
    spoils = items.described(game, taken, amount)
    game.happen((WonSpoils if to_the_player else LostSpoils)(player, gang, spoils))
    gained = amount if to_the_player else -amount
    game[MONEY, player] += gained
    game[TREASURY, gang] -= gained
    for item in taken:
        items.hand(game, item, winner)


def _draw_piles(game: Game, balance: int, holder: Holder) -> tuple[int, list[Item]]:
    piles: list[tuple[int, Item | None]] = [(amount, None) for amount in money_piles(game, balance)]
    piles += [(0, item) for item in items.held(game, holder)]
    if len(piles) > game[PILES_TAKEN]:
        piles = [piles.pop(game.roll(len(piles)) - 1) for _ in range(game[PILES_TAKEN])]
    return sum(amount for amount, _ in piles), [item for _, item in piles if item is not None]


def _lose_hoards(game: Game, but: tuple[Colour, ...]) -> None:
    kept = [hoard(gang) for gang in but]
    hoarded = [(item, holder) for item, holder in game.items(items.HOLDER) if holder and holder.startswith(hoard(""))]
    items.destroy(game, [item for item, holder in hoarded if holder not in kept])


@rule.whenever(core.NUMBER)
def a_disbanded_gang_loses_its_items(game: Game) -> None:
    _lose_hoards(game, but=gangs.gang_colours(game))


@rule.on_repeal
def gangs_own_items_no_more(game: Game) -> None:
    _lose_hoards(game, but=())
