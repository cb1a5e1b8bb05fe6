"""Sheets with one fact to a row: subject, relation, object and perhaps a truth."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message, UserError
from core.facts import Relation
from core.facts.sensitive import looks_sensitive
from core.importing.choices import Choices, Column
from core.importing.roles import names_a_thing
from core.importing.triple_spellings import ends_statement, respelt
from core.records.kinds import Role, TableKind
from core.records.sheet_facts import SheetFacts
from core.tables import Header, Sheet
from core.tables.blanks import is_error
from core.tables.header import is_label
from core.tables.non_records import is_total
from core.tables.persons import is_id_heading, is_person_heading
from core.tables.sheet import column_letter, row_ranges
from core.tables.table import (
    check_complete,
    header_indexes,
    skipped_rows_notice,
    some_of,
    struck_rows,
    too_many_cells,
)
from core.tables.text import heading_key, is_number, read_numbers, read_shares, shape, tidy

_SAMPLE = 2000
# Titles and totals are looked for in this many rows at either end.
_EDGE = 10
# So many rows, each with another subject, look more like a roster.
_KEYED = 8
_PARTS = (Role.ID, Role.RELATION, Role.OBJECT)
_FACT_ID = re.compile(r"(?i)<.+>|(fact|id|f|#)[-_]?\w*\d\w*")
_HEADINGS = {
    Role.ID: "s|h|subj(ect)?|head( entity)?|source|src|from|(entity|node|e) ?1|entity"
    "|主体|主语|头实体|实体 ?[1一a]?|起点",
    Role.RELATION: "p|r|rel|relation(ship)?( name| type)?|pred(icate)?|property|attribute|edge"
    "|关系(名称?|类型)?|谓[词语]|属性名?",
    Role.OBJECT: "o|t|obj(ect)?|tail( entity)?|target|dst|to|(entity|node|e) ?2|value"
    "|客体|宾语|对象|尾实体|实体 ?[2二b]|终点|(属性|取)?值",
    Role.TRUTH: "truth( value)?|confidence|probability|score|weight"
    "|真值|真实度|置信度|可信度|概率|权重",
}


def propose_triples(sheet: Sheet) -> Choices | None:
    """The choices for reading a sheet as triples, or None if it looks like a roster."""
    full = np.flatnonzero(np.count_nonzero(sheet.cells[:_SAMPLE], axis=1) >= 3).tolist()
    full = [index for index in full if not _is_title(sheet, index)]
    if not full:
        return None
    first, used = sheet.row(full[0]), _used_columns(sheet, full)
    roles = _roles_by_heading(first, used)
    if roles:
        return _choices(sheet, Header(int(sheet.rows[full[0]])), roles)
    # A stray cell on a few rows does not make it a roster.
    shares = np.count_nonzero(sheet.cells[full][:, used], axis=0) / len(full)
    if len(used) > 4 and (shares[4:] < 0.05).all():
        used = used[:4]
    if len(used) == 4 and shares[3] < 0.05 and not first[used[3]]:
        fourth = [sheet.texts[code] for code in sheet.cells[full, used[3]] if code]
        used = used if all(map(is_number, fourth)) else used[:3]
    if len(used) > 3 and all(sheet.texts[code] == "." for code in sheet.cells[full, used[-1]]):
        used = used[:-1]
    if len(used) == 4 and _numbers_facts(sheet, full, used):
        used = used[1:]
    if len(used) not in (3, 4) or not _is_headless_triples(sheet, full, used):
        return None
    return _choices(sheet, Header(), dict(zip(used, (*_PARTS, Role.TRUTH), strict=False)))


def triples_under(sheet: Sheet, header: Header) -> Choices:
    """The choices when the user says that the sheet holds triples."""
    top, start = header_indexes(sheet, header)
    used = _used_columns(sheet, list(range(start, min(start + _SAMPLE, len(sheet)))))
    by_heading = _roles_by_heading(sheet.row(start - 1), used) if start > top else None
    return _choices(sheet, header, by_heading or dict(zip(used, _PARTS, strict=False)))


def _is_title(sheet: Sheet, index: int) -> bool:
    """Such as a merged title, or a line of “Date: …” and “Prepared by: …”."""
    if _EDGE <= index < len(sheet) - _EDGE:
        return False
    texts = [text for text in sheet.row(index) if text]
    is_merged = any(sheet.merged_in(index)) and len(set(texts)) == 1
    return is_merged or all(is_label(text) and re.search("：|: |:$", text) for text in texts)


def _used_columns(sheet: Sheet, rows: list[int]) -> list[int]:
    return np.flatnonzero(sheet.cells[rows].any(axis=0)).tolist()


def _choices(sheet: Sheet, header: Header, roles: dict[int, Role]) -> Choices:
    top, start = header_indexes(sheet, header)
    headings = sheet.row(start - 1) if start > top else map(column_letter, range(sheet.width))
    columns = [
        Column(text, roles.get(index, Role.IGNORE), position=index)
        for index, text in enumerate(headings)
    ]
    return Choices(TableKind.TRIPLES, struck_rows(sheet, header)[0], tuple(columns))


def _roles_by_heading(row: list[str], used: list[int]) -> dict[int, Role] | None:
    found: dict[Role, int] = {}
    for column in used:
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, heading_key(row[column])):
                found.setdefault(role, column)
    if len(used) > 4 and any(is_id_heading(row[column]) for column in used):
        return None
    rest = [column for column in used if column != found.get(Role.TRUTH)]
    if len(rest) == 3 and not found.keys() >= set(_PARTS):
        # Such as “学号, 关系, 对象” or “source, type, target”, but not a row such as “a, r, b”.
        named = [
            role for role, column in zip(_PARTS, rest, strict=True) if found.get(role) == column
        ]
        if any(len(row[column]) == 1 and row[column].isascii() for column in rest):
            return None
        if len(named) == 2 or (named == [Role.RELATION] and is_person_heading(row[rest[0]])):
            found |= dict(zip(_PARTS, rest, strict=True))
    # With a part missing, it is refused for that rather than misread as a roster.
    is_plain = {"subject", "relation", "object", "truth"} >= {row[c].lower() for c in used}
    if is_plain or found.keys() >= set(_PARTS):
        return {column: role for role, column in found.items()}
    return None


def _numbers_facts(sheet: Sheet, full: list[int], used: list[int]) -> bool:
    """AMIE and YAGO may put a fact's id before its subject."""
    ids, _, relations, objects = ([sheet.texts[c] for c in sheet.cells[full, u]] for u in used)
    ids = [text for text in ids if text]
    is_truth = all(is_number(text) for text in objects[:20] if text)
    are_ids = len(set(ids)) == len(ids) and all(map(_FACT_ID.fullmatch, ids))
    return are_ids and len(set(relations)) < len(full) and not is_truth


