"""The rules that AMIE prints: `?a  livesIn  ?f  ?f  partOf  ?b   => ?a  citizenOf  ?b`."""

import re

from core.base.messages import UserError
from core.rules.arithmetic import Statement
from core.rules.rule import Atom, Rule, Term, WeightedRule, variables_of

# Its counts follow the rule after a tab, and its log stands around the rules.
_RULE_LINE = re.compile(r'(?m)^"?([^\t\n=]*\?\w+ [^\t\n]*=> [^\t\n"]*)')
_SAMPLE = 1 << 16


def is_amie_output(text: str) -> bool:
    return any(_rule(found[1]) for found in _RULE_LINE.finditer(text[:_SAMPLE]))


def read_amie_rules(text: str, file: str) -> list[Statement]:
    rules: list[Statement] = []
    for number, line in enumerate(text.splitlines(), 1):
        if "=>" not in line or "?" not in line:
            continue
        if not (rule := _rule(line.partition("\t")[0])):
            raise UserError(
                "“{file}”, line {line}: this is not a rule as AMIE writes it, with three terms in "
                "each condition.",
                file=file,
                line=number,
            )
        rules.append(WeightedRule(rule, counted=True))
    return rules


def _rule(text: str) -> Rule | None:
    conditions, _, conclusion = text.partition("=>")
    body, head = _atoms(conditions), _atoms(conclusion)
    if not body or len(head) != 1 or not set(head[0].variables) <= set(variables_of(body)):
        return None
    return Rule(tuple(body), head[0]).canonical()


def _atoms(text: str) -> list[Atom]:
    # AMIE puts two spaces between terms, so a name may hold one.
    words = re.split(" {2,}", text.strip()) if "  " in text.strip() else text.split()
    if len(words) % 3:
        return []
    terms = [Term(word[1:].upper()) if word[0] == "?" else Term(word, True) for word in words]
    return [Atom(words[at + 1], terms[at], terms[at + 2]) for at in range(0, len(words), 3)]
