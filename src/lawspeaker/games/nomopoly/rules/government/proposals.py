"""Any player may propose, at any time and from anywhere, to enact, repeal or reword rules, to set their figures, to add
a rule in words, or to edit the state of the game. Proposals are numbered from {first_number}, and a player may have
{open_limit} in Voting at once. The author may withdraw one from Voting, free of charge. An accepted proposal takes
effect as a whole once the effects of its count are done; if by then it cannot, it lapses."""

from lawspeaker.engine import Rule
from lawspeaker.procedure import proposals

rule = Rule("nomopoly/proposals", "Proposals", includes=[proposals.rule])
rule.sets(proposals.OPEN_LIMIT, 1)
