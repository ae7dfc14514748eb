"""Anyone may guess a hidden number. A bell rings every {hours} hours."""

from lawspeaker.engine import EVERYONE, NOBODY, Action, Event, Game, Player, Rule

rule = Rule("bell", "Bell")
HOURS = rule.parameter("hours", 50)
HIDDEN = rule.variable("hidden", holds=int, default=0, seen_by=NOBODY)


@rule.action("guess {number}", seen_by=EVERYONE)
class Guess(Action):
    number: int


@rule.event("{player} has guessed it.", seen_by=EVERYONE)
class Guessed(Event):
    player: Player


@rule.event("The bell rings.", seen_by=EVERYONE)
class Rings(Event):
    pass


@rule.on_enact
def it_begins(game: Game) -> None:
    game[HIDDEN] = 271_828 * 3
    game.schedule(Rings(), hours=game[HOURS])


@rule.carry_out(Rings)
def it_rings_again(game: Game, rings: Rings) -> None:
    game.schedule(Rings(), hours=game[HOURS])


@rule.carry_out(Guess)
def a_right_guess_is_told(game: Game, guess: Guess) -> None:
    if guess.number == game[HIDDEN]:
        game.happen(Guessed(guess.actor))
