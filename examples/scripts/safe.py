"""The Admin locks a safe with a secret number from 1 to {highest}. Each player has {guesses} guesses, and is told in
private whether each was too high or too low. Whoever opens the safe wins the game."""

from lawspeaker.engine import EVERYONE, NOBODY, OWNER, Action, Count, Event, Game, Player, Rule, View
from lawspeaker.procedure import ending

rule = Rule("safe", "The safe", includes=[ending.rule])
HIGHEST = rule.parameter("highest", 100, least=1, most=1000)
GUESSES = rule.parameter("guesses", 2)

NUMBER = rule.variable("combination", holds=int, default=0, seen_by=NOBODY)
LEFT = rule.attribute("guesses_left", of=Player, holds=Count, default=0, seen_by=EVERYONE)


@rule.action("guess {number}", seen_by=OWNER)
class Guess(Action):
    """Try a number on the safe."""

    number: int


@rule.event("{number} is too {way}.", seen_by=OWNER)
class Missed(Event):
    player: Player
    number: int
    way: str


@rule.on_enact
def lock_it(game: Game) -> None:
    game[NUMBER] = game.roll(game[HIGHEST])


@rule.redraw(NUMBER)
def previews_get_another_number(game: Game) -> None:
    lock_it(game)


@rule.equip
def deal_out_guesses(game: Game, player: Player) -> None:
    game[LEFT, player] = game[GUESSES]


@rule.options(Guess, "number")
def any_on_the_dial(game: View, player: Player) -> list[int]:
    return list(range(1, game[HIGHEST] + 1))


@rule.bar(Guess)
def so_many_guesses(game: View, player: Player) -> str | None:
    return None if game[LEFT, player] else "You have no guesses left."


@rule.carry_out(Guess)
def try_it(game: Game, guess: Guess) -> None:
    game[LEFT, guess.actor] -= 1
    if guess.number == game[NUMBER]:
        ending.declare(game, "won", [guess.actor])
    else:
        game.happen(Missed(guess.actor, guess.number, "high" if guess.number > game[NUMBER] else "low"))
