"""Syntax trees to rules, refusing what is grammatical but has no meaning in PSL."""

import itertools
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lark import Token, Tree

from core.base.messages import Message
from core.rules.arithmetic import (
    ArithmeticRule,
    Calculation,
    Coefficient,
    Statement,
    SumFilter,
    Summand,
)
from core.rules.grammar import SyntaxFault, offset_of
from core.rules.rule import Atom, Rule, Term, WeightedRule, variables_of

# A tree or a token. The grammar fixes which, and how many children a tree has.
Node = Any

_UNESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", '"': '"', "'": "'"}
_UNEQUAL = ("!=", "~=", "<>", "≠", "-")
_EQUAL = ("==", "=")
_ORDERED = ("%", "^")


def statement(tree: Node, text: str, bare_weight: float | None) -> Statement:
    """A rule with neither weight nor full stop gets `bare_weight`, squared, or is refused."""
    weight_token, formula, power, stop, *filters = tree.children
    is_arithmetic = _kind(formula) == "comparison" and any(formula.find_data("atom"))
    if is_arithmetic:
        after = next((node for node in (power, stop, *filters) if node), None)
        start = weight_token.end_pos if weight_token else tree.meta.start_pos
        source = text[start : offset_of(after) if after else tree.meta.end_pos]
        source = source.strip().replace("\n", " ")
        result: Statement = _arithmetic_rule(formula, filters, source)
    elif filters:
        raise SyntaxFault(filters[0], Message("only a rule with a sum can have a filter"))
    else:
        result = WeightedRule(_logical_rule(formula))
    exponent = int(power.lstrip("^")) if power else None
    if exponent not in (None, 1, 2):
        raise SyntaxFault(power, Message("the power must be ^1 or ^2"))
    if weight_token:
        weight = float(weight_token.rstrip(":. \t"))
        if stop:
            raise SyntaxFault(stop, Message("a rule has a weight or a final full stop, not both"))
        if weight < 0 or math.isinf(weight):
            raise SyntaxFault(weight_token, Message("a weight must be a number from 0 up"))
        return replace(result, weight=weight, squared=exponent == 2)
    if stop and not power:
        return replace(result, weight=None, squared=False)
    if stop or bare_weight is None:
        cause = Message(
            "a rule needs a weight in front, such as “1.0:”, or only a full stop at its end if it "
            "always holds"
        )
        raise SyntaxFault(tree, cause)
    return replace(result, weight=bare_weight, squared=exponent != 1)


def _kind(node: Node) -> str:
    return str(node.data) if isinstance(node, Tree) else node.type


def _parts(node: Node, joined_by: str) -> Iterator[Node]:
    if _kind(node) == joined_by:
        for child in node.children:
            yield from _parts(child, joined_by)
    else:
        yield node


def _unquoted(token: Token) -> str:
    def unescape(escape: re.Match[str]) -> str:
        if escape[1] not in _UNESCAPED:
            cause = Message("a backslash inside quotes is written twice")
            raise SyntaxFault((token.start_pos or 0) + 1 + escape.start(), cause)
        return _UNESCAPED[escape[1]]

    return re.sub(r"\\(.)", unescape, token[1:-1])


def _term(node: Node) -> Term:
    match _kind(node):
        case "NAME":
            return Term(unicodedata.normalize("NFKC", str(node)))
        case "TEXT":
            return Term(_unquoted(node), constant=True)
        case "NUMBER":
            return Term(str(node), constant=True)
        case "summed":
            raise SyntaxFault(node, Message("“+” belongs in a sum, such as Level(S,+L) <= 1"))
    raise SyntaxFault(node, Message("only variables and values can be compared"))


def _atom(node: Node, may_sum: bool = False) -> Atom:
    name, *arguments = node.children
    if len(arguments) != 2:
        cause = Message(
            "“{name}” needs two things in its brackets, a subject and a value", name=str(name)
        )
        raise SyntaxFault(node, cause)
    subject, object_ = (
        _term(argument.children[1] if may_sum and _kind(argument) == "summed" else argument)
        for argument in arguments
    )
    return Atom(_unquoted(name) if name.type == "TEXT" else str(name), subject, object_)


