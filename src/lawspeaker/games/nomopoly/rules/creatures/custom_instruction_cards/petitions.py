"""How the players get rid of a card."""

from typing import Literal

from lawspeaker.engine import EVERYONE, PLAYERS, Action, Event, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules.creatures import instruction_cards
from lawspeaker.games.nomopoly.rules.creatures.custom_instruction_cards import writing
from lawspeaker.games.nomopoly.rules.creatures.instruction_cards import QUEUE, Card

rule = Rule("nomopoly/card-petitions", "Petitions against cards", includes=[writing.rule])
PETITION_SHARE = rule.parameter("petition_share", 70, least=1, most=100)

Stance = Literal["support", "oppose"]
PETITIONED = rule.attribute("petitioned", of=Card, holds=bool, default=False, seen_by=EVERYONE)
STANCE = rule.attribute("stance", of=tuple[Card, Player], holds=Stance | None, seen_by=EVERYONE)
STRUCK_OUT = rule.variable("struck_out", holds=tuple[str, ...], default=(), seen_by=EVERYONE)  # of the Robot's own


@rule.action("petition [against] {card}", text="{actor} opens a petition against the card {card}.", seen_by=EVERYONE)
class Petition(Action):
    """Ask the players to do away with one of the Robot's cards. This is not itself a vote."""

    card: Card


class Answer(Action):
    card: Card


@rule.action(
    "support [the] petition [against] {card}", text="{actor} supports the petition against {card}.", seen_by=EVERYONE
)
class SupportPetition(Answer):
    """Vote to do away with a card."""


@rule.action(
    "oppose [the] petition [against] {card}", text="{actor} opposes the petition against {card}.", seen_by=EVERYONE
)
class OpposePetition(Answer):
    """Vote to keep a card."""


@rule.event("The petition succeeds, and the card {card} is no more.", seen_by=EVERYONE)
class Upheld(Event):
    card: Card


@rule.event("The petition against the card {card} is dropped.", seen_by=EVERYONE)
class Dropped(Event):
    card: Card


def _voters(game: View) -> list[Player]:
    return list(core.people(game) or game.players)


@rule.refuse(Petition)
def one_for_each_card(game: View, petition: Petition) -> str | None:
    return "A petition against that card is open already." if game[PETITIONED, petition.card] else None


@rule.carry_out(Petition)
def it_is_open(game: Game, petition: Petition) -> None:
    game[PETITIONED, petition.card] = True


@rule.bar(Answer)
def only_voters_and_only_on_a_petition(game: View, player: Player) -> str | None:
    if not game.where(PETITIONED, True):
        return "No petition is open."
    return None if player in _voters(game) else "Bots never decide for people."


@rule.refuse(Answer)
def only_on_that_petition(game: View, answer: Answer) -> str | None:
    return None if game[PETITIONED, answer.card] else "No petition against that card is open."


@rule.carry_out(Answer)
def the_latest_answer_counts(game: Game, answer: Answer) -> None:
    game[STANCE, (answer.card, answer.actor)] = "support" if isinstance(answer, SupportPetition) else "oppose"


@rule.whenever(STANCE, PLAYERS, core.IS_BOT)
def enough_votes_settle_it(game: Game) -> None:
    for card in game.where(PETITIONED, True):
        stances = [game[STANCE, (card, voter)] for voter in _voters(game)]
        needed = max(game[PETITION_SHARE] * len(stances), 1)
        if 100 * stances.count("support") >= needed:
            game.happen(Upheld(card))
        elif 100 * stances.count("oppose") >= needed or card not in instruction_cards.catalogue(game):
            game.happen(Dropped(card))


@rule.carry_out(Upheld)
def the_card_is_no_more(game: Game, upheld: Upheld) -> None:
    game[QUEUE] = tuple(card for card in game[QUEUE] if card != upheld.card)
    if game[writing.WRITTEN_CARD, upheld.card]:
        game[writing.WRITTEN_CARD, upheld.card] = ()
    else:
        game[STRUCK_OUT] += (upheld.card,)


@rule.carry_out(Upheld)
@rule.carry_out(Dropped)
def the_petition_is_closed(game: Game, closed: Upheld | Dropped) -> None:
    game[PETITIONED, closed.card] = False
    for player in game.players:
        game[STANCE, (closed.card, player)] = None


@rule.adjust(instruction_cards.catalogue, before=[writing.written_cards_may_be_queued])
def a_struck_card_cannot_be_queued(game: View, cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(card for card in cards if card not in game[STRUCK_OUT])