def _is_headless_triples(sheet: Sheet, full: list[int], used: list[int]) -> bool:
    first = [sheet.row(full[0])[column] for column in used]
    is_sentence = first[2].endswith((".", "。")) and not ends_statement(first[2])
    is_prose = len(full) < _EDGE and (len(full) * 2 < len(sheet) or is_sentence)
    if is_id_heading(first[0]) or not all(first[:3]) or is_prose:
        return False
    top = sheet.cells[full[0], used]
    sample = sheet.cells[full][:, used]
    sample = sample[(sample != top).any(axis=1)]
    columns = [[sheet.texts[code] for code in set(codes) if code] for codes in sample.T.tolist()]
    fourth = columns[3][:20] if len(used) == 4 else []
    if (fourth and first[3] and not is_number(first[3])) or sum(map(is_number, fourth)) * 2 < len(
        fourth
    ):
        return False
    if len(sample) >= 20 and len(columns[1]) > 0.9 * len(sample):
        return False
    # A roster without headings: a row for each student, with a name or a mark in second place.
    is_keyed = len(sample) > 2 and len(columns[0]) == len(sample)
    are_marks = sum((number or 0) > 1 for number in read_numbers(fourth)) * 2 > len(fourth) > 2
    is_named = len(columns[1]) == len(sample) >= _KEYED and all(map(is_number, columns[2]))
    if is_keyed and (all(map(is_number, columns[1])) or are_marks or is_named):
        return False
    ends = sheet.cells[:, [used[0], used[2]]]
    copies = np.count_nonzero((sheet.cells[:, used] == top).all(axis=1))
    if np.count_nonzero(sheet.cells[:, used[1]] == top[1]) > copies:
        return True
    if any(map(is_person_heading, first)) and not re.search(r"\d", first[0]):
        return False
    if any(np.count_nonzero(ends == top[column]) > copies for column in (0, 2)):
        return True
    # Nothing in the first row comes again, so only its looks can tell it from headings.
    if any(map(is_number, columns[1])):
        return False
    if any(re.search(r"\d", first[column]) for column in (0, 2)):
        return shape(first[0]) in map(shape, columns[0]) or not columns[0]
    has_digits = any(re.search(r"\d", text) for text in columns[0])
    is_keyed &= len(sample) >= _KEYED
    return not (has_digits or is_keyed or names_a_thing(first[0]) or names_a_thing(first[2]))


