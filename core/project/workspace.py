"""A project in memory, on which commands and scripts run the window's own actions."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from core.base.messages import Message, Translate, UserError, untranslated
from core.base.progress import Progress
from core.facts import Facts
from core.facts.sensitive import sensitive_relations
from core.inference.result import InferenceResult
from core.inference.settings import InferenceSettings
from core.mining import MiningResult, MiningSettings
from core.project import records, rulebook
from core.project.consent import switch_on, switched_on
from core.project.evidence import all_facts, usable_facts
from core.project.findings import open_findings
from core.project.inference import INFERENCE_SETTINGS, infer_with
from core.project.mining import MINED, MINING_SETTINGS, mine_project
from core.project.parts import PARTS
from core.project.policies import policy_reports
from core.project.secrecy import discreet
from core.project.student_table import college, student_table
from core.project.unattended import Corrections, Unattended
from core.project.unreviewed import rules_of_file, unreviewed_rules
from core.project.worklist import Filter
from core.records.columns import StudentTable
from core.records.join_notices import unmatched_notices
from core.reports.findings import Finding
from core.rules.arithmetic import Statement
from core.rules.rule_set import RuleSet
from core.storage.snapshot import Edit, Snapshot
from core.storage.store import SUFFIX, Project

Paths = Iterable[Path | str]


def is_project(path: Path | str) -> bool:
    return Path(path).suffix.lower() == SUFFIX


def read_project(path: Path | str) -> Snapshot:
    """All that a project holds. The file is closed again, unchanged."""
    with closing(_open_project(Path(path))) as project:
        return project.snapshot


def split_project(paths: Paths) -> tuple[Snapshot, list[Path]]:
    """The project among the paths, or else an empty one, and the other files, each once."""
    distinct = {Path(path).resolve(): Path(path) for path in paths}.values()
    projects = list(filter(is_project, distinct))
    if len(projects) > 1:
        raise UserError(
            "“{file}” is a second project. Name one project, and any number of other files.",
            file=projects[1].name,
        )
    snapshot = read_project(projects[0]) if projects else Snapshot()
    return snapshot, [path for path in distinct if not is_project(path)]


class Workspace:
    """Files, and perhaps a project, read together. Nothing is saved."""

    def __init__(
        self,
        paths: Paths,
        include_sensitive: bool = False,
        encoding: str | None = None,
        progress: Progress | None = None,
        kinds: Corrections | None = None,
        periods: Corrections | None = None,
    ) -> None:
        self.include_sensitive, self.progress = include_sensitive, progress or Progress()
        self.snapshot, files = split_project(paths)
        self.notices: list[Message] = []
        if files:
            edit, self.notices = Unattended(
                encoding, kinds or {}, periods or {}, self.progress
            ).imported(self.snapshot, files)
            self.apply(edit)
        self._settle_consent()
        self.notices += _joining_notices(self.snapshot, include_sensitive)
        left_out = sorted(sensitive_relations(all_facts(self.snapshot)))
        if left_out and not include_sensitive:
            self.notices.append(
                Message(
                    "Left out as sensitive: {relations}. Add --include-sensitive to use "
                    "{count:it|them}.",
                    relations=", ".join(left_out),
                    count=len(left_out),
                )
            )

    @property
    def facts(self) -> Facts:
        return usable_facts(self.snapshot)

    @property
    def mining_settings(self) -> MiningSettings:
        return self.snapshot[MINING_SETTINGS]

    @property
    def inference_settings(self) -> InferenceSettings:
        return self.snapshot[INFERENCE_SETTINGS]

    @property
    def has_approved_rules(self) -> bool:
        return rulebook.has_approved_rules(self.snapshot)

    def apply(self, edit: Edit | None) -> None:
        self.snapshot = self.snapshot.after(edit)

    def mine(self, settings: MiningSettings | None = None) -> MiningResult:
        settings = settings or self.mining_settings
        self.apply(mine_project(self.snapshot, settings, self.progress, extend=False))
        mined = self.snapshot[MINED]
        assert mined
        return mined.result

    def rules(
        self,
        statements: Sequence[Statement] | None = None,
        mining: MiningSettings | None = None,
        to_check: bool = False,
    ) -> RuleSet:
        """The project's approved rules and those given. With neither, all that mining finds
        for the columns with gaps or, `to_check`, for every column.
        """
        mining = mining or self.mining_settings
        if statements is not None:
            edit, notices = rules_of_file(self.snapshot, statements, mining, self.progress)
            self.apply(edit)
            self._settle_consent()
        elif not self.has_approved_rules:
            rules, notices = unreviewed_rules(self.snapshot, mining, self.progress, to_check)
            self.notices += notices
            return rules
        else:
            notices = []
        self.notices += notices
        rules = rulebook.approved_rules(self.snapshot, self.progress)
        approved = len(self.snapshot[rulebook.RULEBOOK].approved)
        if not self.include_sensitive and (
            waiting := approved - len(rules) - len(rules.arithmetic)
        ):
            self.notices.append(
                Message(
                    "{count:,} {count:rule was|rules were} left out for naming a sensitive column. "
                    "Add --include-sensitive to use them.",
                    count=waiting,
                )
            )
        return rules

    def infer(
        self, rules: RuleSet | None = None, settings: InferenceSettings | None = None
    ) -> InferenceResult:
        """What was confirmed counts as recorded, and what was dismissed is not suggested."""
        settings = settings or self.inference_settings
        if rules is None:
            targets = settings.targets or self.mining_settings.targets
            rules = self.rules(mining=replace(self.mining_settings, targets=targets))
        self.apply(Edit(None, {INFERENCE_SETTINGS: settings}))
        return infer_with(self.snapshot, rules, self.progress)

    def students(self, term: str | None = None) -> StudentTable:
        """With the totals of a term or a year, of "all" terms, or by default of the latest."""
        known = college(self.snapshot)
        period = None if term == "all" else known.period_named(term) if term else known.latest_term
        if period and not term:
            self.notices.append(Message("The totals are those of {term}.", term=str(period)))
        return student_table(self.snapshot, period, self.include_sensitive)

    def check(
        self, rules: RuleSet | None = None, translate: Translate = untranslated
    ) -> list[Finding]:
        """The records to check, but for those that a person has found right."""
        from core.evaluation.suspects import records_to_check

        doubted = records_to_check(
            self.facts, self.rules(to_check=True) if rules is None else rules, self.progress
        )
        self.notices += [
            Message(
                "“{policy}”: {obstacle}", policy=report.policy.sentence, obstacle=report.obstacle
            )
            for report in policy_reports(self.snapshot)
            if report.obstacle and (self.include_sensitive or not report.sensitive)
        ]
        found = open_findings(self.snapshot, doubted, Filter(), translate)
        return [finding for finding in found if self.include_sensitive or not finding.sensitive]

    def _settle_consent(self) -> None:
        """The caller's word counts, not what was switched on in the window."""
        wanted = rulebook.sensitive_names(self.snapshot) if self.include_sensitive else frozenset()
        if wanted != switched_on(self.snapshot):
            self.apply(switch_on(self.snapshot, wanted, "--include-sensitive"))


