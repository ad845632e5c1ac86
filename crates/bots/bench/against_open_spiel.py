"""Plays the expert against OpenSpiel's MCTS bot on 5x5 boxes, with OpenSpiel as the referee.

Usage: against_open_spiel.py PATH_TO_BOTS_BENCH

OpenSpiel numbers edges as the rules crate does. Both sides are timed in CPU seconds.
"""

import math
import subprocess
import sys
import time
from dataclasses import dataclass

import pyspiel

GAMES = 100
NODES = 3_000_000  # Budget::DEFAULT
WINS_NEEDED = 95
GAME = pyspiel.load_game("dots_and_boxes", {"num_rows": 5, "num_cols": 5})
# The settings of OpenSpiel's own MCTS example: UCT constant 2, one rollout, solved states backed up.
UCT_CONSTANT = 2.0
MEMORY_MB = 1000
# MCTS stops early once it has solved a position, so its other moves get this much more than their share.
HEADROOM = 1.5


@dataclass
class Clock:
    seconds: float = 0.0
    moves: int = 0

    def add(self, seconds: float) -> None:
        self.seconds += seconds
        self.moves += 1

    def mean(self) -> float:
        return self.seconds / self.moves


class Expert:
    """The expert at its default budget, in a `bots-bench seat` process."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        self.clock = Clock()

    def choose(self, state: pyspiel.State, seed: int) -> int:
        assert self.process.stdin and self.process.stdout
        print(6, 6, NODES, seed, *state.history(), file=self.process.stdin, flush=True)
        edge, seconds = self.process.stdout.readline().split()
        self.clock.add(float(seconds))
        return int(edge)


class Mcts:
    """OpenSpiel's C++ bot. Its own time limit goes by the wall clock, so time is turned into simulations."""

    def __init__(self) -> None:
        self.clock = Clock()
        self.simulations = 0
        # By the number of moves played, as later rollouts are shorter.
        self.simulations_per_second: dict[int, float] = {}

    def choose(self, state: pyspiel.State, seed: int, seconds: float) -> int:
        played = state.move_number()
        if played not in self.simulations_per_second:
            self.search(state, seed, 1000)
        root, spent = self.search(state, seed, math.ceil(seconds * self.simulations_per_second[played]))
        self.clock.add(spent)
        self.simulations += root.explore_count
        return int(root.best_child().action)

    def search(self, state: pyspiel.State, seed: int, simulations: int) -> tuple[pyspiel.SearchNode, float]:
        played = state.move_number()
        move_seed = seed * GAME.max_game_length() + played
        evaluator = pyspiel.RandomRolloutEvaluator(1, move_seed)
        bot = pyspiel.MCTSBot(GAME, evaluator, UCT_CONSTANT, simulations, MEMORY_MB, True, move_seed, False)
        started = time.process_time()
        root = bot.mcts_search(state)
        spent = time.process_time() - started
        self.simulations_per_second[played] = root.explore_count / spent
        return root, spent


def expert_wins(expert: Expert, mcts: Mcts, seed: int) -> bool:
    seat = seed % 2
    state = GAME.new_initial_state()
    while not state.is_terminal():
        if state.current_player() == seat:
            edge = expert.choose(state, seed)
        else:
            edge = mcts.choose(state, seed, HEADROOM * expert.clock.mean())
        state.apply_action_with_legality_check(edge)
    return bool(state.returns()[seat] > 0)


def warm_up(expert: Expert) -> None:
    """One game of self-play, so that the expert has a mean time before the first real game."""
    state = GAME.new_initial_state()
    while not state.is_terminal():
        state.apply_action_with_legality_check(expert.choose(state, GAMES))


def verdict(figure: str, target: str, is_met: bool) -> bool:
    print(f"  {figure} (target: {target}; {'met' if is_met else 'MISSED'})")
    return is_met


def main(bench: str) -> bool:
    print(f"The expert against OpenSpiel's MCTS bot on 5x5 boxes, {GAMES} games, sides alternating")
    pipe = subprocess.PIPE
    with subprocess.Popen([bench, "seat"], stdin=pipe, stdout=pipe, text=True) as process:
        expert, mcts, wins = Expert(process), Mcts(), 0
        warm_up(expert)
        for seed in range(GAMES):
            wins += expert_wins(expert, mcts, seed)
            if (seed + 1) % 10 == 0:
                print(f"  {wins} of {seed + 1}", flush=True)
    ours, theirs = expert.clock.mean(), mcts.clock.mean()
    simulations = mcts.simulations // mcts.clock.moves
    times = f"mean move: expert {ours * 1e3:.0f} ms, MCTS {theirs * 1e3:.0f} ms and {simulations} simulations"
    is_fair = verdict(times, "MCTS has at least as long", theirs >= ours)
    return verdict(f"the expert wins {wins} of {GAMES}", str(WINS_NEEDED), wins >= WINS_NEEDED) and is_fair


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(sys.argv[1]) else 1)
