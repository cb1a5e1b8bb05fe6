"""Writing a rule with drop-downs."""

from collections.abc import Container

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QCompleter, QWidget

from core.facts import Facts
from core.rules.rule import Atom, Rule, Term, variable, variables_of
from ui.language import in_order, tr
from ui.widgets.basics import button, choice, column, label, row

_VARIABLES = [variable(index) for index in range(5)]
_MOST_CONDITIONS = 5
_MOST_VALUES = 300


def fits_form(rule: Rule) -> bool:
    simple = 0 < len(rule.body) <= _MOST_CONDITIONS and not (rule.unequal or rule.ordered)
    known = set(variables_of(rule.atoms)) <= set(_VARIABLES)
    return simple and known and not any(atom.subject.constant for atom in rule.atoms)


def _typed_choice() -> QComboBox:
    """A drop-down that also takes typing, and narrows its list as one types."""
    box = QComboBox(editable=True, maxVisibleItems=15, minimumContentsLength=8)
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    if completer := box.completer():
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
    return box


class AtomRow(QWidget):
    """“A’s class is 1”, as four drop-downs."""

    changed = Signal()

    def __init__(self, facts: Facts, relations: list[str]) -> None:
        super().__init__()
        self._facts, self._relations = facts, relations
        self._variables = {tr("{name} (any)", name=term.name): term for term in _VARIABLES}
        self.word = label(role="strong")
        self.word.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 6))
        subjects = {tr("{name}’s", name=term.name): term.name for term in _VARIABLES}
        self.subject = choice(dict(subjects), self.changed.emit)
        self.subject.setAccessibleName(tr("Whose"))
        self.relation, self.value = _typed_choice(), _typed_choice()
        self.value.setAccessibleName(tr("Value"))
        self.relation.setAccessibleName(tr("Column"))
        self.relation.addItems(relations)
        self.negated = choice({tr("is"): False, tr("is not"): True}, self.changed.emit)
        self.negated.setAccessibleName(tr("Comparison"))
        self.remove = button("✕", lambda: None)
        self.remove.setToolTip(tr("Remove this condition"))
        policy = self.remove.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.remove.setSizePolicy(policy)
        parts = (self.subject, (self.relation, 1), self.negated, (self.value, 1))
        self.setLayout(row(self.word, *parts, self.remove))
        self._offer_values()
        self.relation.currentTextChanged.connect(self._offer_values)
        self.value.currentTextChanged.connect(self.changed)

    @property
    def atom(self) -> Atom:
        text = self.value.currentText()
        value = self._variables.get(text) or Term(text.strip(), constant=True)
        subject = Term(self.subject.currentData())
        return Atom(self.relation.currentText().strip(), subject, value, self.negated.currentData())

    def show_atom(self, atom: Atom) -> None:
        self.subject.setCurrentIndex(self.subject.findData(atom.subject.name))
        self.relation.setCurrentText(atom.relation)
        self.negated.setCurrentIndex(atom.negated)
        texts = {term: text for text, term in self._variables.items()}
        self.value.setCurrentText(texts.get(atom.object, atom.object.name))

    def _offer_values(self) -> None:
        """The relation's commonest values, then the variables."""
        name, values = self.relation.currentText(), []
        code = self._facts.relation_code(name)
        if code is not None and name in self._relations:
            objects, counts = np.unique(
                self._facts.object[self._facts.span(code)], return_counts=True
            )
            commonest = objects[np.argsort(-counts, kind="stable")[:_MOST_VALUES]]
            values = in_order(self._facts.entities[entity] for entity in commonest.tolist())
        self.value.clear()
        few = len(values) < 12
        self.value.addItems([*values, *self._variables] if few else [*self._variables, *values])
        self.value.setCurrentIndex(0 if few else len(self._variables))
        self.changed.emit()


class RuleForm(QWidget):
    changed = Signal()

    def __init__(self, facts: Facts, masked: Container[str]) -> None:
        super().__init__()
        self._facts = facts
        offered = [r for r in facts.relations if r.name not in masked]
        # A roster's own columns come first: totals are many, and are never concluded.
        own = [r.name for r in offered if not r.evidence]
        self._relations = own + [r.name for r in offered if r.evidence]
        self.conditions: list[AtomRow] = []
        self._rows = column(spacing=6)
        self.add = button(tr("Add a condition"), self._add_condition)
        self.conclusion = self._new_row()
        self.conclusion.word.setText(tr("then"))
        self.conclusion.remove.hide()
        self.conclusion.relation.setCurrentIndex(len(own or self._relations) - 1)
        self.setLayout(column(self._rows, self.conclusion, row(self.add, None), spacing=6))
        self._add_condition()

    @property
    def rule(self) -> Rule:
        return Rule(tuple(condition.atom for condition in self.conditions), self.conclusion.atom)

    def show_rule(self, rule: Rule) -> None:
        """For a rule that `fits_form`. Sends no signal."""
        self.blockSignals(True)
        while len(self.conditions) < len(rule.body):
            self._add_condition()
        while len(self.conditions) > len(rule.body):
            self._remove(self.conditions[-1])
        for each, atom in zip([*self.conditions, self.conclusion], rule.atoms, strict=True):
            each.show_atom(atom)
        self.blockSignals(False)

    def _new_row(self) -> AtomRow:
        made = AtomRow(self._facts, self._relations)
        made.changed.connect(self.changed)
        return made

    def _add_condition(self) -> None:
        made = self._new_row()
        made.relation.setCurrentIndex(min(len(self.conditions), len(self._relations) - 1))
        made.remove.clicked.connect(lambda: self._remove(made))
        self.conditions.append(made)
        self._rows.addWidget(made)
        self._renumber()

    def _remove(self, condition: AtomRow) -> None:
        self.conditions.remove(condition)
        condition.hide()
        condition.deleteLater()
        self._renumber()

    def _renumber(self) -> None:
        for index, condition in enumerate(self.conditions):
            condition.word.setText(tr("and") if index else tr("If"))
            condition.remove.setVisible(len(self.conditions) > 1)
        self.add.setEnabled(len(self.conditions) < _MOST_CONDITIONS)
        self.changed.emit()
