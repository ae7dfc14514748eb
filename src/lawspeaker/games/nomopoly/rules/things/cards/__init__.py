"""For each player there are {common_copies} of every Common card, {uncommon_copies} of every Uncommon one and
{rare_copies} of every Rare one. A Unique card exists once. When players come or go, cards are added to the Deck or
taken from it, as far as that can be done. When the Deck is empty, the Discard Pile becomes the Deck.

At the end of each turn a player with fewer than {hand_limit} cards draws one at random. Nobody sees the Deck, and only
its holder sees a hand, but their sizes are public. Cards in hand can be traded, and are not items. A player on a board
may play a card at any time. An Instant is then discarded, a Permanent stays in the Playing Field, and a Square card
stays on the player's square. No two of one name stay in the same place. The cards of a leaver, or of a destroyed
square, are discarded.

- Warp (Common Instant): jump to the sibling.
- Warp hole (Common Square): a player who lands here jumps to the sibling.
- Tree planting (Common Instant): a tree grows on a random square.
- Dash (Common Instant): move forward by a die of {dash_faces} faces.
- Ax (Uncommon Instant): gain an Ax.
- Fast World (Uncommon Permanent): every turn's roll is one more. It discards Slow World.
- Slow World (Uncommon Permanent): every turn's roll is one less, but never below 0. It discards Fast World.
- Teleport (Rare Instant): jump to any square of either board.
- Dash Plate (Rare Square): a player who lands here, or is here when it is laid, moves as by Dash.
- Earthquake (Unique Instant): every card on a square is discarded."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.things.cards import dealing, effects

rule = Rule("nomopoly/cards", "Cards", includes=[effects.rule, dealing.rule])
