"""The rulebook reports what the players have accepted, and each rule links to the proposals behind
it. If the two disagree, the proposal is right and the host corrects the rule to match."""

from lawspeaker.engine import Rule

rule = Rule("procedure/proposal-prevails", "The proposal prevails")