def _literal(node: Node) -> Atom:
    match _kind(node):
        case "atom":
            return _atom(node)
        case "negation":
            return _literal(node.children[1]).opposite()
        case "beside":
            if _kind(node.children[0]) != "NAME":
                raise SyntaxFault(node.children[1], Message("“&” or “->” is missing before this"))
        case "either" | "both" | "implies" | "implied":
            cause = Message(
                "conditions can only be joined with “&”, and conclusions with “|”. Write one rule "
                "for each case"
            )
            raise SyntaxFault(node, cause)
    cause = Message(
        "a relation with its brackets, such as Class(A,B), should stand here. A name with spaces "
        "or punctuation goes in double quotes"
    )
    raise SyntaxFault(node, cause)


def _comparison(node: Node, negated: bool) -> tuple[str, Term, Term] | None:
    """`A != B` and the like, as one of the operators `!=`, `==` and `%`."""
    if _kind(node) == "negation":
        return _comparison(node.children[1], not negated)
    if _kind(node) not in ("comparison", "calculation") or any(node.find_data("atom")):
        return None
    left, operator, right = node.children
    if operator in _UNEQUAL + _EQUAL:
        return "!=" if (operator in _UNEQUAL) != negated else "==", _term(left), _term(right)
    if operator in _ORDERED and not negated:
        return "%", _term(left), _term(right)
    raise SyntaxFault(operator, Message("variables are compared with “!=”, “==” or “%”"))


def _logical_rule(formula: Node) -> Rule:
    conditions, conclusions = [], formula
    if _kind(formula) in ("implies", "implied"):
        left, _, right = formula.children
        given, conclusions = (left, right) if _kind(formula) == "implies" else (right, left)
        conditions = list(_parts(given, "both"))
    elif _kind(formula) == "both":
        raise SyntaxFault(formula.meta.end_pos, Message("“->” and a conclusion are missing"))
    body: list[Atom] = []
    heads: list[Atom] = []
    pairs: dict[str, list[tuple[Term, Term]]] = {"!=": [], "==": [], "%": []}
    for nodes, atoms in ((conditions, body), (list(_parts(conclusions, "either")), heads)):
        for node in nodes:
            if compared := _comparison(node, negated=atoms is heads):
                pairs[compared[0]].append(compared[1:])
            else:
                atoms.append(_literal(node))
    if not heads:
        if not body:
            raise SyntaxFault(formula, Message("the rule names no relation"))
        heads.append(body.pop().opposite())
    # In Łukasiewicz logic, `P -> Q | R` and `P & !R -> Q` cost the same.
    head = heads.pop(next((i for i, atom in enumerate(heads) if not atom.negated), -1))
    body += [atom.opposite() for atom in heads]
    rule = Rule(tuple(body), head, tuple(pairs["!="]), tuple(pairs["%"]))
    rule = _with_equals_merged(rule, pairs["=="], formula)
    _check_variables(rule, formula)
    return rule


def _with_equals_merged(rule: Rule, equal: list[tuple[Term, Term]], formula: Node) -> Rule:
    while equal:
        dropped, kept = sorted(equal.pop(), key=lambda term: term.constant)
        if dropped.constant and dropped != kept:
            raise SyntaxFault(formula, Message("two different values can never be equal"))
        names = {dropped: kept}
        rule = rule.renamed(names)
        equal = [(names.get(a, a), names.get(b, b)) for a, b in equal]
    return rule


def _check_variables(rule: Rule, formula: Node) -> None:
    binding = [atom for atom in rule.body if not atom.negated]
    if rule.head.negated or not rule.body:
        binding.append(rule.head)
    bound = variables_of(binding)
    compared = [term for pair in rule.unequal + rule.ordered for term in pair if not term.constant]
    for term in variables_of(rule.atoms) + compared:
        if term in bound:
            continue
        if term in variables_of(rule.body):
            cause = Message(
                "the variable {name} is found only under negation. It must also be in a condition "
                "without “!”",
                name=term.name,
            )
        else:
            cause = Message(
                "the variable {name} is in none of the conditions. If it is a value, put it in "
                "double quotes",
                name=term.name,
            )
        raise SyntaxFault(_place_of(term, formula), cause)


