"""A Zombie appears on a random square with one Ax, and warps to another every {warp_hours} hours. A player who lands on
it with an Ax duels it. It takes no wounds and never gives up an Ax, but it takes one when it wins, unless it has
{most_axes}. When it loses it vanishes for {grave_hours}, and then reappears on a random square with the Axes that it
had.

The Zombie Orb is a Rare item that works from anywhere. It gives the Zombie an Ax or takes one away, at random, but
never takes the last or gives one too many."""

from lawspeaker.engine import CANCEL, EVERYONE, Cancel, Count, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures, twin_beatings
from lawspeaker.games.nomopoly.rules.fighting import ax_duels, street_fights
from lawspeaker.games.nomopoly.rules.fighting.ax_duels import Fighter
from lawspeaker.games.nomopoly.rules.things import items, rare_items
from lawspeaker.games.nomopoly.rules.travel import landing

rule = Rule("nomopoly/zombie", "The Zombie", needs=[ax_duels.rule, rare_items.rule, creatures.rule])
MOST_AXES = rule.parameter("most_axes", 4, least=2, most=100)
GRAVE_HOURS = rule.hours("grave_hours", 24)
ZOMBIE = rule.add(creatures.SPECIES_KINDS, creatures.Species("zombie", "Zombie"))
ORB = rule.add(items.KINDS, items.ItemKind("zombie-orb", "Zombie Orb", rare=True))
ZOMBIE_AXES = rule.variable("zombie_axes", holds=Count, default=1, seen_by=EVERYONE)


@rule.action("use [a] zombie orb", "use the zombie orb", text="{actor} uses a Zombie Orb.", seen_by=EVERYONE)
class UseOrb(items.Using):
    """Give the Zombie an Ax, or take one away, as chance has it."""


@rule.event(seen_by=EVERYONE, awaited="The Zombie warps")
class NextWarp(calendar.CreatureTurn):
    every = calendar.regularly(rule, "warp_hours", 36)


@rule.event(seen_by=EVERYONE, awaited="The Zombie rises again")
class Rises(calendar.Expiry):
    pass


@rule.event("The Zombie appears on {square}.", seen_by=EVERYONE)
class Warped(Event):
    square: Square


@rule.event("The Zombie vanishes.", seen_by=EVERYONE)
class Vanished(Event):
    zombie: creatures.Creature


@rule.event("The Zombie's Axes now number {axes}.", seen_by=EVERYONE)
class Rearmed(Event):
    axes: int


def _is_zombie(game: View, fighter: Fighter) -> bool:
    return ax_duels.is_a(game, fighter, ZOMBIE)


@rule.on_enact
def it_first_walks(game: Game) -> None:
    game.happen(Rises())
    calendar.again(game, NextWarp())


@rule.carry_out(Rises)
def it_rises_anywhere(game: Game, rises: Rises) -> None:
    game.happen(Warped(boards.random_square(game)))


@rule.carry_out(NextWarp)
def it_warps_if_it_is_about(game: Game, timer: NextWarp) -> None:
    if creatures.of_species(game, ZOMBIE):
        game.happen(Warped(boards.random_square(game)))
    calendar.again(game, timer)


@rule.carry_out(Warped)
def its_arrival_starts_no_duel(game: Game, warped: Warped) -> None:
    for zombie in creatures.of_species(game, ZOMBIE) or [creatures.spawn(game, ZOMBIE, warped.square)]:
        creatures.put(game, zombie, warped.square)


@rule.after(
    landing.Meets,
    after=[twin_beatings.each_twin_sets_upon_them, street_fights.the_more_members_the_likelier],
    before=[ax_duels.the_armed_pick_a_fight],
)
def the_armed_must_fight_it(game: Game, meets: landing.Meets) -> None:
    for zombie in creatures.on(game, meets.square, ZOMBIE):
        if landing.is_there(game, meets) and ax_duels.axes(game, meets.player):
            game.happen(ax_duels.Duel(meets.player, zombie, meets.square))


@rule.adjust(ax_duels.axes)
def it_fights_with_its_own(game: View, axes: int, fighter: Fighter) -> int:
    return game[ZOMBIE_AXES] if _is_zombie(game, fighter) else axes


@rule.replace(ax_duels.AxTaken)
def it_can_carry_no_more(game: Game, taken: ax_duels.AxTaken) -> Cancel | None:
    return CANCEL if _is_zombie(game, taken.winner) and game[ZOMBIE_AXES] >= game[MOST_AXES] else None


@rule.after(ax_duels.AxTaken)
def it_keeps_what_it_wins(game: Game, taken: ax_duels.AxTaken) -> None:
    if _is_zombie(game, taken.winner):
        game.happen(Rearmed(game[ZOMBIE_AXES] + 1))


@rule.after(ax_duels.Beaten)
def a_defeat_lays_it(game: Game, beaten: ax_duels.Beaten) -> None:
    if _is_zombie(game, beaten.loser):
        game.happen(Vanished(int(beaten.loser)))


@rule.carry_out(Vanished)
def but_not_for_long(game: Game, vanished: Vanished) -> None:
    creatures.remove(game, vanished.zombie)
    game.schedule(Rises(), hours=game[GRAVE_HOURS])


@rule.bar(UseOrb)
def it_takes_an_orb(game: View, player: Player) -> str | None:
    return items.unless_carrying(game, player, ORB)


@rule.carry_out(UseOrb)
def one_more_or_one_fewer(game: Game, use: UseOrb) -> None:
    items.use_up(game, use.actor, ORB)
    axes = game[ZOMBIE_AXES]
    gains = axes <= 1 or (axes < game[MOST_AXES] and game.roll(2) == 2)
    game.happen(Rearmed(axes + 1 if gains else axes - 1))


@rule.carry_out(Rearmed)
def it_has_so_many(game: Game, rearmed: Rearmed) -> None:
    game[ZOMBIE_AXES] = rearmed.axes