def read_triples(sheet: Sheet, choices: Choices) -> SheetFacts:
    """Values are taken as they stand: “-” and “none” are values here."""
    if any(len(choices.having(role)) != 1 for role in _PARTS):
        raise UserError(
            "{place}: a list of facts needs one column each for the subject, the relation and the "
            "object.",
            place=sheet.place,
        )
    parts = [choices.having(role)[0] for role in _PARTS]
    is_fact, non_records, incomplete = _sort_rows(sheet, choices.header, parts)
    _, struck, struck_notices = struck_rows(sheet, choices.header)
    is_fact[np.searchsorted(sheet.rows, struck)] = False
    cells, rows = (
        (sheet.cells, sheet.rows) if is_fact.all() else (sheet.cells[is_fact], sheet.rows[is_fact])
    )
    _check_no_extra_cells(sheet, choices, cells, rows)
    sheet, triples, spelling_notices = respelt(sheet, cells[:, parts], rows)
    subject, relation, object_ = map(np.ascontiguousarray, triples.T)
    is_relation = np.zeros(len(sheet.texts), np.bool_)
    is_relation[relation] = True
    names = [sheet.texts[code] for code in np.flatnonzero(is_relation).tolist()]
    truths = choices.having(Role.TRUTH)
    notices = [
        *sheet.notices,
        *skipped_rows_notice(sheet, non_records),
        *struck_notices,
        *_doubts(sheet, names, incomplete),
        *spelling_notices,
        *_unread_columns(sheet, choices, cells),
    ]
    if (
        not choices.header.row
        and len(names) > 1
        and _KEYED <= len(rows) <= _SAMPLE
        and len(np.unique(subject)) == len(rows)
    ):
        notices.append(
            Message(
                "{place} has no headings and was read as subject, relation and object. If it is a "
                "roster, add a row of headings above it.",
                place=sheet.place,
            )
        )
    return SheetFacts(
        texts=sheet.texts,
        relations=tuple(Relation(name, sensitive=looks_sensitive(name)) for name in names),
        subject=subject,
        relation=(np.cumsum(is_relation, dtype=np.int32) - 1)[relation],
        object=object_,
        truth=_read_truths(sheet, cells[:, truths[0]], rows) if truths else np.ones(len(rows)),
        row=rows,
        skipped=(*non_records, *incomplete, *struck),
        notices=tuple(notices),
    )


