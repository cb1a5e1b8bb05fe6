import itertools
import random

import numpy as np
import pytest
from scipy.optimize import minimize

from core.base.messages import UserError
from core.facts import Facts
from core.psl import problem
from core.psl.problem import Targets, prior, reachable, solve, with_names
from core.rules.rule import variables_of
from core.rules.syntax import parse_program


def solved(text, observed, wanted):
    both = Facts.from_triples([*observed, *((*triple, -1.0) for triple in wanted)])
    codes = [
        (both.entity_code(s), both.relation_code(r), both.entity_code(o)) for s, r, o in wanted
    ]
    targets = Targets(*np.array(codes, np.int32).T)
    return solve(parse_program(text), both.select(both.truth >= 0), targets)


LEVELS = [("s", "h", "x"), ("s", "h", "y")]
SEEN = [("s", "p", "x", 0.9), ("s", "p", "y", 0.6), ("s", "q", "x", 1.0)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3: p(A,B) -> h(A,B) ^2", [0.675, 0.45]),
        ("1.5: p(A,B) -> h(A,B)", [0.75, 0.6]),
        ("p(A,B) -> h(A,B) .", [0.9, 0.6]),
        ("1: p(A,B) & !q(A,B) -> h(A,B) ^2", [0, 0.3]),
        ('1: p(A,"x") -> h(A,"y") ^2', [0, 0.45]),
        ("3: h(A,B) ^2\n4: q(A,B) -> !h(A,B) ^2", [0.375, 0.75]),
        ("9: p(A,B) -> h(A,B) ^2\nh(A,+B) <= 1 .", [0.635, 0.365]),
        ("h(A,+B) = 1 .", [0.5, 0.5]),
        ("h(A,+B) = 1 . {B: q(A,B)}", [1, 0]),
        ("h(A,+B) = 1 . {B: !p(A,B)}", [0, 0]),
        ("h(A,+B) / |B| >= 0.3 .", [0.3, 0.3]),
        ("h(A,B) >= p(A,+C) / @Max[|C|, 5] .", [0.3, 0.3]),
        ("1: 2 h(A,B) = p(A,B) ^2", [0.36, 0.24]),
        ("h(A,B) - h(A,C) <= 0 .\nq(A,B) -> h(A,B) .", [1, 1]),
        ("0: p(A,B) -> h(A,B)\nabsent(A,+B) + h(A,C) = 1 .", [0, 0]),
    ],
)
def test_problems_solved_by_hand(text, expected):
    solution = solved(f"{text}\n1: !h(A,B) ^2", SEEN, LEVELS)
    assert solution.truth == pytest.approx(expected, abs=1e-5)
    assert solution.converged
    assert not solution.warnings


def ground_by_brute_force(rule, things):
    terms = variables_of(rule.atoms)
    for values in itertools.product(things, repeat=len(terms)):
        of = dict(zip(terms, values, strict=True))
        if all(of[a] != of[b] for a, b in rule.unequal):
            literals = (*rule.body, rule.head.opposite())
            yield [((of[a.subject], a.relation, of[a.object]), a.negated) for a in literals]


@pytest.mark.parametrize("seed", range(5))
def test_random_problems_agree_with_a_general_optimiser(seed):
    dice = random.Random(seed)
    things = "abc"
    atoms = list(itertools.product(things, "ph", things))
    wanted = [atom for atom in atoms if atom[1] == "h" and dice.random() < 0.8]
    known = {a: dice.random() ** 0.3 for a in atoms if a not in wanted and dice.random() < 0.7}
    rules = ["p(A,B) -> h(A,B)", "h(A,B) & h(B,C) -> h(A,C)", "h(A,B) & (A != B) -> !h(B,A)"]
    rules.append("p(A,B) & !h(A,B) -> h(B,A)")
    text = "\n".join(f"{dice.uniform(0.1, 3)}: {rule} ^{dice.choice('12')}" for rule in rules)
    text += "\n0.3: !h(A,B) ^2"
    slopes, offsets, weights, powers = [], [], [], []
    for statement in parse_program(text):
        for literals in ground_by_brute_force(statement.rule, things):
            slope, offset = np.zeros(len(wanted)), 1.0
            for atom, negated in literals:
                sign = -1 if negated else 1
                offset += sign * known.get(atom, 0) - (not negated)
                slope += sign * np.array([atom == target for target in wanted])
            slopes.append(slope), offsets.append(offset)
            weights.append(statement.weight), powers.append(1 + statement.squared)
    count, weights, powers = len(wanted), np.array(weights), np.array(powers)
    # Each distance is a variable of its own, which makes the problem smooth.
    limits = np.hstack([-np.array(slopes), np.eye(len(slopes))])
    reference = minimize(
        lambda x: weights @ x[count:] ** powers,
        np.ones(limits.shape[1]),
        jac=lambda x: np.append(np.zeros(count), weights * powers * x[count:] ** (powers - 1)),
        bounds=[(0, 1)] * count + [(0, None)] * len(slopes),
        constraints={
            "type": "ineq",
            "fun": lambda x: limits @ x - offsets,
            "jac": lambda _: limits,
        },
        method="SLSQP",
        options={"ftol": 1e-12, "maxiter": 500},
    )
    observed = [(*atom, truth) for atom, truth in known.items()]
    solution = solved(text, observed, wanted)
    assert solution.truth == pytest.approx(reference.x[:count], abs=1e-4)
    assert np.array_equal(solution.truth, solved(text, observed, wanted).truth)


def test_contradictory_hard_rules_are_reported():
    solution = solved("p(A,B) -> h(A,B) .\nh(A,+B) <= 1 .\n1: !h(A,B) ^2", SEEN, LEVELS)
    assert not solution.converged
    assert "h(A,+B) <= 1" in str(solution.warnings[-1])


def test_records_that_break_a_hard_rule_are_reported_and_not_made_worse():
    observed = [*SEEN, ("s", "h", "u"), ("s", "h", "v")]
    solution = solved("5: p(A,B) -> h(A,B) ^2\nh(A,+B) <= 1 .", observed, LEVELS)
    assert solution.truth == pytest.approx([0, 0], abs=1e-4)
    assert "in 1 place" in str(solution.warnings[0])


def test_an_observed_target_is_refused():
    with pytest.raises(UserError, match=r'p\("s","x"\) is both observed and a target'):
        solved("1: !p(A,B)", SEEN, [("s", "p", "x")])


def test_targets_follow_from_what_the_rules_reach(monkeypatch):
    facts = Facts.from_triples([("学生1", "加入", "实验室A"), ("教师1", "管理", "实验室A")])
    program = parse_program(
        "1: 加入(B,A) -> 成员(A,B) ^2\n1: 管理(E,A) & 成员(A,B) -> 指导(E,B) ^2\n"
        '指导(E,B) -> 身份(E,"导师") .'
    )
    facts = with_names(facts, [statement.rule.head for statement in program])
    assert len(reachable(program, facts, chained=False)) == 1
    targets = reachable(program, facts)
    solution = solve([*program, prior("成员"), prior("指导")], facts, targets)
    found = set(problem.with_targets(facts, targets, solution.truth > 0.7).triples())
    assert {("教师1", "指导", "学生1", 1), ("教师1", "身份", "导师", 1)} < found
    monkeypatch.setattr(problem, "TARGET_LIMIT", 2)
    with pytest.raises(UserError, match="more than 2 facts"):
        reachable(program, facts)
