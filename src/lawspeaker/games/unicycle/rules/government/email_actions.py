"""A player may act by sending a message to the game's mailing list: to propose, to vote, to pledge or to stand
for office. Its actions are taken in the order written, all or none. Quoted lines, signatures and footers are
no part of it. Orders are secret, and are never taken from the list."""

from lawspeaker.engine import Rule

rule = Rule("unicycle/email-actions", "Acting by e-mail", needs=["proposing"], fills="acting by e-mail")
