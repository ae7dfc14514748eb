"""Bringing a stored game up to the revisions of the installed rules."""

from lawspeaker.engine import core
from lawspeaker.engine.game import Game
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.view import View


def outdated(game: View) -> list[Rule]:
    parts = game.law.parts
    stored = zip(parts.values(), game.each(core.REVISION, parts), strict=True)
    return [part for part, revision in stored if revision != part.revision]


def upgrade(game: Game) -> None:
    """Bring a stored game up to the revisions of the installed rules, in public."""
    for part in outdated(game):
        stored = game[core.REVISION, part.id]
        if stored > part.revision:
            game.refuse(f"This game was last played with a newer version of the rule {part.id}. Upgrade the server.")
        for revision in range(stored + 1, part.revision + 1):
            game._call(game.law.clauses("migrate", (part, revision)))
        game[core.REVISION, part.id] = part.revision
        holder = game.law.holders[part.id]
        game.happen(core.Revised(holder.rule.id, holder.title, part.revision))
