import numpy as np
import pytest
from helpers import untrained_policy

from deckwright.bots.learned.network import WIDTH
from deckwright.engine.loading.loader import load
from deckwright.engine.players.policy_fitting import fitted
from deckwright.engine.players.policy_format import opened
from deckwright.kit.card_list import STANDARD
from deckwright.training.compiled.self_play import SelfPlay
from deckwright.training.gradient import ACTIVITY_PENALTY, VALUE_WEIGHT, gradient
from deckwright.training.parameters import Parameters, card_parts, weights_of

CURIOSITY, MERCY = 0.3, 0.1


@pytest.fixture(scope="module")
def practice():
    rulebook, file = load("hearts"), untrained_policy("hearts")
    rules, stored = rulebook.settle(), opened(file)
    model, reward = fitted(file, rulebook, rules)
    table = rulebook.own(SelfPlay)(lambda: rulebook.blank(rules), 1, False)
    header = stored.header
    form = Parameters(header.position_blocks, header.move_blocks, card_parts(STANDARD))
    return form, stored.arrays["weights"], table.practise(model, reward, 20, 0.5)


def outputs(layers, experience):
    """Each decision's log chances, value and squared sums, worked out plainly."""
    rows, ends, move = np.asarray(experience.position_rows), experience.position_ends, 0
    for index, count in enumerate(experience.counts):
        sums = layers.of_position[rows[ends[index] : ends[index + 1]]].sum(0)
        dense = layers.dense @ sums.clip(0, 4095 / 512) + layers.bias
        shift, readout, makings = dense.reshape(3, WIDTH)
        logits = []
        for _ in range(count):
            on = list(
                experience.move_rows[experience.move_ends[move] : experience.move_ends[move + 1]]
            )
            logits.append((layers.of_moves[on].sum(0) + shift).clip(0) @ readout)
            move += 1
        value = makings.clip(0) @ layers.readout
        yield logits - np.logaddexp.reduce(logits), value, sums @ sums + dense @ dense


def test_weights_survive_being_taken_up_again(practice):
    form, weights, _ = practice
    assert np.array_equal(weights_of(form.layers(form.of_weights(weights))), weights)


def test_the_bots_whole_numbers_compute_the_network_that_is_trained(practice):
    form, weights, experience = practice
    values = [value for _, value, _ in outputs(form.layers(form.of_weights(weights)), experience)]
    assert np.ptp(values) > 0.5
    assert values == pytest.approx(list(experience.values), abs=0.02)


def test_the_gradient_is_the_slope_of_the_loss(practice):
    form, weights, experience = practice
    vector = form.of_weights(weights).astype(float)
    vector += np.random.default_rng(0).normal(0, 1e-3, form.size)

    def loss(at):
        decisions = zip(
            outputs(form.layers(at), experience),
            experience.chosen,
            experience.advantages,
            strict=True,
        )
        return np.mean(
            [
                -gain * (logs[chosen] + VALUE_WEIGHT * value)
                + (CURIOSITY * np.exp(logs) - MERCY) @ logs
                + ACTIVITY_PENALTY * squares / 2
                for (logs, value, squares), chosen, gain in decisions
            ]
        )

    slope = form.flattened(gradient(form.layers(vector), experience, 1.0, CURIOSITY, MERCY))
    for seed in range(3):
        way = 1e-8 * np.random.default_rng(seed + 1).standard_normal(form.size)
        assert (loss(vector + way) - loss(vector - way)) / 2 == pytest.approx(slope @ way, rel=1e-3)
