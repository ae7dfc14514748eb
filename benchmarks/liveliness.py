"""What happens in a game of Nomopoly among four bots, on average. Give the number of games to play fewer."""

import sys
import time
from collections import Counter

from lawspeaker import games
from lawspeaker.engine import Event
from lawspeaker.games.nomopoly.rules.creatures import gang_fights
from lawspeaker.games.nomopoly.rules.fighting import ax_duels, wounds
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.games.nomopoly.rules.magic.spells import casting
from lawspeaker.games.nomopoly.rules.things import buildings
from lawspeaker.games.nomopoly.rules.travel import turns
from lawspeaker.simulation.playing import play_on, seat_bots

DAY = 24 * 60 * 60
COUNTED: dict[type[Event], str] = {
    turns.TurnBegan: "turns",
    ax_duels.Duel: "duels",
    gang_fights.Fight: "gang fights",
    wounds.Wounded: "wounds",
    wounds.Died: "deaths",
    casting.Worked: "spells",
    buildings.Built: "buildings",
}


def measure(preset: str, count: int) -> None:
    catalogue, started = games.load("nomopoly"), time.process_time()
    totals: Counter[str] = Counter()
    feats: Counter[str] = Counter()
    days = []
    for seed in range(count):
        admin = seat_bots(catalogue, preset, 4, seed)
        events = [h.event for entries in play_on(admin) for entry in entries for h in entry.happenings]
        totals.update(COUNTED[type(event)] for event in events if type(event) in COUNTED)
        feats[next((event.feat for event in events if isinstance(event, game_end.Wins)), "no feat")] += 1
        days.append(round(admin.game.now / DAY))
    print(f"{preset}: {(time.process_time() - started) / count:.2f} s of processor time a game")
    print(f"  days: {sorted(days)[count // 2]} at the median, from {min(days)} to {max(days)}")
    print("  " + ", ".join(f"{name}: {totals[name] / count:.1f}" for name in COUNTED.values()))
    print("  won by " + ", ".join(f"{feat}: {times}" for feat, times in feats.most_common()))


if __name__ == "__main__":
    for name in ("classic", "full"):
        measure(name, int(sys.argv[1]) if sys.argv[1:] else 100)
