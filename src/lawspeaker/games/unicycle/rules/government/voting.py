"""Players vote Yes or No in public, and may change a vote until the count, which comes once all have voted or
after {vote_hours}. The author counts as Yes, and may withdraw until someone else has voted. A proposal is
accepted if Yes outnumbers No. Without a quorum of {quorum} besides its author, it is dead.

Where two or more people play, bots have no vote. Beside one person, they vote Yes."""

from lawspeaker.engine import Rule
from lawspeaker.procedure import voting, withdrawing

rule = Rule("unicycle/voting", "Voting", includes=[withdrawing.rule])
rule.sets(voting.QUORUM, 1)
