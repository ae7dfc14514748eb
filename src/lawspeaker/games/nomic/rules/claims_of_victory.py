"""A player who believes that they have won may claim victory, and say why. Play stands still while the claim is voted
on as an urgent matter. If it is accepted the win is recorded, the winner becomes Leader, and play goes on. If not,
they may not claim again for {retry_hours}."""

from lawspeaker.engine import EVERYONE, Action, Game, Player, Prose, Rule, Sender, View
from lawspeaker.engine.values import HOUR
from lawspeaker.games.nomic.rules import winning
from lawspeaker.procedure import leader, offices, proposals, standstill, voting
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.standstill import Business

rule = Rule(
    "nomic/claims-of-victory",
    "Claims of victory",
    needs=[voting.rule, winning.rule],
    brings=[leader.rule],
    includes=[standstill.rule],
)
RETRY_HOURS = rule.hours("retry_hours", 120)
CLAIM = rule.variable("_claim", holds=Proposal | None, default=None, seen_by=EVERYONE)
FAILED_AT = rule.attribute("_failed_at", of=Player, holds=float | None, seen_by=EVERYONE)


@rule.action("claim victory: {grounds}", seen_by=EVERYONE)
class Claim(Action):
    """Ask the players to agree that you have won."""

    grounds: Prose


@rule.action("crown {player}: {grounds}", sender=Sender.EITHER)
class Crown(Change):
    """Record a win, and make the winner Leader."""

    player: Player
    grounds: Prose


@rule.bar(Claim)
def not_soon_after_a_failed_claim(game: View, player: Player) -> str | None:
    failed_at = game[FAILED_AT, player]
    return (
        "Your last claim failed too recently."
        if failed_at and game.now - failed_at < game[RETRY_HOURS] * HOUR
        else None
    )


@rule.carry_out(Claim)
def it_goes_to_a_vote(game: Game, claim: Claim) -> None:
    crown = Crown(claim.actor, claim.actor, claim.grounds)
    game[CLAIM] = proposals.put_forward(game, claim.actor, "A claim of victory", [crown], urgent=True)


@rule.bar(Action, unless=Business)
def play_waits_for_the_vote(game: View, player: Player) -> str | None:
    return f"Play stands still until proposal {game[CLAIM]}, a claim of victory, is settled." if game[CLAIM] else None


@rule.adjust(standstill.halted)
def so_do_the_deadlines(game: View, halted: str | None) -> str | None:
    return halted or (f"{game[proposals.AUTHOR, claim]} claims victory" if (claim := game[CLAIM]) else None)


@rule.after(proposals.Closed)
def play_goes_on(game: Game, closed: proposals.Closed) -> None:
    if closed.proposal == game[CLAIM]:
        game[CLAIM], claimant = None, game[proposals.AUTHOR, closed.proposal]
        if closed.status != "accepted" and claimant in game.players:
            game[FAILED_AT, claimant] = game.now


@rule.refuse(Crown)
def only_a_player_is_crowned(game: View, crown: Crown) -> str | None:
    return None if crown.player in game.players else f"{crown.player} is no longer a player."


@rule.carry_out(Crown)
def the_winner_leads(game: Game, crown: Crown) -> None:
    game.happen(winning.Won(crown.player))
    game.happen(offices.Installed(crown.player, leader.LEADER))
