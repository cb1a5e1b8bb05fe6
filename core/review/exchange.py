"""Passing rules to a colleague, and taking in hers, as a workbook or a .psl program."""

from pathlib import Path

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.facts.sensitive import looks_sensitive
from core.review.mined import MinedRules
from core.review.ranking import NO_RULE
from core.review.rulebook import Rulebook, Verdict, is_flagged, key_of, predicted
from core.rules.arithmetic import Statement
from core.rules.files import read_rules
from core.rules.lint import lint

MOST_IMPORTED = 50_000
_DOUBTS_SHOWN = 6


def with_imported(
    mined: MinedRules, book: Rulebook, path: Path, progress: Progress
) -> tuple[Rulebook, list[Message]]:
    """Imported rules are approved, unless they were rejected here or guess across students."""
    read = read_rules(path, progress)
    if len(read) > MOST_IMPORTED:
        raise UserError(
            "“{file}” holds {count:,} rules, and at most {limit:,} can be imported. Export only "
            "the approved ones, or mine these records instead.",
            file=path.name,
            count=len(read),
            limit=MOST_IMPORTED,
        )
    rules: dict[str, Statement] = {}
    for done, statement in enumerate(read):
        progress.report(Message("Reading the rules"), done / len(read))
        rules[key_of(statement)] = statement
    heads = {predicted(statement) for statement in read}
    unknown = (name for name in heads if mined.counter.facts.relation_code(name) is None)
    sensitive = mined.sensitive.union(filter(looks_sensitive, unknown))
    # A rule that was mined here too stays a mined rule, unless the file makes more of it.
    own = [
        statement
        for (key, statement), row in zip(rules.items(), mined.rows_of(rules), strict=True)
        if row == NO_RULE or not statement.squared or key in book.written
    ]
    flagged = {key for key, statement in rules.items() if is_flagged(statement, sensitive)}
    held_back = flagged.difference(book.approved) | rules.keys() & book.rejected
    approved = [key for key in rules if key not in held_back]
    notices = [
        Message(
            "{count:,} {count:rule was|rules were} imported, and {approved:,} approved.",
            count=len(rules),
            approved=len(approved),
        )
    ]
    if held_back:
        notices.append(
            Message(
                "A rule that you had rejected stays rejected. One that guesses a student’s "
                "sensitive information from another student’s waits for your decision."
            )
        )
    # Sensitive relations may be switched off, and their values must not be named.
    public = [s for s in own if not any(atom.relation in sensitive for atom in s.atoms)]
    notices += lint(public, mined.counter.facts, heads)[:_DOUBTS_SHOWN]
    return book.with_written(own).decided(approved, Verdict.APPROVED), notices