def load_facts(
    paths: Paths,
    include_sensitive: bool = False,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> tuple[Facts, list[Message]]:
    """The joined facts of some files, and what the user should know about how they were read."""
    workspace = Workspace(paths, include_sensitive, encoding, progress)
    return workspace.facts, workspace.notices


def import_into(
    project: Path | str,
    paths: Paths,
    encoding: str | None = None,
    progress: Progress | None = None,
    kinds: Corrections | None = None,
    periods: Corrections | None = None,
) -> list[Message]:
    """Make a project of the files, or add them to one as a step that can be undone."""
    target, reading = (
        Path(project),
        Unattended(encoding, kinds or {}, periods or {}, progress or Progress()),
    )
    base, files = split_project(paths)
    if base.versions and target.exists():
        raise UserError(
            "“{file}” exists, and two projects cannot be merged. Choose another name.",
            file=target.name,
        )
    if target.exists():
        with closing(_open_project(target)) as opened:
            edit, notices = reading.imported(opened.snapshot, files)
            opened.apply(edit)
            return [*notices, *_joining_notices(opened.snapshot)]
    # Read first, so that a bad file leaves no project behind.
    edit, notices = reading.imported(base, files) if files else (Edit(None, {}), [])
    with closing(Project.create(target, use_environment=True)) as made:
        made.apply(Edit(None, {part: base[part] for part in PARTS if part.name in base.versions}))
        made.apply(edit)
        return [*notices, *_joining_notices(made.snapshot)]


def _open_project(path: Path) -> Project:
    return Project(path, use_environment=True)


def _joining_notices(snapshot: Snapshot, revealed: bool = False) -> list[Message]:
    joined = records.joined_records(snapshot)
    return discreet(snapshot, [*unmatched_notices(joined.unmatched), *joined.notices], revealed)
