"""Opening the synthetic sample college, in a project of its own, ready for review."""

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.mining import MiningSettings
from core.project.mining import mine_project
from core.project.policies import save_policy
from core.project.records import import_paths
from core.project.student_table import college
from core.records.conditions import Condition, Test
from core.records.policies import Policy
from core.records.totals import Usual
from core.storage.snapshot import Edit, Snapshot
from resources import RESOURCES
from ui.language import tr
from ui.session import Session


def _policy(snapshot: Snapshot, _: Progress) -> Edit:
    """The sample's warning list follows this, but for a few students who were left off."""
    totals = college(snapshot).totals(None)
    failed = next(total.name for total in totals if total.usual is Usual.CREDITS_FAILED)
    warning = next(total.name for total in totals if total.levels and not total.sensitive)
    policy = Policy((Condition(failed, Test.AT_LEAST, "7"),), Condition(warning, Test.HAS))
    return save_policy(snapshot, policy)


def open_sample(session: Session) -> None:
    files = sorted((RESOURCES / "sample" / session.preferences.language).glob("*.xlsx"))
    title = Message("Opening the sample")

    def load() -> None:
        session.edit(session, title, lambda s, p: import_paths(s, files, p), write_policy)

    def write_policy() -> None:
        session.edit(session, title, _policy, mine)

    def mine() -> None:
        # Nobody real is in it.
        session.offers_password = False
        session.tab_requested.emit("records")
        session.edit(session, title, lambda s, p: mine_project(s, MiningSettings(), p), review)

    def review() -> None:
        session.tab_requested.emit("review")
        news = tr(
            "The synthetic sample college was imported and mined. Approve the rules that make "
            "sense, then go on to inference."
        )
        session.announced.emit(news)

    try:
        session.open_project(session.unused_project_path(tr("Sample college")), True, load)
    except UserError as error:
        session.failed.emit(error)
