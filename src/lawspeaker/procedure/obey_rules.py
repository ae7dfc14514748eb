"""Every player is bound by every rule. A submission that is malformed, or that would break a rule,
is refused whole with the reason. Whatever the player sent before still stands. So does a
command in it that has already rolled dice or met a secret, along with those before that one."""

from lawspeaker.engine import Rule, View, core

rule = Rule("procedure/obey-rules", "Obey the rules")


@rule.adjust(core.rule_against_nonsense)
def nonsense_is_refused(game: View, cited: str | None) -> str | None:
    return game.law.holders[rule.id].rule.id  # a game's own rule may include this one
