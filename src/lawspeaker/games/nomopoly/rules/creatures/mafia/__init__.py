"""Every player is in the mafia. There are only two gangs, red and blue, and M squares of neither colour are neutral
territory. Only a twin with no gang pays to join one. Members who tie for the lead fight at once, wherever they are,
with no bonus and no change of gang. The player whose twin leads a gang is its Don.

Twins no longer take turns by themselves. Once in {steering_hours} a player may steer each twin of theirs forward or
backward, by any total that their own next roll could give.

A Don's Yes or No counts {don_votes} times, and each midnight the Don gets {black_market} for each member. The Don is
told of each vote that a member's player casts. That player may spoof, by naming a false vote too: {fooled_chance}% of
the time the Don is told the false one, {caught_chance}% the true one with a warning, and otherwise just the true one.

In a gang fight on red or blue, members of that gang add their leader's Mojo, and the square then takes the winner's
colour. The Church stands on a vacant M square. It has no colour, and no gang fights happen there. If it is destroyed a
missionary builds another in {missionary_hours}, and if there is no room for it everyone loses by Doom. When every other
M square has one gang's colour, all its members' players win.

The rest applies from the first time that both gangs exist, with {war_size} members between them. While a gang has less
than {traitor_share}% of all members, a random member of the other, never its leader, turns traitor. It brings its share
of the treasury, and flees to a random M square free of its old gang. If there is none, its old Don wins. If only one
gang is left its Don wins, and if none is left everyone loses."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.creatures.mafia import dons, families, steering, turf

rule = Rule("nomopoly/mafia", "The mafia", includes=[families.rule, steering.rule, dons.rule, turf.rule])
