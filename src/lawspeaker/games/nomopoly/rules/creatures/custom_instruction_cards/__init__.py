"""Once in {writing_hours}, a player on or adjacent to the Robot may write a new card: a name, and one to three of the
Robot's instructions. A Pay or a Zap may be narrowed by board, realm, wounds, laps or Honor, as in "Zap if laps at least
10". A card that picks players out by name, which nobody can change, is rejected, and its writer must still wait. Any
other is pending, and known only to its writer, until it joins the Robot's cards at the next midnight.

Any player may open a petition against any card. Each player has one vote on it, which they may change. Once
{petition_share}% of the players support it, the card is no more, and leaves the queue. Once as many oppose it, the
petition is dropped. While there are people in the game, bots are not counted."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.creatures.custom_instruction_cards import petitions, writing

rule = Rule(
    "nomopoly/custom-instruction-cards", "Players' own instruction cards", includes=[writing.rule, petitions.rule]
)