def _sort_rows(
    sheet: Sheet, header: Header, parts: list[int]
) -> tuple[NDArray[np.bool_], tuple[int, ...], list[int]]:
    """Which rows are facts, and the numbers of the titles and notes and of the incomplete ones."""
    top, start = header_indexes(sheet, header)
    triples = sheet.cells[:, parts]
    filled = np.count_nonzero(triples, axis=1)
    is_non_record = filled < 2
    is_non_record[:start] = True
    if start > top:
        is_non_record |= (triples == triples[start - 1]).all(axis=1)
    for index in {*range(len(sheet))[:_EDGE], *range(len(sheet))[-_EDGE:]}:
        subject, relation, _ = (sheet.texts[code] for code in triples[index])
        is_sum = is_total(subject) and (not relation or is_number(relation))
        is_non_record[index] |= is_sum or _is_title(sheet, index)
    check_complete(sheet, sheet.rows[~is_non_record])
    if errors := [
        code for code, text in enumerate(sheet.texts) if text[:1] == "#" and is_error(text)
    ]:
        filled[np.isin(triples, errors).any(axis=1)] = 2
    is_fact, incomplete = ~is_non_record & (filled == 3), ~is_non_record & (filled == 2)
    is_non_record[top:start] = False
    return is_fact, tuple(sheet.rows[is_non_record].tolist()), sheet.rows[incomplete].tolist()


def _doubts(sheet: Sheet, relations: list[str], incomplete: list[int]) -> Iterator[Message]:
    if incomplete:
        yield Message(
            "{place}: skipped {count:row|rows} {rows}, where the subject, the relation or the "
            "object is missing.",
            place=sheet.place,
            count=len(incomplete),
            rows=row_ranges(incomplete),
        )
    spellings = Counter(tidy(name).casefold().rstrip(".") for name in relations)
    if alike := [name for name in relations if spellings[tidy(name).casefold().rstrip(".")] > 1]:
        yield Message(
            "{place}: the relations {relations} are spelt almost alike, and were kept apart. If "
            "they are one, correct the file.",
            place=sheet.place,
            relations=some_of(alike),
        )


def _unread_columns(sheet: Sheet, choices: Choices, cells: NDArray[np.int32]) -> Iterator[Message]:
    unread = [
        choices.columns[index].heading or column_letter(index)
        for index in choices.having(Role.IGNORE)
        if any(sheet.texts[code] not in ("", ".") for code in np.unique(cells[:, index]).tolist())
    ]
    if unread:
        yield Message(
            "{place}: ignored {count:column|columns} {columns} ({reason}).",
            place=sheet.place,
            count=len(unread),
            columns=some_of(unread, 40),
            reason=Message("no subject, relation, object or truth"),
        )


def _check_no_extra_cells(
    sheet: Sheet, choices: Choices, cells: NDArray[np.int32], rows: NDArray[np.int32]
) -> None:
    if not sheet.overlong:
        return
    headed = [bool(choices.header.row and column.heading) for column in choices.columns]
    unread = [index for index in choices.having(Role.IGNORE) if not headed[index]]
    shifted = rows[np.isin(rows, sheet.overlong) & cells[:, unread].any(axis=1)]
    if len(shifted):
        raise too_many_cells(sheet, int(shifted[0]))


def _read_truths(
    sheet: Sheet, codes: NDArray[np.int32], rows: NDArray[np.int32]
) -> NDArray[np.float64]:
    distinct, inverse = np.unique(codes, return_inverse=True)
    texts = [sheet.texts[code] for code in distinct.tolist()]
    words = {"": 1.0, "true": 1.0, "false": 0.0}
    truths = np.array(
        [
            words.get(text.lower(), np.nan) if share is None else share
            for text, share in zip(texts, read_shares(texts), strict=True)
        ],
        np.float64,
    )[inverse]
    wrong = np.flatnonzero(~((truths >= 0) & (truths <= 1)))
    if len(wrong):
        raise UserError(
            "{place}: the truth in row {row} is “{value}”. It must be a number from 0 to 1, or "
            "blank for 1.",
            place=sheet.place,
            row=int(rows[wrong[0]]),
            value=texts[inverse[wrong[0]]],
        )
    return truths
