"""Reading rules written in PSL's syntax, as docs/rules.md describes it."""

import re
from functools import lru_cache

from core.base.messages import Message, UserError
from core.rules.arithmetic import Statement
from core.rules.rule import Atom, Rule, Term, WeightedRule, variables_of

_NAME_OR_TEXT = r'([^\W\d]\w*(?:[-.]\w+)*|"[^"\\\n]*")'
_ARGUMENT = r'([A-Z]|"[^"\\\n]*")'
_MINED_ATOM = re.compile(rf"{_NAME_OR_TEXT}\({_ARGUMENT},{_ARGUMENT}\)")

# Matching takes time with the square of a rule's length, or worse.
MOST_ATOMS = 100


class RuleSyntaxError(UserError):
    def __init__(self, line: int, column: int, cause: Message) -> None:
        self.line, self.column, self.cause = line, column, cause
        super().__init__(
            "Line {line}, column {column}: {cause}.", line=line, column=column, cause=cause
        )


def parse_program(text: str) -> list[Statement]:
    """The rules of a .psl file, each with a weight or a final full stop."""
    return _parse(text, bare_weight=None)


def parse_statement(text: str, weight: float = 1.0) -> Statement:
    """One rule. Written bare, it gets the weight given and is squared."""
    if rule := _mined_rule(text):
        return WeightedRule(rule, weight)
    statements = _parse(text, weight)
    if len(statements) != 1:
        raise RuleSyntaxError(1, 1, Message("exactly one rule should stand here"))
    return statements[0]


def parse_rule(text: str) -> Rule:
    """One logical rule, without its weight if it has one. The inverse of `str(rule)`."""
    statement = parse_statement(text)
    if not isinstance(statement, WeightedRule):
        raise RuleSyntaxError(1, 1, Message("a rule with “->” should stand here, not a sum"))
    return statement.rule


def _parse(text: str, bare_weight: float | None) -> list[Statement]:
    from core.rules import grammar, meaning

    text = grammar.plain_spelling(text.replace("\r\n", "\n").replace("\r", "\n"))
    try:
        trees = grammar.statement_trees(text)
        for tree in trees:
            if len(list(tree.find_data("atom"))) > MOST_ATOMS:
                cause = Message("a rule has more than {limit} parts; split it up", limit=MOST_ATOMS)
                raise grammar.SyntaxFault(tree, cause)
        return [meaning.statement(tree, text, bare_weight) for tree in trees]
    except grammar.SyntaxFault as fault:
        lines = text[: fault.offset].split("\n")
        raise RuleSyntaxError(len(lines), len(lines[-1]) + 1, fault.cause) from None
    except RecursionError:
        raise RuleSyntaxError(1, 1, Message("a rule is too long or too deeply nested")) from None


def _mined_rule(text: str) -> Rule | None:
    """A short cut past the parser for rules spelt as `mine` writes them, which come by the lot."""
    conditions, _, conclusion = text.partition(" -> ")
    if conditions.count(" & ") + 2 > MOST_ATOMS:
        return None
    atoms = [_mined_atom(piece) for piece in (*conditions.split(" & "), conclusion)]
    *body, head = atoms
    known = tuple(atom for atom in body if atom)
    if head and len(known) == len(body) and set(head.variables) <= set(variables_of(known)):
        return Rule(known, head)
    return None


@lru_cache(maxsize=4096)
def _mined_atom(text: str) -> Atom | None:
    if not (parts := _MINED_ATOM.fullmatch(text)):
        return None
    subject, object_ = (Term(part.strip('"'), part[0] == '"') for part in (parts[2], parts[3]))
    return Atom(parts[1].strip('"'), subject, object_)


def editable_text(statement: Statement) -> str:
    """The text that gives this rule back when its weight is supplied apart from it."""
    if not isinstance(statement, WeightedRule):
        return (
            statement.text if statement.weight is None and not statement.filters else str(statement)
        )
    is_linear = statement.weight is not None and not statement.squared
    return f"{statement.rule}{' ^1' if is_linear else ''}"