def _place_of(term: Term, tree: Node) -> Node:
    tokens = tree.scan_values(lambda token: token.type == "NAME" and _term(token) == term)
    return next(tokens, tree)


def _arithmetic_rule(formula: Node, filter_nodes: list[Node], text: str) -> ArithmeticRule:
    left, operator, right = formula.children
    if operator in (">=", "≥"):
        left, right = right, left
    elif operator not in ("<=", "≤", *_EQUAL):
        raise SyntaxFault(operator, Message("sums are compared with “<=”, “>=” or “=”"))
    summands = (*_summands(left), *_scaled(_summands(right), "*", -1.0))
    summed = frozenset(_term(node.children[1]) for node in formula.find_data("summed"))
    rule = ArithmeticRule(text, summands, operator in _EQUAL, summed)
    used = [term for atom in rule.atoms for term in atom.variables]
    for term in sorted(summed, key=str):
        if used.count(term) > 1:
            cause = Message("the summed variable {name} may appear only once", name=term.name)
            raise SyntaxFault(_place_of(term, formula), cause)
    filters = tuple(_filter(node, rule) for node in filter_nodes)
    counted = formula.scan_values(lambda token: token.type == "COUNT")
    for token in [*counted, *(node.children[0] for node in filter_nodes)]:
        if (term := _counted(token)) not in summed:
            cause = Message("{name} is not summed: write +{name} in its relation", name=term.name)
            raise SyntaxFault(token, cause)
    return replace(rule, filters=filters)


def _counted(token: Token) -> Term:
    return _term(Token("NAME", token.strip("| \t")))


def _summands(node: Node) -> list[Summand]:
    if not isinstance(node, Tree) or not any(node.find_data("atom")):
        return [Summand(_coefficient(node))]
    match _kind(node), node.children:
        case "atom", _:
            return [Summand(1.0, _atom(node, may_sum=True))]
        case "negative", [_, operand]:
            return _scaled(_summands(operand), "*", -1.0)
        case "beside", [factor, operand]:
            return _scaled(_summands(operand), "*", _coefficient(factor))
        case "calculation", [left, "+" | "-" as sign, right]:
            return _summands(left) + _scaled(_summands(right), "*", float(f"{sign}1"))
        case "calculation", [left, operator, right]:
            if operator == "*" and isinstance(right, Tree) and any(right.find_data("atom")):
                left, right = right, left
            return _scaled(_summands(left), str(operator), _coefficient(right))
    raise SyntaxFault(node, Message("a sum can only add relations, each times a number"))


def _scaled(summands: list[Summand], operator: str, by: Coefficient) -> list[Summand]:
    return [Summand(Calculation(operator, s.coefficient, by), s.atom) for s in summands]


def _coefficient(node: Node) -> Coefficient:
    match _kind(node):
        case "NUMBER":
            return float(node)
        case "COUNT":
            return _counted(node)
        case "negative":
            return Calculation("*", -1.0, _coefficient(node.children[1]))
        case "calculation":
            left, operator, right = node.children
            return Calculation(str(operator), _coefficient(left), _coefficient(right))
        case "extreme":
            name, left, right = node.children
            return Calculation(name[1:].lower(), _coefficient(left), _coefficient(right))
    raise SyntaxFault(node, Message("a sum can only add relations, each times a number"))


def _filter(node: Node, rule: ArithmeticRule) -> SumFilter:
    name, condition = node.children
    alternatives = _alternatives(condition)
    known = {_term(name), *(set(variables_of(rule.atoms)) - rule.summed)}
    for term in variables_of(itertools.chain(*alternatives)):
        if term not in known:
            cause = Message("the filter cannot use the variable {name}", name=term.name)
            raise SyntaxFault(_place_of(term, node), cause)
    return SumFilter(_term(name), alternatives)


def _alternatives(node: Node) -> tuple[tuple[Atom, ...], ...]:
    if _kind(node) == "either":
        return tuple(itertools.chain(*map(_alternatives, node.children)))
    if _kind(node) == "both":
        choices = itertools.product(*map(_alternatives, node.children))
        return tuple(tuple(itertools.chain(*choice)) for choice in choices)
    return ((_literal(node),),)
