import random

import pytest

import search_kit as sk


class Nested(sk.Game):
    """A state is a depth and a tree of tuples."""

    def __init__(self, *movers):
        self.movers = movers

    def to_move(self, state):
        return self.movers[state[0] % len(self.movers)]

    def moves(self, state):
        return range(len(state[1]))

    def play(self, state, move):
        return state[0] + 1, state[1][move]

    def outcome(self, state):
        return state[1] if state[0] == 4 else None


def tree(rng, leaf, depth=4):
    return tuple(tree(rng, leaf, depth - 1) for _ in range(rng.randint(1, 3))) if depth else leaf()


def naive(game, state):
    if game.outcome(state) is not None:
        return game.outcome(state)
    values, mover = (
        [naive(game, game.play(state, it)) for it in game.moves(state)],
        game.to_move(state),
    )
    if isinstance(mover, int):
        return max(values, key=lambda payoffs: payoffs[mover])
    return {"max": max(values), "min": min(values), "chance": sum(values) / len(values)}[mover]


@pytest.mark.parametrize("seed", range(40))
def test_each_exact_search_gives_the_naive_value(seed):
    rng = random.Random(seed)
    start = 0, tree(rng, lambda: rng.randint(-5, 5))
    plain, dice = Nested("max", "min"), Nested("min", "chance", "max")
    exact = [sk.minimax, sk.alpha_beta, lambda *it: sk.deepen(Estimating(*it[0].movers), it[1])]
    for game, search in [(plain, sk.solve), *((g, s) for g in (plain, dice) for s in exact)]:
        decision = search(game, start)
        assert decision.value == pytest.approx(naive(game, start))
        assert naive(game, game.play(start, decision.move)) == pytest.approx(decision.value)
    three, start = Nested(0, 1, 2), (0, tree(rng, lambda: tuple(rng.sample(range(9), 3))))
    assert tuple(sk.max_n(three, start).value) == naive(three, start)


class Estimating(Nested):
    def evaluate(self, state):
        return 0


class Nim(sk.Game):
    """Take one to three coins, and win with the last."""

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        return range(1, min(3, state[0]) + 1)

    def play(self, state, move):
        return state[0] - move, "min" if state[1] == "max" else "max"

    def outcome(self, state):
        return None if state[0] else -1 if state[1] == "max" else 1

    def evaluate(self, state):
        return 0


def test_monte_carlo_finds_the_win_and_a_clock_still_gives_a_move():
    assert sk.monte_carlo(Nim(), (7, "max"), playouts=3000).move == 3
    hurried = sk.deepen(Nim(), (10**6, "max"), time_limit=0)
    assert (hurried.move in (1, 2, 3), hurried.reason) == (True, "time")


@pytest.mark.parametrize("search", [sk.minimax, sk.alpha_beta, sk.deepen, sk.solve, sk.monte_carlo])
@pytest.mark.parametrize("method", ["to_move", "moves", "play", "outcome"])
def test_an_exception_comes_out_unchanged(search, method):
    game, raised = Nim(), LookupError("mine")

    def failing(state, *rest):
        if state[0] < 4:
            raise raised
        return getattr(Nim, method)(game, state, *rest)

    setattr(game, method, failing)
    with pytest.raises(LookupError) as caught:
        search(game, (8, "max"))
    assert caught.value is raised


def test_a_mistake_is_an_ordinary_exception():
    start = 0, ((((7,),),),)
    with pytest.raises(ValueError, match="max, min, chance"):
        sk.minimax(Nested("white"), start)
    with pytest.raises(NotImplementedError, match="evaluate"):
        sk.alpha_beta(Nested("max"), start, depth=1)
    with pytest.raises(ValueError, match="from -1 to 1"):
        sk.monte_carlo(Nested("max"), start)
    with pytest.raises(TypeError, match="unhashable"):
        sk.solve(Nim(), [5, "max"])
    with pytest.raises(ValueError, match="payoff"):
        sk.max_n(Nested(5), (0, (((((1, 2),),),),)))


def test_a_state_that_is_changed_or_an_outcome_that_is_a_bool_is_refused():
    game = Nim()
    game.play = lambda state, move: state.__setitem__(0, state[0] - move) or state
    with pytest.raises(ValueError, match="new state"):
        sk.alpha_beta(game, [5, "max"])
    game.outcome = lambda state: state[0] == 0
    with pytest.raises(TypeError, match="not a bool"):
        sk.alpha_beta(game, [5, "max"])


def test_monte_carlo_shows_its_tallies_and_uses_a_time_limit():
    decision = sk.monte_carlo(Nim(), (10, "max"))
    assert sum(it.visits for it in decision.tallies) == 1000
    assert (decision.tallies[0].move, decision.tallies[0].mean) == (decision.move, decision.value)
    assert sk.monte_carlo(Nim(), (10, "max"), time_limit=0.3).reason == "time"
