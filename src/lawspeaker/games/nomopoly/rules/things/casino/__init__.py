"""Each player is given {welcome_chips} in promotional chips when this rule is enacted. They can be bet, but not cashed.
Other chips change to and from whole dollars at any time, one for one, and are counted in cents.

A player with no live Wager of their own may open one. It names a minimum bet, a range of days, and something that the
public history will or will not record on those days. The range starts at least {notice_hours} hours and at most
{furthest_start} days ahead, and lasts at most {longest_range} days. Until it starts, the Wager is Open for Bets: each
player may bet once, for or against, in public and for good. The chips go into its pool, promotional ones first.

It is then In Progress. When its last day is over, those who were right share the pool in proportion to their bets. If
one side has no bet, all who bet share it at once. Whoever opened a Wager may cancel it before it starts, by adding
{cancelling_fee} in chips to the pool, and then everyone else who bet shares it. In those two cases promotional chips
come back promotional. A pool with no winner joins that of a random live Wager or, with none, is lost. A Wager is
Pending Payout only for an instant, and then Dead.

Each midnight the casino adds {subsidy} in chips to the pool of a random live Wager."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.things.casino import payouts

rule = Rule("nomopoly/casino", "The casino", includes=[payouts.rule])
